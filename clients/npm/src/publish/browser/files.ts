// The data files of a site, as the command writes them and the page reads them.

import type { Puzzle } from "../../../gen/player/game.js";
import type { DictionaryInfo } from "../../../gen/player/messages.js";

/** `season.json` */
export interface Season {
  title: string;
  language: string;
  /** The date of the first puzzle. There is one for each day after it. */
  start: string;
  length: number;
  /** Board files' texts, by name. */
  boards: Record<string, string>;
  /** The files of the dictionaries that some day needs whole. Each lies at its `listPath`. */
  lists: string[];
}

/** A puzzle, and what the page must know of its dictionary. */
export interface Playable {
  puzzle: Puzzle;
  dictionary: DictionaryInfo;
}

/** The file at a date's `dayPath`. */
export interface Day extends Playable {
  /** The texts of the dictionary files that were made for this day alone, by name. */
  lists: Record<string, string>;
}

export const dayPath = (date: string): string => `days/${date}.json`;

/** A list's own name may hold anything, so it is never part of a path. */
export const listPath = (index: number): string => `lists/${index}.txt`;
