// A calendar of the days that are out, with the latest month first.

import { html } from "../../../gen/player/dom.js";
import type { Text } from "../../../gen/player/languages/index.js";
import { addDays, formatDate } from "./dates.js";
import { showDialog } from "./dialog.js";

const A_MONDAY = "2024-01-01";

export function showArchive(dates: string[], shown: string, done: Set<string>, text: Text): void {
  const weekdays = [0, 1, 2, 3, 4, 5, 6].map((days) => addDays(A_MONDAY, days));
  const weekday = (date: string): HTMLElement =>
    html("li", { "aria-hidden": "true", class: "hint" }, formatDate(date, text.tag, { weekday: "narrow" }));

  function day(date: string): HTMLElement {
    const name = formatDate(date, text.tag, { dateStyle: "full" });
    const link = html("a", { href: `#${date}` }, String(Number(date.slice(8))));
    link.ariaLabel = done.has(date) ? `${name}, ${text.site.done}` : name;
    link.ariaCurrent = date === shown ? "date" : null;
    link.classList.toggle("done", done.has(date));
    link.addEventListener("click", () => dialog.close());
    const item = html("li", {}, link);
    item.style.gridColumn = String(new Date(date).getUTCDay() || 7);
    return item;
  }

  const months = [...new Set(dates.map((date) => date.slice(0, 7)))]
    .reverse()
    .flatMap((month) => [
      html(
        "h3",
        { class: "heading" },
        formatDate(`${month}-01`, text.tag, { month: "long", year: "numeric" }),
      ),
      html("ol", {}, ...weekdays.map(weekday), ...dates.filter((date) => date.startsWith(month)).map(day)),
    ]);
  const dialog = showDialog(text.site.archive, text, html("div", { id: "calendar" }, ...months));
  dialog.querySelector<HTMLElement>("[aria-current]")?.focus();
}
