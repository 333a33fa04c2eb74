// The API's errors, and how the page words them.

/** @type {Record<string, string | undefined>} */
const REASONS = {
  WORK_LIMIT: "That is more work than is done at one time.",
  SERVER_FULL: "The server is busy.",
};

export class ApiError extends Error {
  /** @param {{status: string, message: string, reason?: string, field?: string}} error */
  constructor({ status, message, reason = "", field = "" }) {
    super(REASONS[reason] ?? asSentence(message));
    this.reason = reason;
    /** The request's field at fault, as JSON names it. */
    this.field = jsonName(field.replace(/\W.*/, ""));
    /** Whether the same call may succeed later. */
    this.isTransient = status === "UNAVAILABLE" || reason === "SERVER_FULL";
  }
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error ?? ""));

/** @param {string} field As the proto names it. */
export const jsonName = (field) => field.replace(/_(.)/g, (_, first) => first.toUpperCase());

/**
 * A message of the engine's, with no field in front.
 * @param {string} message
 */
export function asSentence(message) {
  const text = message.replace(/^[a-z_.[\]\d]+: /, "");
  return /^[a-z]+_/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * For `catch`: one of the API's refusals gives `instead`, and any other failure stands.
 * @template T
 * @param {T} instead
 */
export const ifRefused = (instead) => (/** @type {unknown} */ error) => {
  if (error instanceof ApiError && !error.isTransient) return instead;
  throw error;
};
