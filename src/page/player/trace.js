// A run of traced tiles, and what each stands for.

import { WILDCARD } from "./tile.js";

/** @typedef {{cell: number, text?: string}} Step A tile that could be several things has no text at first. */

/** @param {Step[]} steps */
export const spellSteps = (steps) => steps.map(({ text }) => text ?? WILDCARD).join("");

/**
 * The same tiles, after the player has typed what some of them stand for. Empty if anything else changed.
 * @param {Step[]} steps
 * @param {string} typed
 * @param {(cell: number) => string[]} textsOf What a tile can stand for. Empty for a wildcard.
 * @returns {Step[]}
 */
export function retype(steps, typed, textsOf) {
  const literal = (/** @type {string} */ text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const patterns = steps.map(({ cell }) => {
    const texts = textsOf(cell).map(literal);
    // An open tile has no letter for a moment, where the player deletes before typing.
    return texts.length === 1 ? texts : [...(texts.length ? texts : ["[\\p{L}\\p{M}]"]), "\\?", ""];
  });
  const pattern = new RegExp(`^${patterns.map((texts) => `(${texts.join("|")})`).join("")}$`, "iu");
  const texts = typed ? pattern.exec(typed.normalize())?.slice(1) : undefined;
  return (texts ?? []).map((text, at) => ({
    cell: steps[at].cell,
    text: text === WILDCARD ? undefined : text,
  }));
}
