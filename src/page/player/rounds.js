// What a player has done in a game, and the rounds that the browser remembers.

/** @import { Game } from "./game.js" */
/** @import { Play } from "./messages.js" */
/** @import { Step } from "./trace.js" */
import { browserStore } from "./storage.js";

/**
 * It holds no verdicts: those are the engine's, and are asked for again.
 * @typedef {object} Round
 * @property {Play[]} plays
 * @property {number} submitted How many of the plays, from the first, have been handed in for a verdict.
 * @property {string} draft The word in the field.
 * @property {Step[]} trace The tiles of that word, if it was traced.
 * @property {number} seconds The time allowed, or zero.
 * @property {number} startedAt When the first letter came, or zero.
 * @property {"" | "finished" | "timeUp"} ending
 * @property {number} hints
 *
 * @typedef {{round: Round, choice: unknown, savedAt: number}} Saved
 */

const PREFIX = "round ";
const ROUNDS_KEPT = 100;

/** The game on show and the round in it. Fires `change` when the round changes within a game. */
export class CurrentRound extends EventTarget {
  /** @type {Readonly<Round>} */
  round = newRound(0);
  /** @type {Game | undefined} */
  #game;

  constructor() {
    super();
    for (const { name } of newestFirst().slice(ROUNDS_KEPT)) browserStore.set(name, "");
    // Another tab may be playing the same round.
    addEventListener("storage", () => {
      const round = this.#game && savedRound(this.#game);
      if (!round || JSON.stringify(round) === JSON.stringify(this.round)) return;
      this.round = round;
      this.dispatchEvent(new Event("change"));
    });
  }

  get hasGame() {
    return Boolean(this.#game);
  }

  get game() {
    if (!this.#game) throw new Error("No game is open.");
    return this.#game;
  }

  /**
   * @param {Game} game
   * @param {number} seconds The time allowed, if the round is new.
   */
  enter(game, seconds) {
    this.#game = game;
    this.round = savedRound(game) ?? newRound(seconds);
  }

  /** @param {Partial<Round>} changes */
  update(changes) {
    const { id, puzzle } = this.game;
    const round = (this.round = { ...this.round, ...changes });
    const saved = { round, choice: puzzle.origin, savedAt: Date.now() };
    browserStore.set(PREFIX + id, isBegun(round) ? JSON.stringify(saved) : "");
    this.dispatchEvent(new Event("change"));
  }
}

/** @type {(seconds: number) => Round} */
export const newRound = (seconds) => ({
  plays: [],
  submitted: 0,
  draft: "",
  trace: [],
  seconds,
  startedAt: 0,
  ending: "",
  hints: 0,
});

/** @type {(round: Round) => boolean} */
export const isBegun = ({ startedAt, ending, hints }) => Boolean(startedAt || ending || hints);

/** The origin of the puzzle that was played last, if its round has words and no end. */
export function unfinishedPuzzle() {
  const latest = newestFirst().at(0);
  return latest?.round?.plays.length && !latest.round.ending ? latest.choice : undefined;
}

/**
 * @param {Game} game
 * @returns {Round | undefined}
 */
function savedRound({ id }) {
  const round = browserStore.getJson(PREFIX + id)?.round;
  return round && { ...newRound(0), ...round };
}

/** @returns {(Partial<Saved> & {name: string})[]} */
function newestFirst() {
  return browserStore.names
    .filter((name) => name.startsWith(PREFIX))
    .map((name) => ({ name, savedAt: 0, ...browserStore.getJson(name) }))
    .sort((a, b) => b.savedAt - a.savedAt);
}
