// The SVG of a board's parts: its edges, a tile, and paths.

/** @import { Geometry } from "./geometry.js" */
/** @import { Tile } from "./tile.js" */
import { svg } from "./dom.js";
import { pair } from "./geometry.js";

/** The radius of a tile for which its print is sized. */
const PLAIN_RADIUS = 42;

/**
 * @param {Geometry} geometry
 * @param {Set<number>} cells Only the edges that leave these are drawn.
 */
export function drawEdges(geometry, cells) {
  const paths = { line: "", "long line": "", "one-way line": "", arrow: "" };
  for (const from of cells) {
    for (const to of geometry.successors[from]) {
      const oneWay = geometry.isOneWay(from, to);
      if (!oneWay && to <= from && cells.has(to)) continue;
      const { line, arrow, long } = geometry.step(from, to);
      paths[oneWay ? "one-way line" : long ? "long line" : "line"] += line;
      paths.arrow += arrow;
    }
  }
  const links = geometry.links.filter(({ from, to }) => cells.has(from) || cells.has(to));
  const link = links.map(({ from, to }) => geometry.step(from, to).line).join("");
  return Object.entries({ ...paths, "link line": link }).map(([name, d]) => svg("path", { class: name, d }));
}

/**
 * @param {Geometry} geometry
 * @param {number[][]} paths
 * @param {string} name
 */
export function drawTrail(geometry, paths, name) {
  const { centres, radius } = geometry;
  // Thousands of paths share a few steps.
  const steps = new Set(
    paths.flatMap((path) => path.slice(1).map((to, at) => path[at] * centres.length + to)),
  );
  const shapes = [...steps].map((step) =>
    geometry.step(Math.floor(step / centres.length), step % centres.length),
  );
  const lines = Object.entries({
    line: shapes.map(({ line, long }) => (long ? "" : line)),
    "long line": shapes.map(({ line, long }) => (long ? line : "")),
    chevron: shapes.map(({ chevron }) => chevron),
  }).map(([kind, parts]) => svg("path", { class: kind, d: parts.join("") }));
  // A line of no length with round ends is a disc.
  const discs = (/** @type {string} */ kind, /** @type {number[]} */ cells, /** @type {number} */ share) => {
    const d = [...new Set(cells)].map((cell) => `M${pair(centres[cell])}h0`).join("");
    return svg("path", { class: kind, d, "stroke-width": 2 * radius * share });
  };
  const starts = paths.flatMap((path) => path.slice(0, 1));
  return svg(
    "g",
    { class: name },
    ...lines,
    discs("stops", paths.flat(), 0.76),
    discs("starts", starts, 0.68),
  );
}

/**
 * A tile is a face and a label, so that trails can run between the two.
 * @param {Geometry} geometry
 * @param {number} cell
 * @param {Tile} tile
 * @param {{isRequired: boolean, isFlat: boolean}} look
 */
export function drawTile(geometry, cell, tile, { isRequired, isFlat }) {
  const { value, replaces } = tile;
  const kind = !tile.label ? "blocked" : isRequired ? "required" : "open";
  const place = {
    class: `cell ${kind}${replaces ? " swapped" : ""}`,
    transform: `translate(${pair(geometry.centres[cell])})`,
  };

  const shape = geometry.outline();
  const layers = [...(isFlat ? [] : ["shadow", "side"]), "top"].map((layer) =>
    svg("path", { class: layer, d: shape }),
  );
  const face = svg("g", place, svg("g", {}, ...layers));

  const corner = geometry.hexagonal
    ? { x: 0, y: 33 }
    : { x: 36 - 4 * (value ?? replaces ?? "").length, y: 29 };
  const print = [
    svg("text", { class: "letter", "font-size": letterSize(tile.label, isFlat) }, tile.label),
    ...(value ? [svg("text", { class: "value", ...corner }, value)] : []),
    ...(replaces ? [svg("text", { class: "replaced", ...corner }, replaces)] : []),
    ...tile.multipliers.map(drawBadge),
    ...(isRequired ? [svg("text", { class: "star", y: -33 }, "★")] : []),
  ];
  const scaled = { ...place, transform: `${place.transform} scale(${geometry.radius / PLAIN_RADIUS})` };
  const label = svg("g", scaled, svg("g", {}, ...print));
  if (!isFlat)
    for (const part of [face, label])
      part.style.setProperty("--turn", String(cell / geometry.centres.length));
  return { face, label };
}

/**
 * @param {string} label
 * @param {boolean} isFlat Flat tiles are small ones, so their letters fill more of them.
 */
function letterSize(label, isFlat) {
  const width = [...label.replace(/\p{Mn}/gu, "")].length;
  return Math.min(isFlat ? 54 : 42, (isFlat ? 112 : 98) / (width + 1));
}

/**
 * @param {string} multiplier
 * @param {number} index
 */
function drawBadge(multiplier, index) {
  return svg(
    "g",
    { class: `badge by-${multiplier.at(-1)}`, transform: `translate(${index ? 24 : -24} -37)` },
    svg("rect", { x: -20, y: -11, width: 40, height: 22, rx: 11 }),
    svg("text", {}, multiplier.toUpperCase()),
  );
}
