// Printing: the page goes to the printer as one sheet, of the puzzle or of its answers.

/** @import { Session } from "./session.js" */
import { byId } from "./player/dom.js";
import { answerSheet, puzzleSheet } from "./player/sheet.js";
import { Task } from "./player/task.js";

/** @param {Session} session */
export function setUpPrinting(session) {
  const dialog = byId("print-dialog", HTMLDialogElement);
  const paper = byId("paper");
  const drawing = new Task(byId("print-error"));
  const preparing = new Task();

  for (const id of ["print", "make-print"])
    byId(id).addEventListener("click", () => session.hasGame && dialog.showModal());
  for (const [id, draw] of Object.entries({ "print-puzzle": puzzleSheet, "print-answers": answerSheet })) {
    const printSheet = async (/** @type {AbortSignal} */ signal) => {
      const sheet = await draw(session.game);
      signal.throwIfAborted();
      paper.replaceChildren(sheet);
      dialog.close();
      print();
    };
    byId(id).addEventListener("click", () => drawing.run(printSheet, { retry: false }));
  }
  dialog.addEventListener("close", () => drawing.cancel());

  // The browser's own Print cannot wait for the server, so the answers are made ready in Solutions.
  const prepare = () => {
    paper.replaceChildren();
    preparing.run(async (signal) => {
      if (document.body.dataset.view !== "solutions" || !session.game.kind.canSolve) return;
      const sheet = await answerSheet(session.game);
      if (!signal.aborted) paper.replaceChildren(sheet);
    });
  };
  for (const change of /** @type {const} */ (["game", "view"])) session.on(change, prepare);
  addEventListener("afterprint", prepare);
  addEventListener("beforeprint", async () => {
    if (session.hasGame && !paper.hasChildNodes()) paper.replaceChildren(await puzzleSheet(session.game));
  });
}
