// A whole word list can be larger than a site may load. So a day has lists of its own, with only the words
// that its board spells.

import { isDeepStrictEqual } from "node:util";
import { Api } from "../../gen/player/api.js";
import type { Game, Puzzle } from "../../gen/player/game.js";
import type { DictionaryRef, FoundWord } from "../../gen/player/messages.js";
import { clientOf } from "./browser/client.js";
import type { Day } from "./browser/files.js";
import type { Catalog } from "./catalog.js";

type Role = "dictionary" | "bonusDictionary";

/** The words that one of a day's dictionaries has on its board. */
interface Excerpt {
  day: Day;
  role: Role;
  name: string;
  words: FoundWord[];
  files: Record<string, string>;
}

export interface Days {
  days: Day[];
  /** The files of the dictionaries that some day needs whole. */
  lists: Map<string, Uint8Array>;
}

export async function makeDays(games: Game[], catalog: Catalog): Promise<Days> {
  const days: Day[] = [];
  const excerpts: Excerpt[] = [];
  for (const game of games) {
    // A dictionary's warnings are for its owner.
    const day = { puzzle: { ...game.puzzle }, dictionary: { ...game.dictionary, warnings: [] }, lists: {} };
    const hasTheme = game.kind.hasTheme;
    // Beside a theme, the dictionary's own words are the bonus.
    if (hasTheme) day.puzzle.bonusDictionary ??= game.puzzle.dictionary;
    // Falling tiles come to spell words that the board did not have at first.
    const roles: Role[] = !game.kind.start
      ? ["dictionary", "bonusDictionary"]
      : hasTheme
        ? ["dictionary"]
        : [];
    for (const role of roles.filter((role) => day.puzzle[role])) {
      const name = `excerpt-${excerpts.length}`;
      const found = await solve(game.api, day.puzzle, day.puzzle[role]);
      const isEnglishBonus = role === "bonusDictionary" && day.puzzle[role]?.name === "english";
      // A plain roll may spell anything, and the player is shown the bonus words that were missed.
      const rude = isEnglishBonus ? await solve(game.api, day.puzzle, { name: "english-offensive" }) : [];
      const words = found.filter(({ word }) => !rude.some((other) => other.word === word));
      excerpts.push({ day, role, name, words, files: filesOf(name, words, game.dictionary.language) });
    }
    days.push(day);
  }

  const lists = new Map<string, Uint8Array>();
  const made = Object.fromEntries(excerpts.flatMap(({ files }) => Object.entries(files)));
  const engine = await catalog.start(made, (name, bytes) => lists.set(name, bytes));
  const api = new Api(clientOf(engine));
  // A list with letter rules of its own, or one that letter values are made from, plays otherwise in part.
  for (const { day, role, name, words, files } of excerpts) {
    const again = await solve(api, day.puzzle, { name }).catch(() => undefined);
    if (!again || !isDeepStrictEqual(again.map(asPlayed), words.map(asPlayed))) continue;
    day.puzzle[role] = { name };
    Object.assign(day.lists, files);
  }
  // To use each dictionary that is left is to learn its files.
  const used = days.flatMap(({ puzzle }) => [puzzle.dictionary, puzzle.bonusDictionary]);
  for (const name of new Set(used.flatMap((dictionary) => dictionary?.name || []))) {
    await api.last("checkWords", { dictionary: { name }, words: ["a"] });
  }
  engine.close();
  return { days, lists };
}

const solve = (
  api: Api,
  { board, tiles, minLength }: Puzzle,
  dictionary?: DictionaryRef,
): Promise<FoundWord[]> => api.solve({ board, tiles, minLength, dictionary });

const asPlayed = ({ word, cells, score, spellings }: FoundWord): unknown[] => [word, cells, score, spellings];

/** The counts keep the words' order of rank, in which hints are given. */
function filesOf(name: string, words: FoundWord[], language: string): Record<string, string> {
  const commonestFirst = words.toSorted((a, b) => (a.rank || 2 ** 31) - (b.rank || 2 ** 31));
  const counts = commonestFirst.flatMap(({ word, spellings }, index) =>
    (spellings.length ? spellings : [word]).map((written) => [written, words.length - index]),
  );
  // A list may not be empty, and one letter is too short to play.
  const list = JSON.stringify(counts.length ? Object.fromEntries(counts) : { a: 1 });
  return { [`${name}.json`]: list, ...(language && { [`${name}.yaml`]: JSON.stringify({ language }) }) };
}
