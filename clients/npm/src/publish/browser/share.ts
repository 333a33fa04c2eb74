// A result to pass on. It has figures only, and so gives no word away.

import { html } from "../../../gen/player/dom.js";
import type { Text } from "../../../gen/player/languages/index.js";
import type { Player } from "../../../gen/player/player.js";
import { showDialog } from "./dialog.js";

const SQUARES = 10;

export type Outcome = Pick<Player["outcome"], "figure" | "unit" | "hints"> & { total: number };

export function describeOutcome({ figure, total, unit, hints }: Outcome, text: Text): string[] {
  // Only the whole puzzle fills the row, and any word starts it.
  const filled = figure ? Math.max(1, Math.floor(SQUARES * Math.min(1, figure / total))) : 0;
  return [
    "🟩".repeat(filled) + "⬜".repeat(SQUARES - filled),
    `${text.number(figure)} ${text.progress.outOf[unit](total)}` +
      (hints ? ` · 💡${text.number(hints)}` : ""),
  ];
}

/** Returns whether it was copied, which nothing on the screen shows. */
export async function share(result: string, text: Text): Promise<boolean> {
  try {
    if (matchMedia("(pointer: coarse)").matches && "share" in navigator) {
      await navigator.share({ text: result });
      return false;
    }
    await navigator.clipboard.writeText(result);
    return true;
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return false;
    // Over plain HTTP, or in a frame, the player must copy it by hand.
    const field = html("textarea", { readonly: "", rows: 6, "aria-label": text.site.share }, result);
    showDialog(text.site.share, text, field);
    field.select();
    return false;
  }
}
