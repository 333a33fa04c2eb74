// The panel's lists: the words to find, and the player's words, newest first, each with its verdict.

/** @import { Game } from "./game.js" */
/** @import { Target } from "./kinds/kind.js" */
/** @import { Play } from "./messages.js" */
/** @import { Verdict } from "./referee.js" */
import { byId, html, icon } from "./dom.js";

/** @typedef {{onPoint: (verdict?: Verdict) => void, onRemove: (index: number) => void}} Actions */

/**
 * @param {Game} game
 * @param {Play[]} plays
 * @param {Verdict[]} verdicts
 * @param {Actions} actions
 */
export function showEntries({ text }, plays, verdicts, { onPoint, onRemove }) {
  const rows = plays.map((play, index) => {
    const verdict = verdicts.at(index);
    const { word } = verdict ?? play;
    const state = verdict?.state ?? "waiting";
    const show = html(
      "button",
      { type: "button", class: "show" },
      icon(state),
      html("bdi", { class: "word" }, word),
      html("span", { class: "verdict" }, verdict?.remark ?? ""),
    );
    for (const type of ["pointerenter", "focus", "click"])
      show.addEventListener(type, () => onPoint(verdict));
    const remove = html(
      "button",
      { type: "button", class: "remove", "aria-label": text.entry.remove(word) },
      icon("refused"),
    );
    // The next row slides under the pointer, and a double click would remove that too.
    remove.addEventListener("click", (event) => event.detail < 2 && onRemove(index));
    return html("li", { class: state }, show, remove);
  });
  byId("entries").replaceChildren(...rows.reverse());
}

/**
 * @param {Game} game
 * @param {Target[]} targets
 */
export function showTargets({ text }, targets) {
  const items = targets.map((target) => {
    if ("text" in target)
      return html("li", {}, html(target.isFound ? "s" : "span", { dir: "auto" }, target.text));
    const boxes = Array.from({ length: target.blanks }, () => html("span"));
    return html(
      "li",
      {},
      html("span", { class: "blanks", role: "img", "aria-label": text.letters(target.blanks) }, ...boxes),
    );
  });
  byId("targets").replaceChildren(...items);
}

/**
 * Says a verdict to a screen reader.
 * @param {Game} game
 * @param {Verdict | undefined} verdict
 */
export function announce({ text }, verdict) {
  byId("announcement").textContent = verdict
    ? `${verdict.word}: ${verdict.remark || text.verdicts.valid}`
    : "";
}
