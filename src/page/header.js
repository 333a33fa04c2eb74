// The header's buttons: the theme and the link.

import { byId } from "./player/dom.js";
import { browserStore } from "./player/storage.js";

export function setUpHeader() {
  const { style } = document.documentElement;
  const system = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  style.colorScheme = browserStore.get("theme");
  byId("theme").addEventListener("click", () => {
    const theme = (style.colorScheme || system()) === "dark" ? "light" : "dark";
    // Back at the system's theme, the page follows the system again.
    style.colorScheme = theme === system() ? "" : theme;
    browserStore.set("theme", style.colorScheme);
  });

  for (const id of ["share", "make-share"]) byId(id).addEventListener("click", copyLink);
}

async function copyLink() {
  try {
    await navigator.clipboard.writeText(location.href);
    toast("Link copied");
  } catch {
    // There is no clipboard over plain HTTP, except on localhost.
    toast("Copy the link from the address bar");
  }
}

/** @param {string} text */
function toast(text) {
  const box = byId("toast");
  box.textContent = text;
  box.animate({ opacity: [0, 1, 1, 0], offset: [0, 0.05, 0.9, 1] }, 2500);
}
