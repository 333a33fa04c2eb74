// The game as a link. It is all in the fragment, which a browser keeps out of requests and logs.

/** @typedef {{board?: string, dictionary?: string, tiles?: string, timer?: string, view?: string}} Link */

/** @returns {Link} */
export function readLink() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** @param {Link} changes An empty value removes its field. */
export function updateLink(changes) {
  const fields = Object.entries({ ...readLink(), ...changes }).filter(([, value]) => value);
  history.replaceState(null, "", `#${new URLSearchParams(fields)}`);
}
