// A site's page: which day is shown, and the row of controls above the player.

import type { Client } from "../../../gen/player/api.js";
import { byId, html } from "../../../gen/player/dom.js";
import { ApiError, messageOf } from "../../../gen/player/errors.js";
import { Game } from "../../../gen/player/game.js";
import { textFor } from "../../../gen/player/languages/index.js";
import { Player } from "../../../gen/player/player.js";
import { browserStore } from "../../../gen/player/storage.js";
import { LocalEngine } from "../../local/engine.js";
import { host } from "../../local/host-browser.js";
import { showArchive } from "./archive.js";
import { clientOf } from "./client.js";
import { addDays, datesFrom, formatDate, today } from "./dates.js";
import { type Day, dayPath, listPath, type Season } from "./files.js";
import { keep, startKeeping } from "./offline.js";
import { Results } from "./results.js";
import { describeOutcome, share } from "./share.js";

/** How many days on each side of the one that is shown are kept for playing offline. */
const KEPT_AT_ONCE = 2;
const KEPT_ONCE_PLAYING = 31;

const at = (path: string): URL => new URL(`../../../${path}`, import.meta.url);
const readJson = async <T>(path: string): Promise<T> =>
  JSON.parse(new TextDecoder().decode(await host.read(at(path)))) as T;

await startKeeping();
const season = await readJson<Season>("season.json");
const text = textFor(season.language);
const home = new URL(".", location.href);
const results = new Results(browserStore, home.pathname);
const lists = Object.fromEntries(season.lists.map((name, index) => [name, at(listPath(index))]));
const end = addDays(season.start, season.length - 1);
const main = byId("main");
const player = new Player(main);

/** The day that is shown or loading, and the one that the player holds. */
let wanted: string | undefined;
let shown: { date: string; game: Game; engine: LocalEngine } | undefined;
let hasKeptMore = false;

/** The days that are out by the player's own date. */
const datesOut = (): string[] => datesFrom(season.start, today() < end ? today() : end);

async function open(date: string): Promise<NonNullable<typeof shown>> {
  const day = await readJson<Day>(dayPath(date));
  const files = { boards: season.boards, dictionaries: { ...lists, ...day.lists } };
  const engine = await LocalEngine.start(host, { wasm: at("src/local/tilewalk.wasm"), lists: {} }, files);
  const puzzle = { ...day.puzzle, id: JSON.stringify([home.pathname, date, day.puzzle.tiles]) };
  try {
    return {
      date,
      engine,
      game: await Game.open(withoutLostBonus(clientOf(engine)), puzzle, day.dictionary),
    };
  } catch (error) {
    engine.close();
    throw error;
  }
}

/** A bonus list may be too large to load before the first move. A puzzle still plays offline without it. */
const withoutLostBonus = (client: Client): Client => ({
  async *call(method, request: { bonusDictionary?: unknown }, signal) {
    try {
      yield* client.call(method, request, signal);
    } catch (error) {
      if (!(error instanceof ApiError && error.isTransient && request.bonusDictionary)) throw error;
      yield* client.call(method, { ...request, bonusDictionary: undefined }, signal);
    }
  },
});

/** Shows the day that the address names, if it is out, and otherwise the latest. */
async function follow(): Promise<void> {
  const dates = datesOut();
  const date = dates.find((date) => `#${date}` === location.hash) ?? dates.at(-1);
  const isNew = date !== wanted;
  wanted = date;
  drawControls();
  if (!date) return showNotice(text.site.notYet, false);
  if (!isNew) return;
  main.ariaBusy = "true";
  try {
    const opened = await open(date);
    if (wanted !== date) return opened.engine.close();
    const earlier = shown;
    shown = opened;
    showNotice(date === end && today() > end ? text.site.ended : "", true);
    player.show(opened.game);
    earlier?.engine.close();
    void keep(daysAround(date, KEPT_AT_ONCE));
  } catch (error) {
    if (wanted !== date) return;
    wanted = undefined;
    main.ariaBusy = "false";
    // That is how fetch fails with no connection.
    showNotice(error instanceof TypeError || !navigator.onLine ? text.site.offline : messageOf(error), false);
  }
}

function daysAround(date: string, days: number): URL[] {
  const dates = datesFrom(addDays(date, -days), addDays(date, days)).reverse();
  return dates.filter((date) => date >= season.start && date <= end).map((date) => at(dayPath(date)));
}

function showNotice(message: string, hasPuzzle: boolean): void {
  byId("site-notice").textContent = message;
  main.classList.toggle("no-puzzle", !hasPuzzle);
}

function drawControls(): void {
  const dates = datesOut();
  const date = wanted ?? today();
  for (const [id, days] of [
    ["previous", -1],
    ["next", 1],
  ] as const) {
    const button = byId(id, HTMLButtonElement);
    button.value = addDays(date, days);
    button.disabled = !dates.includes(button.value);
    button.ariaLabel = text.site[id];
  }
  byId("date").textContent =
    date === today()
      ? `${text.site.today} · ${formatDate(date, text.tag, { month: "short", day: "numeric" })}`
      : formatDate(date, text.tag, { dateStyle: "medium" });
  byId("archive").textContent = text.site.archive;
  byId("archive").hidden = !dates.length;
  drawStreak();
}

function drawStreak(): void {
  const days = results.streak(today());
  byId("streak").textContent = days ? text.site.streak(days) : "";
}

function noteProgress(): void {
  if (!shown) return;
  const { isOver, isWon, isJudged, words, bonusWords } = player.outcome;
  // A game that scores is done when the player says so. To give up any other is not to finish it.
  if (isJudged && (isWon || (isOver && words > 0 && shown.game.kind.isScored)))
    results.add(shown.date, today());
  drawStreak();
  if (hasKeptMore || words + bonusWords === 0) return;
  hasKeptMore = true;
  void keep([...Object.values(lists), ...daysAround(shown.date, KEPT_ONCE_PLAYING)]);
}

async function shareResult(): Promise<void> {
  if (!shown) return;
  const { date, game } = shown;
  const { outcome } = player;
  const total = outcome.total ?? (await game.summary()).score;
  const streak = date === today() ? results.streak(date) : 0;
  const lines = [
    `${season.title} · ${formatDate(date, text.tag, { dateStyle: "medium" })}`,
    ...describeOutcome({ ...outcome, total }, text),
    ...(streak ? [text.site.streak(streak)] : []),
    `${home.href}#${date}`,
  ];
  if (!(await share(lines.join("\n"), text))) return;
  byId("toast").textContent = text.site.copied;
  byId("toast").animate({ opacity: [0, 1, 1, 0], offset: [0, 0.05, 0.9, 1] }, 2500);
}

const shareButton = html("button", { id: "share", class: "button primary after" }, text.site.share);
shareButton.addEventListener("click", () => void shareResult());
player.actions.append(shareButton);
player.addEventListener("change", noteProgress);
byId("archive").addEventListener("click", () => showArchive(datesOut(), wanted ?? "", results.done, text));
for (const button of ["previous", "next"].map((id) => byId(id, HTMLButtonElement))) {
  // Today has no date in its address, so that a bookmark opens on each new day.
  button.addEventListener("click", () => (location.hash = button.value === today() ? "" : button.value));
}
// A phone keeps a page open for days.
document.addEventListener("visibilitychange", () => document.hidden || void follow());
for (const event of ["hashchange", "online"]) addEventListener(event, () => void follow());
await follow();
