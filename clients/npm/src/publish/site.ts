// `tilewalk site`: a season as a folder for any static host.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Game } from "../../gen/player/game.js";
import { addDays } from "./browser/dates.js";
import { dayPath, listPath, type Season } from "./browser/files.js";
import { serviceWorker, WORKER_FILE } from "./browser/offline.js";
import type { Catalog } from "./catalog.js";
import { type Days, makeDays } from "./days.js";
import { sitePage } from "./html.js";
import { type Files, replaceSite } from "./output.js";

const PACKAGE = new URL("../../", import.meta.url);
const ENGINE = ["engine.js", "host-browser.js", "worker-browser.js", "instance.js"];
const WASM = "src/local/tilewalk.wasm";

/** What a site is meant to load before the first move, gzipped. */
const MOST_BYTES = 1_500_000;

export interface SiteOptions {
  title: string;
  start: string;
  out: string;
}

export async function writeSite(
  games: [Game, ...Game[]],
  catalog: Catalog,
  options: SiteOptions,
): Promise<void> {
  const { title, start, out } = options;
  const { days, lists } = await makeDays(games, catalog);
  const season: Season = {
    title,
    language: games[0].text.tag,
    start,
    length: days.length,
    boards: catalog.boardFiles(days.flatMap(({ puzzle }) => puzzle.board.name ?? [])),
    lists: [...lists.keys()],
  };
  const shell = [
    ...filesUnder("gen/player/", /^(?!sheet\.).*\.(js|css|svg)$/),
    ...filesUnder("src/publish/browser/", /^(?!sheets\.).*\.(js|css)$/),
    ...ENGINE.map((name) => `src/local/${name}`),
  ];
  // The word lists' terms require their credits to go with them.
  const credits = ["LICENSE", ...filesUnder("src/local/lists/", /^(README|LICENSE)/)];
  const content: Files = new Map<string, string | Uint8Array>([
    ...[...shell, WASM, ...credits].map((path) => [path, readFileSync(new URL(path, PACKAGE))] as const),
    ["season.json", JSON.stringify(season)],
    ...days.map((day, index) => [dayPath(addDays(start, index)), JSON.stringify(day)] as const),
    ...[...lists.values()].map((bytes, index) => [listPath(index), bytes] as const),
  ]);
  warnIfLarge(
    { days, lists },
    [...shell, WASM].flatMap((path) => content.get(path) ?? []),
  );

  const hash = createHash("sha256");
  for (const [path, bytes] of content) hash.update(path).update(bytes);
  const folder = `season-${hash.digest("hex").slice(0, 12)}`;
  const worker = `(${serviceWorker.toString()})(self, "${folder}", ${JSON.stringify([...shell, "season.json"])});\n`;
  const front = new Map([
    ["index.html", sitePage(title, season.language, folder)],
    [WORKER_FILE, worker],
  ]);
  replaceSite(out, folder, content, front);
}

const filesUnder = (folder: string, pattern: RegExp): string[] =>
  readdirSync(new URL(folder, PACKAGE), { recursive: true, encoding: "utf8" })
    .filter((name) => pattern.test(name))
    .map((name) => folder + name.replaceAll("\\", "/"))
    .sort();

function warnIfLarge({ days, lists }: Days, program: (string | Uint8Array)[]): void {
  if (days.every(({ puzzle, lists }) => `${puzzle.dictionary?.name}.json` in lists)) return;
  const bytes = [...program, ...lists.values()].reduce((sum, file) => sum + gzipSync(file).length, 0);
  if (bytes <= MOST_BYTES) return;
  console.warn(
    `warning: players will load up to ${(bytes / 1e6).toFixed(1)} MB, since the whole word list is needed; ` +
      "a shorter list makes that less",
  );
}
