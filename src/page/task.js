/** Work of which only the latest run matters: a new run cancels the one before. */
export class Task {
  #controller = new AbortController();
  #errorBox;

  /** @param {HTMLElement} errorBox Where to say why a run failed. */
  constructor(errorBox) {
    this.#errorBox = errorBox;
  }

  /**
   * @param {(signal: AbortSignal) => Promise<unknown>} work
   * @returns {Promise<boolean>} Whether it ran to its end.
   */
  async run(work) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    try {
      await work(signal);
      return !signal.aborted;
    } catch (error) {
      if (!signal.aborted)
        this.#errorBox.textContent = error instanceof Error ? error.message : String(error);
      return false;
    }
  }

  cancel() {
    this.#controller.abort();
    this.#errorBox.textContent = "";
  }
}
