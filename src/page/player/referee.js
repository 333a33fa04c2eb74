// Has the engine rule on a round, and puts its rulings into words.

/** @import { Game } from "./game.js" */
/** @import { CheckedWord, Play } from "./messages.js" */
import { withKnownAnswers } from "./known-answers.js";
import { lowerCase, spelling } from "./letters.js";
import { shapeOf } from "./shape.js";

/**
 * @typedef {"valid" | "bonus" | "refused" | "waiting"} State
 * @typedef {CheckedWord & {state: State, remark: string}} Verdict Its word is as it is written.
 * @typedef {{verdicts: Verdict[], isWon: boolean, positions?: number[]}} Ruling A verdict for each play.
 */

/**
 * @param {Game} game
 * @param {Play[]} plays
 * @param {AbortSignal} signal
 * @returns {Promise<Ruling>}
 */
export async function rule(game, plays, signal) {
  const { results, goalMet, positions } = await withKnownAnswers(game, plays, (dictionary) =>
    game.kind.judge(plays, (rounds) => game.judge(rounds, signal, dictionary)),
  );
  const mayLackAccents =
    game.dictionary.remote &&
    results.some(({ status }) => status === "WORD_STATUS_NOT_A_WORD") &&
    (await game.foldsAccents());
  const verdicts = results.map((result) => ({
    ...result,
    ...verdictOn(game, result, mayLackAccents),
    word: asWritten(game, result, results),
  }));
  return { verdicts, isWon: goalMet, positions: positions.length ? positions : undefined };
}

/**
 * In a puzzle, a refused word makes way for the next, since it may be right later. One that follows a word
 * with no answer yet may be right already.
 * @param {Play[]} plays
 * @param {Verdict[]} verdicts
 */
export function withoutRefused(plays, verdicts) {
  const firstUnknown = verdicts.findIndex(({ state }) => state === "waiting");
  const isSettled = (/** @type {number} */ index) => firstUnknown < 0 || index < firstUnknown;
  return plays.filter((_, index) => verdicts.at(index)?.state !== "refused" || !isSettled(index));
}

/**
 * @param {Game} game
 * @param {CheckedWord} result
 * @param {boolean} mayLackAccents Whether the dictionary is asked for a word with just the accents typed.
 * @returns {{state: State, remark: string}}
 */
function verdictOn(game, result, mayLackAccents) {
  const { verdicts, number } = game.text;
  const refused = (/** @type {string} */ remark) => ({ state: /** @type {const} */ ("refused"), remark });
  switch (result.status) {
    case "WORD_STATUS_VALID":
      if (result.bonus) return { state: "bonus", remark: verdicts.bonus };
      return { state: "valid", remark: game.kind.isScored ? `+${number(result.score)}` : "" };
    case "WORD_STATUS_UNKNOWN":
      return { state: "waiting", remark: verdicts.unknown };
    case "WORD_STATUS_REPEATED":
      return refused(verdicts.repeated);
    case "WORD_STATUS_TOO_SHORT":
      return refused(verdicts.tooShort);
    case "WORD_STATUS_NOT_ON_BOARD":
      return refused(result.lacksRequiredCell ? verdicts.needsStar : whyNoPath(game, result.key));
    case "WORD_STATUS_NOT_A_WORD": {
      const isPlain = lowerCase(result.word, game.language) === result.key;
      return refused(mayLackAccents && isPlain ? verdicts.typeAccents : verdicts.notAWord);
    }
    case "WORD_STATUS_WRONG_PATH":
      return refused(verdicts.wrongPath);
    case "WORD_STATUS_BREAKS_CHAIN":
      return refused(verdicts.breaksChain);
    case "WORD_STATUS_OVERLAPS":
      return refused(verdicts.overlaps);
    default:
      return refused(verdicts.refused);
  }
}

/**
 * On a board with sides, names the two letters of a refused word that share one.
 * @param {Game} game
 * @param {string} key
 */
function whyNoPath(game, key) {
  const { verdicts } = game.text;
  if (shapeOf(game.board) !== "sides") return verdicts.notOnBoard;
  const places = [...key].map((letter) => game.openCells.filter((cell) => game.lettersAt(cell) === letter));
  const stuck = places.findIndex(
    (next, at) =>
      at > 0 && !places[at - 1].some((from) => game.board.cells[from].to.some((to) => next.includes(to))),
  );
  if (stuck < 0 || places.some((cells) => !cells.length)) return verdicts.notOnBoard;
  return verdicts.sameSide(game.tile(places[stuck - 1][0]).label, game.tile(places[stuck][0]).label);
}

/**
 * The maker's spelling, or else the player's if the dictionary has it, or else the dictionary's.
 * @param {Game} game
 * @param {CheckedWord} result
 * @param {CheckedWord[]} results
 */
function asWritten(game, { word, key, status }, results) {
  const own = game.key.find((answer) => answer.word === key);
  if (own) return spelling(own);
  if (status === "WORD_STATUS_NOT_A_WORD") return word;
  const spellings = results.find((other) => other.key === key && other.spellings.length)?.spellings ?? [];
  return spellings.includes(lowerCase(word, game.language)) ? word : spelling({ word, spellings });
}
