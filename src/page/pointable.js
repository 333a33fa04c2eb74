// A list in which one row at a time is pointed at, starting with the first.

import { html } from "./player/dom.js";

/**
 * @param {HTMLElement} list
 * @param {{parts: Node[], onPoint: () => void}[]} rows
 */
export function showPointable(list, rows) {
  const buttons = rows.map(({ parts, onPoint }) => {
    const button = html("button", { type: "button" }, ...parts);
    for (const type of ["pointerenter", "focus", "click"]) {
      button.addEventListener(type, () => {
        list.querySelector(".pointed")?.classList.remove("pointed");
        button.classList.add("pointed");
        onPoint();
      });
    }
    return button;
  });
  list.replaceChildren(...buttons.map((button) => html("li", {}, button)));
  buttons.at(0)?.click();
}
