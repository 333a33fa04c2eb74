import { byId } from "./player/dom.js";

/** A row of tabs, each of which shows the panel that its `aria-controls` names. */
export class Tabs {
  #tabs;

  /**
   * @param {HTMLElement} list
   * @param {(panel: string) => void} onPick
   */
  constructor(list, onPick) {
    const tabs = (this.#tabs = [...list.querySelectorAll("button")]);
    for (const tab of tabs) {
      tab.addEventListener("click", () => onPick(panelOf(tab)));
      tab.addEventListener("keydown", (event) => {
        const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
        const shown = tabs.filter(({ hidden }) => !hidden);
        const next = step && shown.at((shown.indexOf(tab) + step) % shown.length);
        if (!next) return;
        next.focus();
        next.click();
      });
    }
  }

  get selected() {
    return panelOf(this.#tabs.find((tab) => tab.ariaSelected === "true") ?? this.#tabs[0]);
  }

  /** @param {string} panel One that these tabs do not show selects the first. */
  select(panel) {
    const chosen = this.#tabs.find((tab) => panelOf(tab) === panel && !tab.hidden) ?? this.#tabs[0];
    for (const tab of this.#tabs) {
      tab.ariaSelected = String(tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      byId(panelOf(tab)).hidden = tab !== chosen;
    }
  }
}

/** @param {HTMLElement} tab */
function panelOf(tab) {
  return tab.getAttribute("aria-controls") ?? "";
}
