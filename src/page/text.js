// Words as people type them.

/**
 * The same for two ways of typing one word. Greek has two small sigmas.
 * @param {string} word
 */
export const key = (word) => word.normalize().toLowerCase().replaceAll("ς", "σ");

/** @param {string} typed */
export const splitWords = (typed) => typed.split(/[\s,;]+/).filter(Boolean);
