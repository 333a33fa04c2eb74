// The header's buttons that have nothing to do with the game's state: the theme and the link.

import { byId } from "./dom.js";
import { Stored } from "./storage.js";

export function setUpHeader() {
  const root = document.documentElement;
  const system = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  const saved = new Stored("localStorage", "theme");
  root.style.colorScheme = saved.value;
  byId("theme").addEventListener("click", () => {
    const theme = (saved.value || system()) === "dark" ? "light" : "dark";
    // Back at the system's theme, the page follows the system again.
    root.style.colorScheme = saved.value = theme === system() ? "" : theme;
  });

  byId("share").addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(location.href);
      toast("Link copied");
    } catch {
      // There is no clipboard over plain HTTP, except on localhost.
      toast("Copy the link from the address bar");
    }
  });
}

/** @param {string} text */
function toast(text) {
  const box = byId("toast");
  box.textContent = text;
  box.animate({ opacity: [0, 1, 1, 0], offset: [0, 0.05, 0.9, 1] }, 2500);
}
