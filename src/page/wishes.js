// The maker's form. Its fields have the request's names, and the browser remembers them.

/** @import { Game } from "./player/game.js" */
/** @import { Request } from "./player/messages.js" */
import { byId } from "./player/dom.js";
import { jsonName } from "./player/errors.js";
import { kindOf } from "./player/kinds/index.js";
import { splitPhrases } from "./player/letters.js";
import { browserStore } from "./player/storage.js";

const ALWAYS_OFFERED = ["includeWords", "excludeLetters", "seed", "avoidOffensive"];

export class Wishes {
  form = byId("make-form", HTMLFormElement);
  #fields = [...this.form.querySelectorAll("input")];
  #seed = byId("make-seed", HTMLInputElement);

  constructor() {
    const saved = browserStore.getJson("wishes") ?? {};
    for (const field of this.#fields.filter(({ name }) => name in saved)) {
      if (field.type === "checkbox") field.checked = saved[field.name];
      else field.value = saved[field.name];
    }
    this.#checkSeed();
    this.form.addEventListener("input", () => {
      const values = this.#fields.map(({ name, type, checked, value }) => [
        name,
        type === "checkbox" ? checked : value,
      ]);
      browserStore.set("wishes", JSON.stringify(Object.fromEntries(values)));
      this.#checkSeed();
    });
  }

  /**
   * Shows the fields that suit a game.
   * @param {Game} game
   */
  showFor({ board: { definition }, puzzle, dictionary }) {
    const { fields, advice } = kindOf(definition, true).making;
    const { grid, links, requiredCells } = definition;
    const isPlainGrid =
      grid && !grid.mask.length && grid.layers < 2 && !links.length && !requiredCells.length;
    /** @type {Record<string, unknown>} */
    const applies = {
      size: isPlainGrid && puzzle.board.name,
      minMedianRank: dictionary.hasRanks,
      maxMedianRank: dictionary.hasRanks,
    };
    byId("make-advice").textContent = advice;
    byId("make-size", HTMLInputElement).placeholder = `${grid?.rows}x${grid?.columns}`;
    for (const field of this.#fields) {
      const { name } = field;
      field.disabled = ![...ALWAYS_OFFERED, ...fields].includes(name) || (name in applies && !applies[name]);
      field.closest("label")?.toggleAttribute("hidden", field.disabled);
    }
    byId("make-ranks").hidden = byId("make-easiest", HTMLInputElement).disabled;
  }

  /** @returns {Request<"generateBoard"> & {title?: string, size?: string}} */
  read() {
    const filled = this.#fields.filter(({ disabled, value }) => !disabled && value.trim());
    const values = Object.fromEntries(filled.map((field) => [field.name, valueOf(field)]));
    return { ...values, allowOffensive: !values.avoidOffensive };
  }

  /**
   * A message of the server's, with the form's names for the request's fields.
   * @param {string} message
   */
  inOwnWords(message) {
    return message.replace(/\b[a-z]+(_[a-z]+)+\b/g, (name) => {
      const label = this.#fields.find((field) => field.name === jsonName(name))?.closest("label");
      const text = (label?.querySelector("span")?.firstChild ?? label)?.textContent?.trim();
      return text ? `“${text}”` : name.replaceAll("_", " ");
    });
  }

  /**
   * Moves the error box to the field at fault.
   * @param {string} [name] Without one that the form shows, the box goes by the button.
   */
  blame(name) {
    const box = byId("make-error");
    const blamed = this.#fields.find((field) => field.name === name && !field.disabled);
    for (const field of this.#fields) field.ariaInvalid = String(field === blamed);
    if (blamed) blamed.closest("label")?.after(box);
    else byId("make-actions").before(box);
    blamed?.focus();
  }

  #checkSeed() {
    const seed = this.#seed.value.trim();
    const fits = !seed || (/^-?\d+$/.test(seed) && BigInt.asIntN(64, BigInt(seed)) === BigInt(seed));
    this.#seed.setCustomValidity(fits ? "" : `A seed is a whole number, up to ${2n ** 63n - 1n}.`);
  }
}

/** @param {HTMLInputElement} field */
function valueOf(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.type === "number") return field.valueAsNumber;
  return field.hasAttribute("data-list") ? [...new Set(splitPhrases(field.value))] : field.value.trim();
}
