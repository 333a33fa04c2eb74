// The optional countdown of a round. It runs from the first letter, whatever is picked afterwards.

/** @import { CurrentRound } from "./rounds.js" */
import { byId, choose } from "./dom.js";

const LAST_SECONDS = 10;

/** @param {number} seconds */
const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

export class Timer {
  #picker = byId("timer", HTMLSelectElement);
  #face = byId("clock");
  #current;

  /**
   * @param {CurrentRound} current
   * @param {() => void} onTimeUp
   */
  constructor(current, onTimeUp) {
    this.#current = current;
    this.#picker.addEventListener("change", () => current.update({ seconds: Number(this.#picker.value) }));
    setInterval(() => {
      const { seconds, startedAt, ending } = current.round;
      if (!startedAt || ending) return;
      this.#tick();
      if (seconds && this.#elapsed >= seconds) onTimeUp();
    }, 200);
  }

  update() {
    const { seconds } = this.#current.round;
    if (this.#picker.value !== String(seconds)) choose(this.#picker, String(seconds), clock(seconds));
    this.#tick();
  }

  /** Ticks are not counted, because a browser slows them in a hidden tab. */
  get #elapsed() {
    const { startedAt } = this.#current.round;
    return startedAt && Math.max(0, Math.floor((Date.now() - startedAt) / 1000));
  }

  #tick() {
    const { seconds, startedAt } = this.#current.round;
    const left = Math.max(0, seconds - this.#elapsed);
    this.#face.hidden = !seconds;
    if (this.#face.textContent !== clock(left)) this.#face.textContent = clock(left);
    this.#face.classList.toggle("running", startedAt > 0);
    this.#face.classList.toggle("urgent", left <= LAST_SECONDS);
    // Picking a time that has passed would end the round.
    for (const option of this.#picker.options) {
      const hasPassed = option.value !== "0" && Number(option.value) <= this.#elapsed;
      option.toggleAttribute("disabled", hasPassed);
    }
  }
}
