// Reads the lines that `tilewalk generate --count` writes.

import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { fromJson, type JsonObject, type JsonValue } from "@bufbuild/protobuf";
import { GenerateBoardResponseSchema, SolveRequestSchema } from "../../gen/index.js";
import type { Puzzle } from "../../gen/player/game.js";
import { Refusal } from "./refusal.js";

export interface Line {
  /** The file and the line's number, for messages. */
  place: string;
  puzzle: Puzzle;
  dictionaryVersion: string;
}

/** Bonus words for a season that names none. */
const BONUS_LISTS = new Map([["english-common", "english"]]);

/** @param bonus The name of a dictionary of bonus words, or "none". */
export async function readSeason(path: string, bonus: string | undefined): Promise<Line[]> {
  const name = path === "-" ? "standard input" : path;
  const bytes = await (path === "-" ? buffer(process.stdin) : readFile(path)).catch((error: Error) => {
    throw new Refusal(`${name} cannot be read: ${error.message}`);
  });
  const lines = decode(bytes)
    .split(/\r\n|\r|\n/)
    .flatMap((text, index) => {
      const place = `${name}, line ${index + 1}`;
      try {
        return text.trim() ? [{ place, ...readLine(text.trim(), bonus) }] : [];
      } catch (error) {
        throw new Refusal(`${place}: ${(error as Error).message}`);
      }
    });
  if (!lines.length) throw new Refusal(`${name} has no puzzle; make some with \`tilewalk generate --count\``);
  return lines;
}

/** PowerShell's `>` writes UTF-16, with a byte order mark. */
function decode(bytes: Buffer): string {
  const marked = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)];
  return new TextDecoder(marked).decode(bytes);
}

function readLine(text: string, bonus: string | undefined): Omit<Line, "place"> {
  if (text.includes("\ufffd")) throw new Error("it is not UTF-8; save the file as UTF-8");
  const { board, dictionary, bonusDictionary, minLength, tiles, solution, title, dictionaryVersion } =
    parse(text);
  for (const [field, value] of Object.entries({ tiles, board, dictionary })) {
    if (!value)
      throw new Error(`it has no "${field}", which \`tilewalk generate --count\` writes on each line`);
  }
  if (title !== undefined && typeof title !== "string") throw new Error('its "title" is not text');
  const given = (fields: Record<string, JsonValue | undefined>): JsonObject =>
    JSON.parse(JSON.stringify(fields)) as JsonObject;
  const request = fromJson(
    SolveRequestSchema,
    given({ board, dictionary, bonusDictionary, minLength, tiles }),
  );
  const made = fromJson(GenerateBoardResponseSchema, given({ solution, dictionaryVersion }));

  const name = bonus ?? (bonusDictionary ? undefined : BONUS_LISTS.get(request.dictionary?.name ?? ""));
  // A word that the season's maker left out does not come back as a bonus.
  const named = name && name !== "none" ? { name, exclude: request.dictionary?.exclude ?? [] } : undefined;
  const puzzle = {
    ...given({ board, dictionary, tiles, title, bonusDictionary: name ? named : bonusDictionary }),
    minLength: request.minLength,
    solution: made.solution.map(({ word, spellings, cells }) => ({ word, spellings, cells })),
  };
  return { puzzle: puzzle as Puzzle, dictionaryVersion: made.dictionaryVersion };
}

function parse(text: string): Record<string, JsonValue | undefined> {
  const advice = "a season has one whole JSON object on each line";
  let value: JsonValue;
  try {
    value = JSON.parse(text) as JsonValue;
  } catch (error) {
    throw new Error(`it is not JSON (${(error as Error).message}); ${advice}`);
  }
  if (typeof value !== "object" || !value || Array.isArray(value)) throw new Error(advice);
  return value;
}
