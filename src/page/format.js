// Numbers, as the page writes them outside the player. That part is in English.

import { en } from "./player/languages/en.js";

export const { number } = en;

/**
 * @param {number} amount
 * @param {string} noun
 */
export const count = (amount, noun) => `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;
