// The game as a link. It is all in the fragment, which a browser keeps out of requests and logs.

/** @import { Choice } from "./chosen-game.js" */
import { BLOCKED } from "./player/tile.js";

const LONGEST_TIMER = 86_400;

/**
 * @param {string} fragment
 * @returns {{choice: Choice, seconds: number, view?: string}}
 */
export function parseLink(fragment) {
  const fields = Object.fromEntries(new URLSearchParams(fragment.slice(1)));
  const { board, dictionary, bonus, title, key, timer, view } = fields;
  // Where a link ends in a space, a chat program has taken its last dot for a full stop.
  const tiles = fields.tiles ? fields.tiles.replace(/ $/, ` ${BLOCKED}`).split(" ") : undefined;
  const [words, ...spellings] = key ? unmask(key).split("\n") : [];
  return {
    choice: { board, dictionary, bonus, title, tiles, words: words?.split(" ") ?? [], spellings },
    seconds: /^\d+$/.test(timer) ? Math.min(Number(timer), LONGEST_TIMER) : 0,
    view,
  };
}

/**
 * @param {Choice} choice
 * @param {number} timer
 */
export function formatLink({ board, dictionary, bonus, title, tiles, words = [], spellings = [] }, timer) {
  const key = mask([words.join(" "), ...spellings].join("\n").trimEnd());
  const fields = Object.entries({ board, dictionary, bonus, title, tiles: tiles?.join(" "), key, timer });
  const filled = fields.flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  // Chat programs leave punctuation at the end out of a link.
  return `#${new URLSearchParams(filled)}`.replace(
    /[-.*_]$/,
    (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}

/**
 * A puzzle's words, in Base64 so that nobody reads them by accident.
 * @param {string} text
 */
function mask(text) {
  const bytes = new TextEncoder().encode(text);
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")).replaceAll("=", "");
}

/** @param {string} key */
function unmask(key) {
  try {
    const bytes = Uint8Array.from(atob(key), (byte) => byte.charCodeAt(0));
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("Its key is damaged. Was all of it copied?");
  }
}
