// Numbers as a language writes them.

/** @param {string} tag */
export function numbersIn(tag) {
  const plurals = new Intl.PluralRules(tag);
  const { format } = new Intl.NumberFormat(tag);
  /** @type {(amount: number, one: string, many: string) => string} */
  const pick = (amount, one, many) => (plurals.select(amount) === "one" ? one : many);
  /** @type {(one: string, many: string) => (amount: number) => string} */
  const counter = (one, many) => (amount) => `${format(amount)} ${pick(amount, one, many)}`;
  return { number: /** @type {(amount: number) => string} */ (format), pick, counter };
}
