// A chain: each word starts where the last one ended.

/** @import { Kind } from "./kind.js" */
import { Solvable } from "./solvable.js";

export class Chain extends Solvable {
  /** @type {typeof Kind.suits} */
  static suits = ({ goal }) => goal === "GOAL_CHAIN";

  /** @type {typeof Kind.making} */
  static making = {
    fields: ["title", "solutionWords"],
    advice: "Give words that follow on from each other, or none to have some picked.",
    keepsKey: true,
    fillsBoard: false,
  };

  name = /** @type {const} */ ("chain");
  /** Its lines cross and come back. */
  trail = /** @type {const} */ ("thin");

  /** The maker's chain is one answer among many. */
  get hasTheme() {
    return false;
  }

  /** @type {Kind["nextCell"]} */
  nextCell(valid) {
    return valid.at(-1)?.cells.at(-1);
  }
}
