// What a remote dictionary has answered, so that it is asked nothing twice.

/** @import { Game } from "./game.js" */
/** @import { CheckedWord, DictionaryRef, Play, PlayerResult } from "./messages.js" */
import { lowerCase } from "./letters.js";

/** @type {Map<string, Promise<Map<string, boolean>>>} */
const memory = new Map();

/**
 * Whether a game's remote dictionary has each word that it is known to have been asked.
 * @param {Game} game
 */
export function knownAnswers(game) {
  const id = `${game.dictionary.name} ${game.dictionary.version}`;
  const answers = memory.get(id) ?? download(game);
  memory.set(id, answers);
  answers.catch(() => memory.delete(id));
  return answers;
}

/**
 * Has plays judged, with the known answers added to the dictionary, so that the server looks up only the rest.
 * @param {Game} game
 * @param {Play[]} plays
 * @param {(dictionary?: DictionaryRef) => Promise<PlayerResult>} judge
 */
export async function withKnownAnswers(game, plays, judge) {
  if (!game.dictionary.remote || game.kind.hasTheme) return judge();

  // Without the known answers, the server can still rule on every word.
  const answers = await knownAnswers(game).catch(() => new Map());
  const { dictionary } = game.kind;
  const added = dictionary.words ?? [];
  const asAsked = (/** @type {string} */ word) => lowerCase(word, game.language);
  const known = (/** @type {boolean} */ isWord) =>
    plays
      .map(({ word }) => word)
      .filter((word) => answers.get(asAsked(word)) === isWord && !added.includes(asAsked(word)));
  const exclude = [...(dictionary.exclude ?? []), ...known(false)];
  let reply = await judge({ ...dictionary, words: [...added, ...known(true)], exclude });

  // The service may have côte and lack cote. Where they share a key, one's answer must not stand for both.
  const distinct = (/** @type {(result: CheckedWord) => string} */ part) =>
    new Set(reply.results.map(part)).size;
  if (distinct(({ key }) => key) < distinct(({ word }) => asAsked(word))) reply = await judge();

  for (const { word, key, status, bonus } of reply.results) {
    if (status === "WORD_STATUS_NOT_A_WORD") answers.set(asAsked(word), false);
    if (status === "WORD_STATUS_VALID" && !bonus && !added.includes(key)) answers.set(asAsked(word), true);
  }
  return reply;
}

/** @param {Game} game */
async function download({ api, dictionary: { name } }) {
  /** @type {Map<string, boolean>} */
  const answers = new Map();
  for await (const { words, nonWords } of api.stream("listKnownWords", { name })) {
    for (const word of words) answers.set(word, true);
    for (const word of nonWords) answers.set(word, false);
  }
  return answers;
}
