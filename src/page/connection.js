// Whether the server answers. One regular call finds out, for the whole page.

import { byId } from "./player/dom.js";
import { messageOf } from "./player/errors.js";
import { retryTasks } from "./player/task.js";

const POLL_MILLISECONDS = 2000;

/** @param {() => Promise<void>} poll Called for as long as the page is open and in sight. */
export async function watchServer(poll) {
  for (let isFirst = true; ; isFirst = false) {
    try {
      if (isFirst || !document.hidden) {
        await poll();
        byId("connection").textContent = "";
        retryTasks();
      }
    } catch (error) {
      byId("connection").textContent = messageOf(error);
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  }
}
