// Takes apart a tile as the engine writes it (`qu`, `a|e`, `re-:2w`), in order to draw it.

/**
 * @typedef {Record<string, string | undefined>} Capitals Those that a language has of its own, as İ for i.
 *
 * @typedef {object} Tile
 * @property {string} label What is printed on it. Empty for a blocked tile.
 * @property {string[]} texts What it can stand for. Empty for a wildcard.
 * @property {string[]} multipliers Such as `2l`.
 * @property {string} [value] What it scores, where tiles score.
 * @property {string} [replaces] The label of the tile that was swapped for it.
 */

export const BLOCKED = ".";
export const WILDCARD = "?";

/**
 * @param {string} written
 * @param {Capitals} capitals
 * @param {number[]} [values] One for each of its texts.
 * @returns {Tile}
 */
export function describeTile(written, capitals, values = []) {
  const [body, ...multipliers] = written.split(":");
  if (!body || body === BLOCKED) return { label: "", texts: [], multipliers };
  return {
    label: body
      .split("|")
      .map((text) => capitalize(text, capitals))
      .join("/"),
    texts: body.includes(WILDCARD) ? [] : body.replace(/^-|-$/g, "").split("|"),
    multipliers,
    value: values.length ? [...(new Set(values).size > 1 ? values : [values[0]])].join("/") : undefined,
  };
}

/**
 * The tile as it must be typed to be read back the same.
 * @param {string} written
 */
export function typedTile(written) {
  return /^(qu|[^q])$/u.test(written) ? written : `[${written}]`;
}

/**
 * @param {string} text
 * @param {Capitals} capitals
 */
function capitalize(text, capitals) {
  return text.replace(/^./u, (first) => {
    const capital = capitals[first] ?? first.toUpperCase();
    // ß would become SS, which looks like another tile.
    return capital.length > first.length ? first : capital;
  });
}
