// Plays each line of a season with the page's own game, before anything is written.

import { Api, type Client } from "../../gen/player/api.js";
import { ApiError } from "../../gen/player/errors.js";
import { Game } from "../../gen/player/game.js";
import type { DictionaryInfo } from "../../gen/player/messages.js";
import { printable, Refusal } from "./refusal.js";
import type { Line } from "./season.js";

export async function openGames(lines: Line[], client: Client): Promise<Game[]> {
  const { dictionaries } = await new Api(client).last("listDictionaries", {});
  const games = [];
  const changed = [];
  for (const { place, puzzle, dictionaryVersion } of lines) {
    try {
      const named = dictionaries.find(({ name }) => name === puzzle.dictionary?.name);
      const game = await Game.open(client, puzzle, named ?? unnamed(puzzle.dictionary?.language));
      await checkPlayable(game);
      if (dictionaryVersion && dictionaryVersion !== (await versionOf(game))) changed.push(place);
      games.push(game);
    } catch (error) {
      const lacksList =
        error instanceof ApiError && /dictionary$/i.test(error.field) && /named/.test(error.message);
      const advice = lacksList ? "; give a list of your own with --dict FILE or --dicts DIR" : "";
      throw new Refusal(`${place}: ${(error as Error).message}${advice}`);
    }
  }
  if (changed[0]) {
    const more = changed.length > 1 ? `, and ${changed.length - 1} more` : "";
    console.warn(
      printable(`warning: ${changed[0]}${more}: the dictionary has changed since the puzzle was made`),
    );
  }
  return games;
}

async function checkPlayable(game: Game): Promise<void> {
  const { wordCount } = await game.summary();
  await game.wordsAndBonus();
  if (game.kind.isScored) {
    if (!wordCount) throw new Error("its board has no word");
    return;
  }
  const [round] = await game.judge([await game.answers()]);
  if (round?.goalMet) return;
  throw new Error(game.key.length ? 'its "solution" does not solve its board' : "its board has no solution");
}

/** That of the line's own dictionary, before any word of the key is added to it. */
async function versionOf({ api, request, puzzle }: Game): Promise<string> {
  return (await api.summarize({ ...request, dictionary: puzzle.dictionary })).dictionaryVersion;
}

/** For a line that lists its own words. */
const unnamed = (language = ""): DictionaryInfo => ({
  name: "",
  version: "",
  wordCount: 1,
  skippedLineCount: 0,
  remote: false,
  warnings: [],
  isDefault: false,
  language,
  capitals: {},
  rightToLeft: false,
  hasRanks: false,
});
