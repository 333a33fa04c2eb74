// Takes apart a tile as the server writes it (`qu`, `a|e`, `re-:2w`), in order to draw it.

/**
 * @typedef {object} Tile
 * @property {string} label What is printed on it.
 * @property {string[]} texts What it can stand for. Empty for a wildcard.
 * @property {string[]} multipliers Such as `2l`.
 * @property {boolean} blocked
 */

/**
 * @param {string} written
 * @returns {Tile}
 */
export function describeTile(written) {
  const [body, ...multipliers] = written.split(":");
  const blocked = body === ".";
  return {
    label: blocked ? "" : body.split("|").map(capitalize).join("/"),
    texts: blocked || body.includes("?") ? [] : body.replace("-", "").split("|"),
    multipliers,
    blocked,
  };
}

/**
 * The tile as it must be typed to be read back the same.
 * @param {string} written
 */
export function typedTile(written) {
  return /^(qu|[^q])$/u.test(written) ? written : `[${written}]`;
}

/** @param {string} text */
function capitalize(text) {
  // ß would become SS, which looks like another tile.
  return text.replace(/^./u, (first) =>
    first.toUpperCase().length > first.length ? first : first.toUpperCase(),
  );
}
