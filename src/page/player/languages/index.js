// The words that a player reads, in the dictionary's language where there is a file for it.

import { de } from "./de.js";
import { en } from "./en.js";
import { es } from "./es.js";
import { fr } from "./fr.js";

/** @typedef {typeof en} Text */

export const LANGUAGES = [en, de, es, fr];

/**
 * @param {string} tag A BCP 47 tag, such as "de-CH".
 * @returns {Text}
 */
export const textFor = (tag) => LANGUAGES.find((text) => text.tag === tag.toLowerCase().split("-")[0]) ?? en;
