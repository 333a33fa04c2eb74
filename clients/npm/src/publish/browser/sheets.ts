// The page that the `sheets` command prints. The engine stays in the command's own process.

import type { Client } from "../../../gen/player/api.js";
import { ApiError } from "../../../gen/player/errors.js";
import { Game } from "../../../gen/player/game.js";
import { answerSheet, puzzleSheet } from "../../../gen/player/sheet.js";
import type { Playable } from "./files.js";

export type Answer = { replies: unknown[] } | { failure: ConstructorParameters<typeof ApiError>[0] };

/** The command gives the page this function. */
declare function callEngine(method: string, request: unknown): Promise<Answer>;

const client: Client = {
  async *call(method, request) {
    const answer = await callEngine(method, request);
    if ("failure" in answer) throw new ApiError(answer.failure);
    yield* answer.replies;
  },
};

let firstAnswers: Element | null = null;

/** Puts the puzzle after the other puzzles, and its answers at the very end. */
export async function addSheets({ puzzle, dictionary }: Playable, heading: string): Promise<void> {
  const game = await Game.open(client, puzzle, dictionary);
  document.body.insertBefore(await puzzleSheet(game, heading), firstAnswers);
  const answers = document.body.appendChild(await answerSheet(game, heading));
  firstAnswers ??= answers;
}
