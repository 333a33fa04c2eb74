// `tilewalk sheets`: a season as one PDF. A browser draws it, with the game page's own sheets.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { ApiError } from "../../gen/player/errors.js";
import type { Game } from "../../gen/player/game.js";
import type { Method } from "../../gen/player/messages.js";
import { addDays, formatDate } from "./browser/dates.js";
import type { Answer } from "./browser/sheets.js";
import { sheetsPage } from "./html.js";
import { replaceFile } from "./output.js";
import { Refusal } from "./refusal.js";

const PACKAGE = new URL("../../", import.meta.url);
/** Every request is answered from the package's files, and none leaves the browser. */
const ORIGIN = "http://tilewalk.localhost/";
const PROGRAMS = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "microsoft-edge",
];

export interface SheetsOptions {
  title: string | undefined;
  start: string | undefined;
  out: string;
  paper: "a4" | "letter";
  browser: string | undefined;
}

export async function writeSheets(games: [Game, ...Game[]], options: SheetsOptions): Promise<void> {
  const [{ api, text, kind }] = games;
  const browser = await launch(options.browser);
  try {
    const page = await browser.newPage();
    await page.route("**", (route) => {
      const path = new URL(route.request().url()).pathname.slice(1);
      if (path) return route.fulfill({ path: fileURLToPath(new URL(path, PACKAGE)) });
      const body = sheetsPage(options.title ?? text.kinds[kind.name].title, text.tag);
      return route.fulfill({ contentType: "text/html", body });
    });
    await page.exposeFunction("callEngine", async (method: Method, request: never): Promise<Answer> => {
      try {
        return { replies: await api.all(method, request) };
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        return { failure: { status: "", message: error.message } };
      }
    });
    await page.goto(ORIGIN);
    const sheets = await page.evaluateHandle<typeof import("./browser/sheets.js")>(
      `import("${ORIGIN}src/publish/browser/sheets.js")`,
    );
    for (const [index, game] of games.entries()) {
      const given = [
        { puzzle: game.puzzle, dictionary: game.dictionary },
        heading(game, index, options),
      ] as const;
      await sheets.evaluate(({ addSheets }, [playable, heading]) => addSheets(playable, heading), given);
    }
    replaceFile(options.out, await page.pdf({ format: options.paper, printBackground: true }));
  } finally {
    await browser.close();
  }
}

/** A puzzle and its answers are matched by its date, or else by its number. */
function heading({ puzzle, text, kind }: Game, index: number, { title, start }: SheetsOptions): string {
  const mark = start
    ? formatDate(addDays(start, index), text.tag, { dateStyle: "long" })
    : text.number(index + 1);
  const parts = [title, puzzle.title].filter(Boolean);
  return [...(parts.length ? parts : [text.kinds[kind.name].title]), mark].join(" · ");
}

async function launch(given: string | undefined): Promise<Browser> {
  if (given && !existsSync(given)) throw new Refusal(`--browser: there is no file ${given}`);
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const onPath = PROGRAMS.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  const executablePath = given ?? onPath;
  if (executablePath) {
    return chromium.launch({ executablePath }).catch((error: Error) => {
      throw new Refusal(`${executablePath} did not start: ${error.message.split("\n")[0]}`);
    });
  }
  // On macOS and Windows, browsers are not on the PATH, and Playwright knows where they lie.
  for (const channel of ["chrome", "msedge"]) {
    const browser = await chromium.launch({ channel }).catch(() => undefined);
    if (browser) return browser;
  }
  throw new Refusal(
    "sheets needs Chrome, Chromium or Edge to draw the PDF, and found none. Install one " +
      "(on Debian, `sudo apt install chromium`), or give its path with --browser",
  );
}
