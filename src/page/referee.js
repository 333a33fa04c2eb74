// Has the server rule on a player's words, without asking a remote dictionary anything twice.

/** @import { Game } from "./game.js" */
/** @import { CheckedWord, DictionaryInfo } from "./messages.js" */
import * as api from "./api.js";
import { key } from "./text.js";

export const VALID = "WORD_STATUS_VALID";
const NOT_A_WORD = "WORD_STATUS_NOT_A_WORD";
const NOT_ON_BOARD = "WORD_STATUS_NOT_ON_BOARD";

/** @type {Map<string, Promise<Map<string, boolean>>>} */
const memory = new Map();

/**
 * Whether a remote dictionary has each word that it is known to have been asked.
 * @param {DictionaryInfo} dictionary
 */
export function knownAnswers({ name, version }) {
  const id = `${name} ${version}`;
  const answers = memory.get(id) ?? download(name);
  memory.set(id, answers);
  answers.catch(() => memory.delete(id));
  return answers;
}

/**
 * One ruling for each word, in order.
 * @param {Game} game
 * @param {string[]} words
 * @param {AbortSignal} signal
 * @returns {Promise<CheckedWord[]>}
 */
export async function rule(game, words, signal) {
  if (!game.dictionary.remote) return api.checkWords({ ...game.request, words }, signal);

  // Without the known answers, the server can still rule on every word.
  const answers = await knownAnswers(game.dictionary).catch(() => new Map());
  /** @type {CheckedWord[]} */
  const rulings = [];
  /** @type {(places: number[], dictionary: api.InGame["dictionary"]) => Promise<void>} */
  const ask = async (places, dictionary) => {
    const request = { ...game.request, dictionary, words: places.map((place) => words[place]) };
    (await api.checkWords(request, signal)).forEach((ruling, index) => (rulings[places[index]] = ruling));
  };

  // A known word still needs its path and score, so it is judged against a list made of the answers.
  const keys = words.map(key);
  const known = [...keys.keys()].filter((place) => answers.has(keys[place]));
  await ask(known, { words: [wordNotIn(keys), ...keys.filter((word) => answers.get(word))] });

  // Only the dictionary itself knows whether it takes é for e.
  const hasAccents = (/** @type {string} */ word) => /\P{ASCII}/u.test(word + game.tiles.join(""));
  const open = [...keys.keys()].filter((place) => {
    return !rulings[place] || (rulings[place].status === NOT_ON_BOARD && hasAccents(keys[place]));
  });
  await ask(open, game.request.dictionary);
  for (const place of open) {
    const { status } = rulings[place];
    if (status === VALID || status === NOT_A_WORD) answers.set(keys[place], status === VALID);
  }
  return rulings;
}

/** @param {string} name */
async function download(name) {
  /** @type {Map<string, boolean>} */
  const answers = new Map();
  for await (const { words, nonWords } of api.listKnownWords(name)) {
    for (const word of words) answers.set(key(word), true);
    for (const word of nonWords) answers.set(key(word), false);
  }
  return answers;
}

/**
 * A request's list may not be empty, so it gets one word that changes no ruling.
 * @param {string[]} words
 */
function wordNotIn(words) {
  let word = "a";
  while (words.includes(word)) word += "a";
  return word;
}
