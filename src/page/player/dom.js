// Finding and making elements. Text only ever enters the page as text nodes and attribute values.

/** @typedef {Record<string, string | number>} Attributes */

const ICONS = {
  valid: "m5 13 5 4 9-10",
  refused: "m7 7 10 10M17 7 7 17",
  bonus: "m12 4 2 6 6 2-6 2-2 6-2-6-6-2 6-2z",
  waiting: "M8 12a4 4 0 1 0 8 0 4 4 0 1 0-8 0",
  back: "M9 5h12v14H9l-6-7zM12.5 9.5l5 5m0-5-5 5",
  plus: "M6 12h12M12 6v12",
  minus: "M6 12h12",
};

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  /** @type {Element | null} */
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`#${id} is missing, or of another type`);
  return /** @type {T} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );
}

/**
 * @param {HTMLFormElement} form
 * @param {() => void} action
 */
export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/**
 * Selects a value. If the picker lacks it, it is added, until another is chosen.
 * @param {HTMLSelectElement} picker
 * @param {string} value
 * @param {string} label
 */
export function choose(picker, value, label = value) {
  picker.querySelector(".added")?.remove();
  const option =
    [...picker.options].find((option) => option.value === value) ??
    picker.appendChild(html("option", { value, class: "added" }, label));
  option.selected = true;
  return option;
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}
