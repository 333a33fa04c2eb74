// The optional countdown of a round.

import { byId } from "./dom.js";
import { clock } from "./format.js";
import { readLink, updateLink } from "./link.js";

const LAST_SECONDS = 10;

export class Timer {
  #choice = byId("timer", HTMLSelectElement);
  #face = byId("clock");
  /** @type {number | undefined} */
  #ticker;
  #onTimeUp;

  /** @param {() => void} onTimeUp */
  constructor(onTimeUp) {
    this.#onTimeUp = onTimeUp;
    this.#choice.value = readLink().timer ?? "";
    if (this.#choice.selectedIndex < 0) this.#choice.value = "";
    this.#choice.addEventListener("change", () => {
      updateLink({ timer: this.#choice.value });
      this.reset();
    });
  }

  /** Does nothing if there is no timer, or it is running. */
  start() {
    if (!this.#seconds || this.#ticker !== undefined) return;
    // Ticks are not counted, because a browser slows them in a hidden tab.
    const deadline = Date.now() + this.#seconds * 1000;
    this.#ticker = setInterval(() => {
      const left = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
      this.#show(left);
      if (left > 0) return;
      this.stop();
      this.#onTimeUp();
    }, 200);
    this.#face.classList.add("running");
  }

  stop() {
    clearInterval(this.#ticker);
    this.#ticker = undefined;
    this.#face.classList.remove("running");
  }

  reset() {
    this.stop();
    this.#face.hidden = !this.#seconds;
    this.#show(this.#seconds);
  }

  get #seconds() {
    return Number(this.#choice.value);
  }

  /** @param {number} left */
  #show(left) {
    this.#face.textContent = clock(left);
    this.#face.classList.toggle("urgent", left <= LAST_SECONDS);
  }
}
