import { byId } from "./dom.js";
import { ApiError, messageOf } from "./errors.js";

/** @type {Set<AbortSignal>} One for each run that is under way, in any task. */
const running = new Set();
const recoveries = new EventTarget();

/** Tells the tasks that failed for want of a server or a network that it is back. */
export const retryTasks = () => recoveries.dispatchEvent(new Event("back"));

/** Work of which only the latest run matters: a new run cancels the one before. */
export class Task {
  #controller = new AbortController();
  #errorBox;

  /** @param {{textContent: string | null}} errorBox Where to say why a run failed. By default, nobody is told. */
  constructor(errorBox = { textContent: "" }) {
    this.#errorBox = errorBox;
  }

  get isRunning() {
    return running.has(this.#controller.signal);
  }

  /**
   * If the server is away, the error stays until it is back.
   * @param {(signal: AbortSignal) => Promise<unknown>} work
   * @param {{retry?: boolean}} [options] Whether to run again then.
   * @returns {Promise<boolean>} Whether it ran to its end.
   */
  async run(work, { retry = true } = {}) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    setRunning(signal, true);
    try {
      await work(signal);
      return !signal.aborted;
    } catch (error) {
      if (signal.aborted) return false;
      this.#errorBox.textContent = messageOf(error);
      if (error instanceof ApiError && error.isTransient)
        recoveries.addEventListener("back", () => (retry ? this.run(work) : this.cancel()), {
          once: true,
          signal,
        });
      return false;
    } finally {
      setRunning(signal, false);
    }
  }

  cancel() {
    this.#controller.abort();
    setRunning(this.#controller.signal, false);
    this.#errorBox.textContent = "";
  }
}

/**
 * @param {AbortSignal} run
 * @param {boolean} isRunning
 */
function setRunning(run, isRunning) {
  if (isRunning) running.add(run);
  else running.delete(run);
  byId("busy").hidden = !running.size;
}
