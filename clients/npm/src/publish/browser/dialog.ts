import { html } from "../../../gen/player/dom.js";
import type { Text } from "../../../gen/player/languages/index.js";

/** Shows a dialog, which leaves the page when it is closed. */
export function showDialog(title: string, text: Text, content: HTMLElement): HTMLDialogElement {
  const close = html("button", { class: "button" }, text.labels.close);
  const form = html("form", { method: "dialog" }, html("h2", {}, title), content, close);
  const dialog = html("dialog", { "aria-label": title }, form);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
