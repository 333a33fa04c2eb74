// A puzzle and its answers on paper, in black and white. `sheet.css` has their look.

/** @import { Answer, Game } from "./game.js" */
import { arrange } from "./arrangement.js";
import { html, svg } from "./dom.js";
import { drawEdges, drawTile, drawTrail } from "./drawing.js";
import { Geometry, pair } from "./geometry.js";
import { letterCount, spelling } from "./letters.js";
import { boardAt, GONE } from "./positions.js";
import { describeRules } from "./rules.js";
import { shapeOf } from "./shape.js";

/** As many words as fit under the board, in small type. */
const MOST_WORDS = 500;
/** A list with more is set smaller. */
const MANY_WORDS = 120;

/** @typedef {{number: number, words: Answer[]}} Group Words that start on one tile, under one number. */

/**
 * @param {Game} game
 * @param {string} [heading]
 */
export async function puzzleSheet(game, heading = game.puzzle.title) {
  const { title, aim, full } = describeRules(game);
  const targets = (await game.kind.targets([])).map((target) =>
    "blanks" in target
      ? html("li", { class: "boxes" }, ...Array.from({ length: target.blanks }, () => html("span")))
      : html("li", {}, html("bdi", {}, target.text)),
  );
  return sheet(
    game,
    heading || title,
    html("p", { class: "aim" }, aim),
    html("p", { class: "small-print" }, full.join(" ")),
    drawBoard(game, []),
    targets.length
      ? html("ul", { class: "to-find" }, ...targets)
      : html("div", { class: "ruled" }, ...Array.from({ length: 21 }, () => html("span"))),
  );
}

/**
 * @param {Game} game
 * @param {string} [heading]
 */
export async function answerSheet(game, heading = game.puzzle.title) {
  const { kind, text } = game;
  const title = text.sheet.answers(heading || text.kinds[kind.name].title);
  if (!kind.canSolve) throw new Error(text.result.remoteHasNoSolution);
  const answers = await game.answers();
  const longest = new Set(
    answers.toSorted((a, b) => letterCount(b.word) - letterCount(a.word)).slice(0, MOST_WORDS),
  );
  const shown = answers.filter((answer) => longest.has(answer));
  const groups =
    kind.trail === "none"
      ? byFirstTile(game, shown)
      : shown.map((word, at) => ({ number: at + 1, words: [word] }));

  const isOwn = (/** @type {Answer} */ answer) =>
    kind.trail === "none" && game.key.some(({ word }) => word === answer.word);
  const items = groups.map(({ number, words }) => {
    const written = words.map((word) => html(isOwn(word) ? "strong" : "bdi", {}, spelling(word)));
    const list = written.flatMap((word, at) => (at ? [", ", word] : [word]));
    return html("li", {}, html("span", { class: "start" }, String(number)), html("span", {}, ...list));
  });
  const notes = [
    answers.length ? text.sheet.starts : text.result.noSolution,
    answers.length > shown.length && text.sheet.omitted(answers.length - shown.length),
  ];
  const size = shown.length > MANY_WORDS ? "many" : shown.length > groups.length ? "grouped" : "few";
  return sheet(
    game,
    title,
    html("p", { class: "small-print" }, notes.filter(Boolean).join(" ")),
    drawBoard(game, groups),
    html("ol", { class: `answers ${size}` }, ...items),
  );
}

/**
 * @param {Game} game
 * @param {Answer[]} answers
 * @returns {Group[]}
 */
function byFirstTile(game, answers) {
  const { compare } = new Intl.Collator(game.language);
  const sorted = answers.toSorted((a, b) => compare(spelling(a), spelling(b)));
  const firsts = [...new Set(answers.map(({ cells }) => cells[0]))].sort((a, b) => a - b);
  return firsts.map((first, at) => ({
    number: at + 1,
    words: sorted.filter(({ cells }) => cells[0] === first),
  }));
}

/**
 * @param {Game} game
 * @param {string} heading
 * @param {Element[]} parts
 */
function sheet(game, heading, ...parts) {
  return html(
    "article",
    { class: "sheet", lang: game.text.tag },
    html("h2", { dir: "auto" }, heading),
    ...parts,
  );
}

/**
 * @param {Game} game
 * @param {Group[]} groups
 */
function drawBoard(game, groups) {
  const { start, trail, listsWords } = game.kind;
  const board = start ? boardAt(game.board, start) : game.board;
  const geometry = new Geometry(board, arrange(board, game.dictionary.rightToLeft));
  const cells = [...board.cells.keys()].filter((cell) => start?.[cell] !== GONE);
  const { requiredCells, links } = board.definition;
  const tiles = cells.map((cell) =>
    drawTile(geometry, cell, game.tile(cell), { isRequired: requiredCells.includes(cell), isFlat: false }),
  );
  const hasLines = shapeOf(game.board) === "lines";
  const edges = hasLines || links.length ? drawEdges(geometry, new Set(cells)) : [];
  const paths = trail === "wide" || trail === "thin" ? groups.map(({ words }) => words[0].cells) : [];
  // Each word is drawn twice, wider in black and then in grey, which outlines it.
  const trails = paths.flatMap((path, at) =>
    ["outline", `fill way-${at % 3}`].map((name) => drawTrail(geometry, [path], name)),
  );

  const { x, y, width, height } = geometry.bounds();
  const look = [`trail-${trail}`, hasLines && "with-lines", listsWords && "letters-only"]
    .filter(Boolean)
    .join(" ");
  const drawing = svg(
    "svg",
    { class: look, lang: game.language ?? "", viewBox: `${x} ${y} ${width} ${height}` },
    svg("g", { class: "sheet-edges" }, ...edges),
    svg("g", { class: "sheet-faces" }, ...tiles.map(({ face }) => face)),
    svg("g", { class: "sheet-words" }, ...trails),
    svg("g", { class: "sheet-labels" }, ...tiles.map(({ label }) => label)),
    svg("g", { class: "sheet-numbers" }, ...drawNumbers(geometry, groups, trail === "tiles")),
  );
  drawing.style.setProperty("--tiles-high", String(height / 100));
  return drawing;
}

/**
 * @param {Geometry} geometry
 * @param {Group[]} groups
 * @param {boolean} isOnEveryTile Whether a word's other tiles have its number too, in white.
 */
function drawNumbers({ centres, radius, hexagonal }, groups, isOnEveryTile) {
  /** @type {Map<number, number>} How many numbers each tile has so far. Each takes the next corner. */
  const taken = new Map();
  const reach = radius * (hexagonal ? 0.55 : 0.75);
  return groups.flatMap(({ number, words: [{ cells }] }) =>
    cells.slice(0, isOnEveryTile ? undefined : 1).map((cell, at) => {
      const corner = taken.get(cell) ?? 0;
      taken.set(cell, corner + 1);
      const [across, down] = [corner % 2 ? 1 : -1, corner % 4 > 1 ? 1 : -1];
      const { x, y } = centres[cell];
      const place = pair({ x: x + across * reach, y: y + down * reach });
      return svg(
        "g",
        { class: at ? "later" : "first", transform: `translate(${place})` },
        svg("g", {}, svg("circle", { r: 13 }), svg("text", {}, String(number))),
      );
    }),
  );
}
