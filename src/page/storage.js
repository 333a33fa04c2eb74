/** One remembered text. Where the browser forbids storage, it lasts as long as the page. */
export class Stored {
  #value = "";
  #storage;
  #key;

  /**
   * @param {"localStorage" | "sessionStorage"} kind
   * @param {string} name
   */
  constructor(kind, name) {
    this.#key = `tilewalk-${name}`;
    try {
      this.#storage = window[kind];
      this.#value = this.#storage.getItem(this.#key) ?? "";
    } catch {
      this.#storage = undefined;
    }
  }

  get value() {
    return this.#value;
  }

  set value(text) {
    this.#value = text;
    if (text) this.#storage?.setItem(this.#key, text);
    else this.#storage?.removeItem(this.#key);
  }
}
