/** Something that the user can put right. It is printed without a stack. */
export class Refusal extends Error {}

/** Users' text, safe to show in a terminal. */
export const printable = (text: string): string =>
  text.replace(/[^\P{Cc}\n]|\p{Bidi_Control}/gu, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`);
