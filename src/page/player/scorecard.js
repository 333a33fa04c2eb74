// The engine's verdicts on the round, kept in step with it.

/** @import { Game } from "./game.js" */
/** @import { Play } from "./messages.js" */
/** @import { State, Verdict } from "./referee.js" */
/** @import { CurrentRound } from "./rounds.js" */
import { byId } from "./dom.js";
import { rule } from "./referee.js";
import { Task } from "./task.js";

export class Scorecard {
  /** @type {Verdict[]} For the round's plays from the first, as far as they have been judged. */
  verdicts = [];
  /** Whether those plays solve the puzzle. */
  isWon = false;
  /** @type {number[] | undefined} Where they leave the tiles, in a game that moves them. */
  positions;
  #judging = new Task(byId("play-error"));
  /** @type {{game?: Game, plays: Play[]}} What was last sent. */
  #sent = { plays: [] };
  #current;
  #onChange;

  /**
   * @param {CurrentRound} current
   * @param {() => void} onChange
   */
  constructor(current, onChange) {
    this.#current = current;
    this.#onChange = onChange;
  }

  /** Whether some words were handed in and the engine has not replied. */
  get isBehind() {
    return this.verdicts.length < this.#current.round.submitted;
  }

  /** @param {State} state */
  those(state) {
    return this.verdicts.filter((verdict) => verdict.state === state);
  }

  /** Follows a change of the game or the round. A verdict holds until a play at or before it changes. */
  update() {
    const { game, round } = this.#current;
    const plays = round.plays.slice(0, round.submitted);
    const sent = game === this.#sent.game ? this.#sent.plays : undefined;
    let same = 0;
    while (same < plays.length && JSON.stringify(plays[same]) === JSON.stringify(sent?.[same])) same++;
    if (same === plays.length && same === sent?.length) return;
    this.#sent = { game, plays };
    this.verdicts = this.verdicts.slice(0, same);
    this.isWon = false;
    if (!sent || !plays.length) this.positions = game.kind.start;
    this.refresh();
  }

  /** Asks again, for the words that got no answer. */
  refresh() {
    const { game, plays } = this.#sent;
    if (!game || !plays.length) return this.#judging.cancel();
    this.#judging.run(async (signal) => {
      const { verdicts, isWon, positions } = await rule(game, plays, signal);
      signal.throwIfAborted();
      this.verdicts = verdicts;
      this.isWon = isWon;
      this.positions = positions;
      this.#onChange();
    });
  }
}
