// Writes a game's rules above the board, in the empty panel and in their dialog.

/** @import { Game } from "./game.js" */
import { byId, html } from "./dom.js";
import { describeRules, pointsByLength, scoringNotes } from "./rules.js";

/** @param {Game} game */
export function showRules(game) {
  const { kind, text } = game;
  const { title, aim, brief, full } = describeRules(game);
  const items = (/** @type {string[]} */ texts) => texts.map((text) => html("li", {}, text));
  byId("how-to-title").textContent = byId("rules-title").textContent = title;
  byId("how-to-aim").textContent = byId("rules-aim").textContent = aim;
  byId("how-to-enter").textContent = text.entry.howToEnter;
  byId("rules").replaceChildren(...items(brief));
  byId("rules-list").replaceChildren(
    ...items(kind.judging.bonusDictionary ? [...full, text.rules.bonus] : full),
  );

  const { scoring } = game.board.definition;
  byId("scoring").hidden = !scoring || !kind.isScored;
  if (!scoring) return;
  const lengths = pointsByLength(scoring, game.minLength);
  const row = (/** @type {string} */ name, /** @type {string[]} */ cells) =>
    html("tr", {}, html("th", { scope: "row" }, name), ...cells.map((text) => html("td", {}, text)));
  byId("scoring-table").hidden = !lengths.length;
  byId("scoring-table").replaceChildren(
    row(
      text.labels.letters,
      lengths.map(({ letters }) => letters),
    ),
    row(
      text.labels.points,
      lengths.map(({ points }) => text.number(points)),
    ),
  );
  byId("scoring-notes").replaceChildren(...items(scoringNotes(game, scoring)));
}
