// The player's elements. They are made here, so that any page can hold them, in any language.

/** @import { Text } from "./languages/index.js" */
import { html, icon, svg } from "./dom.js";

/** @typedef {keyof Text["labels"]} Label */

/** @type {(label: Label) => {"data-text": Label}} An element's text. */
const says = (label) => ({ "data-text": label });
/** @type {(label: Label) => {"data-name": Label}} What a screen reader calls it. */
const named = (label) => ({ "data-name": label });

const TIMER_MINUTES = [0, 1, 2, 3, 5];

/** @param {HTMLElement} main The stage and the panel go at its end, before any footer. */
export function buildPlayer(main) {
  const panel = html("div", { class: "panel" }, round());
  for (const part of [stage(), panel]) main.insertBefore(part, main.querySelector(":scope > footer"));
  main.after(html("div", { id: "busy", role: "progressbar", hidden: "", ...named("busy") }), rulesDialog());
}

/** @param {Text} text */
export function translate({ tag, labels, minutes }) {
  const all = (/** @type {string} */ selector) => [...document.querySelectorAll(selector)];
  const label = (/** @type {string | null} */ name) => labels[/** @type {Label} */ (name)];
  for (const part of all(".stage, #play, #rules-dialog")) part.setAttribute("lang", tag);
  for (const part of all("[data-text]")) part.textContent = label(part.getAttribute("data-text"));
  for (const part of all("[data-name]")) part.ariaLabel = label(part.getAttribute("data-name"));
  for (const option of all("#timer option:not(.added)")) {
    const seconds = Number(option.getAttribute("value"));
    option.textContent = seconds ? minutes(seconds / 60) : labels.noTimer;
  }
}

function stage() {
  /** @type {(id: string, label: Label, picture: Parameters<typeof icon>[0]) => HTMLElement} */
  const button = (id, label, picture) =>
    html("button", { id, class: "on-felt", ...named(label) }, icon(picture));
  return html(
    "section",
    { class: "stage", ...named("game") },
    html(
      "div",
      { class: "stage-top" },
      html("button", { id: "show-rules", class: "on-felt", ...says("rules") }),
      html("h2", { id: "title", dir: "auto" }),
      html("ul", { id: "rules", ...named("rules") }),
      html("p", { id: "totals" }),
    ),
    html("div", { id: "table" }, svg("svg", { id: "board", role: "group", ...named("tiles") })),
    html(
      "div",
      { class: "stage-bottom" },
      html(
        "div",
        { id: "zoom", hidden: "" },
        button("zoom-out", "zoomOut", "minus"),
        button("zoom-in", "zoomIn", "plus"),
      ),
      html(
        "p",
        { class: "caption" },
        html("bdi", { id: "caption-word" }),
        " ",
        html("span", { id: "caption-remark", role: "status" }),
      ),
      html(
        "div",
        { class: "corrections" },
        html("span", { id: "choices", role: "group", ...named("choices") }),
        html(
          "span",
          { id: "edits", hidden: "" },
          button("undo-letter", "undoLetter", "back"),
          button("clear-word", "clearWord", "refused"),
          button("add-word", "addWord", "valid"),
        ),
      ),
    ),
  );
}

function round() {
  const field = {
    dir: "auto",
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: "false",
  };
  return html(
    "section",
    { id: "play", class: "view" },
    scoreboard(),
    html("progress", { id: "result-share", class: "after", value: 0, ...named("shareFound") }),
    html("progress", { id: "progress", value: 0, hidden: "", ...named("progress") }),
    html(
      "form",
      { id: "word-form", class: "row during" },
      html("input", {
        id: "word",
        class: "large",
        enterkeyhint: "enter",
        maxlength: 128,
        ...field,
        ...named("word"),
      }),
      html("button", { class: "button large", ...says("add") }),
    ),
    html("p", { id: "hint-text", class: "during", role: "status" }),
    html("p", { id: "announcement", class: "unseen", role: "status" }),
    html(
      "div",
      { class: "scroller" },
      html("ul", { id: "targets", class: "during", ...named("wordsToFind") }),
      html("ul", { id: "entries", ...named("yourWords") }),
      howTo(),
      ...["missed", "missed-bonus"].flatMap((id) => [
        html("h2", { id: `${id}-title`, class: "heading after" }),
        html("div", { id, class: "after" }),
      ]),
    ),
    html(
      "div",
      { class: "foot" },
      html("p", { id: "play-error", class: "error", role: "alert" }),
      html("p", { id: "result-error", class: "error", role: "alert" }),
      html(
        "div",
        { id: "actions", class: "row actions" },
        html("button", { id: "validate", class: "button primary", hidden: "", ...says("validate") }),
        html("button", { id: "hint", class: "button primary during", hidden: "", ...says("hint") }),
        html("button", { id: "take-back", class: "button during", hidden: "", ...says("takeBack") }),
        html("button", { id: "finish", class: "button during" }),
        html("button", { id: "start-over", class: "button after", ...says("startOver") }),
      ),
    ),
  );
}

function scoreboard() {
  const options = TIMER_MINUTES.map((minutes) => html("option", { value: 60 * minutes }));
  return html(
    "div",
    { id: "result", class: "scoreboard", tabindex: -1 },
    html(
      "div",
      { role: "status" },
      html(
        "p",
        { class: "score" },
        html("strong", { id: "score" }, "0"),
        " ",
        html("span", { id: "score-unit" }),
      ),
      html("p", { id: "tally", class: "hint during" }),
      html("p", { id: "result-summary", class: "hint after" }),
    ),
    html(
      "div",
      { id: "timing", class: "during" },
      html("span", { id: "clock", role: "timer", hidden: "" }),
      html("select", { id: "timer", ...named("timer") }, ...options),
    ),
  );
}

function howTo() {
  const tiles = [
    [2, 24],
    [54, 4],
    [106, 36],
    [158, 14],
  ].map(([x, y]) => svg("rect", { x, y, width: 44, height: 44, rx: 11 }));
  return html(
    "div",
    { class: "how-to during" },
    svg(
      "svg",
      { viewBox: "0 0 204 84", "aria-hidden": "true" },
      ...tiles,
      svg("path", { d: "M24 46 76 26l52 32 52-22" }),
      svg("path", { class: "stops", d: "M24 46h0M76 26h0M128 58h0M180 36h0" }),
      svg("text", { x: "24 76 128 180", y: "46 26 58 36" }, "1234"),
    ),
    ...["title", "aim", "enter"].map((part) => html(part === "title" ? "h2" : "p", { id: `how-to-${part}` })),
  );
}

function rulesDialog() {
  return html(
    "dialog",
    { id: "rules-dialog", "aria-labelledby": "rules-title" },
    html(
      "form",
      { method: "dialog" },
      html("h2", { id: "rules-title" }),
      html("p", { id: "rules-aim" }),
      html("ul", { id: "rules-list" }),
      html(
        "div",
        { id: "scoring" },
        html("table", { id: "scoring-table", ...named("pointsByLength") }),
        html("ul", { id: "scoring-notes" }),
      ),
      html("button", { class: "button primary", ...says("close") }),
    ),
  );
}
