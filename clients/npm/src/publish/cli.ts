#!/usr/bin/env node
// The package's commands, which publish a season.

import { existsSync, statSync } from "node:fs";
import { parse, resolve } from "node:path";
import { parseArgs } from "node:util";
import type { Game } from "../../gen/player/game.js";
import { clientOf } from "./browser/client.js";
import { addDays, isDate, today } from "./browser/dates.js";
import { Catalog } from "./catalog.js";
import { openGames } from "./check.js";
import { checkSiteFolder } from "./output.js";
import { printable, Refusal } from "./refusal.js";
import { readSeason } from "./season.js";
import { writeSite } from "./site.js";

const HELP = `Publishes a season: a file of puzzles, as \`tilewalk generate --count\` writes it.

Usage: npx tilewalk site SEASON --start DATE --out FOLDER   A web site, with a puzzle for each day
       npx tilewalk sheets SEASON --out FILE                A PDF, with the answers at the back

Options:
  --out PATH         Where to write. An earlier site or PDF there is replaced
  --start DATE       The first puzzle's day, as in 2027-01-01. Sheets without it are numbered
  --title TEXT       The name that players see
  --bonus-dict NAME  Its words count as bonus words, or none [default: english, for english-common]
  --dict FILE        A word list of your own that the season names. It may be given several times
  --dicts DIR        A directory of such lists [default: ./dicts]
  --boards DIR       A directory of board files that the season names [default: ./boards]
  --paper SIZE       For sheets: a4 or letter [default: a4]
  --browser FILE     For sheets: Chrome, Chromium or Edge [default: the first that is found]
  -h, --help
`;

const text = { type: "string" } as const;
const OPTIONS = {
  out: text,
  start: text,
  title: text,
  "bonus-dict": text,
  dict: { ...text, multiple: true },
  dicts: text,
  boards: text,
  paper: text,
  browser: text,
  help: { type: "boolean", short: "h" },
} as const;

async function run(): Promise<void> {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  const [command, season, extra] = positionals;
  if (values.help || !command) return console.log(HELP);
  const { out, start, title, browser } = values;
  const paper = values.paper?.toLowerCase() ?? "a4";
  if (command !== "site" && command !== "sheets") {
    throw new Refusal(
      `this package has \`site\` and \`sheets\`; \`${command}\` may be one of the tilewalk program's`,
    );
  }
  if (!season || extra)
    throw new Refusal(`give one season file, as in \`npx tilewalk ${command} bee.jsonl\``);
  if (!out) throw new Refusal("--out is needed, to say where to write");
  if (resolve(out) === resolve(season)) throw new Refusal("--out is the season itself");
  if (start !== undefined && !isDate(start))
    throw new Refusal(`--start: ${start} is not a date such as ${today()}`);
  if (paper !== "a4" && paper !== "letter") throw new Refusal(`--paper: ${paper} is neither a4 nor letter`);
  if (existsSync(out) && statSync(out).isDirectory() !== (command === "site")) {
    throw new Refusal(`--out: ${out} is ${command === "site" ? "not " : ""}a folder`);
  }

  const bonus = values["bonus-dict"];
  const isFile = bonus !== undefined && statSync(bonus, { throwIfNoEntry: false })?.isFile();
  const catalog = new Catalog({ ...values, dict: [...(values.dict ?? []), ...(isFile ? [bonus] : [])] });
  async function open(path: string): Promise<[Game, ...Game[]]> {
    const lines = await readSeason(path, isFile ? parse(bonus.replace(/\.gz$/i, "")).name : bonus);
    return (await openGames(lines, clientOf(await catalog.start()))) as [Game, ...Game[]];
  }
  const counted = ({ length }: Game[]): string => `${length} ${length === 1 ? "puzzle" : "puzzles"}`;

  if (command === "sheets") {
    const games = await open(season);
    // Playwright is slow to load.
    const { writeSheets } = await import("./sheets.js");
    await writeSheets(games, { title, start, out, paper, browser });
    return console.log(printable(`${out}: ${counted(games)}, then the answers`));
  }
  if (values.paper ?? browser) throw new Refusal("--paper and --browser are for `sheets`");
  if (!start)
    throw new Refusal(`--start is needed, to give the first puzzle's day, as in --start ${today()}`);
  checkSiteFolder(out);
  const games = await open(season);
  const [{ text, kind }] = games;
  await writeSite(games, catalog, { title: title?.trim() || text.kinds[kind.name].title, start, out });
  console.log(printable(`${out}: ${counted(games)}, from ${start} to ${addDays(start, games.length - 1)}`));
}

try {
  await run();
} catch (error) {
  // Node's own errors, such as an unknown option or a full disk, have a code and a clear message.
  if (!(error instanceof Refusal || (error instanceof Error && "code" in error))) throw error;
  console.error(printable(`error: ${error.message}`));
  process.exitCode = 1;
}
