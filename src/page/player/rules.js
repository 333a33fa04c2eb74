// A game's rules and scoring, in words. They are read from the board's definition, and enforced by the engine.

/** @import { Game } from "./game.js" */
/** @import { Scoring } from "./messages.js" */
import { letterCount } from "./letters.js";
import { shapeOf } from "./shape.js";
import { WILDCARD } from "./tile.js";

/** @param {Game} game */
export function describeRules(game) {
  const { kind, key, text, minLength } = game;
  const { rules } = text;
  const { reuseTiles, requiredCells, grid, links } = game.board.definition;
  const { title, aim } = text.kinds[kind.name];
  const shape = shapeOf(game.board);
  // What a player could least guess comes first, since a narrow screen shows only the first few.
  const limits = [
    requiredCells.length > 0 && rules.required,
    shape !== "any" && rules.shapes[shape],
    grid?.wrap && rules.wrap,
    links.length > 0 && rules.links,
    minLength > 1 && !kind.listsWords && [rules.shortest(minLength), `${rules.shortest(minLength)}.`],
    reuseTiles ? rules.reuse : shape !== "straight" && rules.once,
    shape === "any" && rules.shapes.any,
  ].filter((rule) => Array.isArray(rule));
  return {
    title,
    aim: kind.hasTheme && !kind.listsWords ? `${aim} ${rules.theme(key.length)}` : aim,
    brief: limits.map(([brief]) => brief),
    full: [...limits.map(([, full]) => full), ...specialTiles(game)],
  };
}

/**
 * @param {Scoring} scoring
 * @param {number} minLength
 */
export function pointsByLength({ byLength, eachFurtherLetter }, minLength) {
  // An object lists whole-number keys in rising order.
  const entries = Object.entries(byLength).map(([length, points]) => ({ length: Number(length), points }));
  return entries.flatMap(({ length, points }, index) => {
    const next = entries.at(index + 1)?.length;
    if (next === undefined && eachFurtherLetter) return [{ letters: String(length), points }];
    const [first, last] = [Math.max(length, minLength), (next ?? Infinity) - 1];
    if (first > last) return [];
    const letters = last === Infinity ? `${first}+` : first < last ? `${first}–${last}` : String(first);
    return [{ letters, points }];
  });
}

/**
 * @param {Game} game
 * @param {Scoring} scoring
 */
export function scoringNotes(game, { eachFurtherLetter, allTilesBonus }) {
  const { rules } = game.text;
  const tiles = game.openCells.map((cell) => game.tile(cell));
  return [
    eachFurtherLetter && rules.furtherLetter(eachFurtherLetter),
    tiles.some(({ value }) => value) && rules.values,
    tiles.some(({ multipliers }) => multipliers.length) && rules.multipliers,
    allTilesBonus && rules.allTiles(allTilesBonus),
  ].filter((note) => typeof note === "string");
}

/**
 * One sentence for each sort of special tile that the board has.
 * @param {Game} game
 */
function specialTiles(game) {
  const { rules } = game.text;
  const tiles = game.openCells.map((cell) => game.tile(cell));
  const isPlain = (/** @type {string} */ label) => !/^-|-$|\//.test(label);
  const either = tiles.find(({ texts }) => texts.length > 1);
  const first = tiles.find(({ label }) => label.endsWith("-"));
  const last = tiles.find(({ label }) => label.startsWith("-"));
  const several = tiles.find(({ label }) => isPlain(label) && letterCount(label.replace(/\p{M}/gu, "")) > 1);
  return [
    tiles.some(({ label }) => label === WILDCARD) && rules.wildcard,
    either && rules.either(either.label),
    first && rules.first(first.label),
    last && rules.last(last.label),
    several && rules.several(several.label),
  ].filter((rule) => typeof rule === "string");
}
