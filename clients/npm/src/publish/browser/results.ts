// Which days the player has finished. The page's player keeps only its latest rounds, so a site keeps these.

import { addDays } from "./dates.js";

interface Store {
  getJson(name: string): unknown;
  set(name: string, text: string): void;
}

/** Only a puzzle that is done on its own day counts for the streak. */
type When = "onTheDay" | "later";

export class Results {
  readonly #store: Store;
  readonly #name: string;

  /** @param site Tells apart the sites of one host. */
  constructor(store: Store, site: string) {
    this.#store = store;
    this.#name = `results ${site}`;
  }

  /** It is read afresh each time, since another tab may have added to it. */
  #read(): Record<string, When | undefined> {
    return { ...(this.#store.getJson(this.#name) as object | undefined) };
  }

  get done(): Set<string> {
    return new Set(Object.keys(this.#read()));
  }

  add(date: string, today: string): void {
    const results = this.#read();
    results[date] ??= date === today ? "onTheDay" : "later";
    this.#store.set(this.#name, JSON.stringify(results));
  }

  /** A streak stands until a whole day has been missed. */
  streak(today: string): number {
    const results = this.#read();
    const last = results[today] === "onTheDay" ? today : addDays(today, -1);
    let days = 0;
    while (results[addDays(last, -days)] === "onTheDay") days++;
    return days;
  }
}
