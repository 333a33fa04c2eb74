// What the browser remembers. Where it forbids storage, or has no room, that lasts as long as the page.

const PREFIX = "tilewalk-";

export class Store {
  /** @type {Map<string, string>} */
  #unsaved = new Map();
  #storage;

  /** @param {"localStorage" | "sessionStorage"} kind */
  constructor(kind) {
    try {
      this.#storage = globalThis[kind];
    } catch {
      this.#storage = undefined;
    }
  }

  get names() {
    const keys = Object.keys(this.#storage ?? {}).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  }

  /** @param {string} name */
  get(name) {
    return this.#unsaved.get(name) ?? this.#storage?.getItem(PREFIX + name) ?? "";
  }

  /**
   * @param {string} name
   * @param {string} text An empty one forgets the name.
   */
  set(name, text) {
    try {
      if (text) this.#storage?.setItem(PREFIX + name, text);
      else this.#storage?.removeItem(PREFIX + name);
      if (this.#storage) return void this.#unsaved.delete(name);
    } catch {
      // The storage is full.
    }
    this.#unsaved.set(name, text);
  }

  /**
   * @param {string} name
   * @returns {any} Undefined if there is none, or it is damaged.
   */
  getJson(name) {
    try {
      return JSON.parse(this.get(name));
    } catch {
      return undefined;
    }
  }
}

export const browserStore = new Store("localStorage");
export const tabStore = new Store("sessionStorage");
