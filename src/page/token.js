// The access token. It lasts as long as the tab, and is never part of a link.

import { byId } from "./player/dom.js";
import { tabStore } from "./player/storage.js";

const dialog = byId("token-dialog", HTMLDialogElement);
const field = byId("token", HTMLInputElement);
const signOut = byId("sign-out", HTMLButtonElement);

/** @type {Promise<void> | undefined} */
let question;

export function savedToken() {
  return tabStore.get("token");
}

/** Waits for a new token. Calls that are refused together share one dialog. */
export function askForToken() {
  return (question ??= new Promise((resolve) => {
    byId("token-error").textContent = savedToken() ? "The server did not accept that token." : "";
    dialog.onclose = () => {
      // Nothing works without a token, so there is nothing to go back to.
      if (dialog.returnValue !== "sign-in") return dialog.showModal();
      tabStore.set("token", field.value.trim());
      field.value = "";
      signOut.hidden = false;
      question = undefined;
      resolve();
    };
    dialog.returnValue = "";
    dialog.showModal();
  }));
}

signOut.hidden = !savedToken();
signOut.addEventListener("click", () => {
  tabStore.set("token", "");
  location.reload();
});
