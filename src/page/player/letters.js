// Words as people type and spell them.

/** @param {string} typed */
export const splitWords = (typed) => typed.split(/[\s,;،、]+/).filter(Boolean);

/**
 * A list with commas in it may have phrases. Any other is split at its spaces.
 * @param {string} typed
 */
export function splitPhrases(typed) {
  const parts = typed.split(/[,;،、]/).map((part) => part.trim());
  return parts.length > 1 ? parts.filter(Boolean) : splitWords(typed);
}

/** @param {string} word */
export const letterCount = (word) => [...word].length;

/**
 * @param {string} text
 * @param {string} [language]
 */
export const lowerCase = (text, language) => text.normalize().toLocaleLowerCase(language ?? "und");

/**
 * A word as it is written, where the tiles spell it otherwise: été for ete.
 * @param {{word: string, spellings: string[]}} found
 */
export const spelling = ({ word, spellings }) => spellings[0] ?? word;
