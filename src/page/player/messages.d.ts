// The API's messages in their JSON form, derived from `proto/`. The lint step generates what this imports.

import type { MessageJsonType } from "@bufbuild/protobuf";
import type * as board from "#proto/board_pb.js";
import type * as catalog from "#proto/catalog_pb.js";
import type * as solver from "#proto/solver_pb.js";

type Methods = (typeof solver.SolverService)["method"] & (typeof catalog.CatalogService)["method"];
export type Method = keyof Methods;
export type Request<M extends Method> = MessageJsonType<Methods[M]["input"]>;
export type Reply<M extends Method> = Whole<MessageJsonType<Methods[M]["output"]>>;

/** A reply has every field written out, except one that is a message. */
type Whole<T> = { [K in Exclude<keyof T, MessageKeys<T>>]: Value<T[K]> } & {
  [K in MessageKeys<T>]?: Value<T[K]>;
};
type MessageKeys<T> = { [K in keyof T]-?: IsMessage<NonNullable<T[K]>> extends true ? K : never }[keyof T];
type IsMessage<T> = T extends object ? (number extends keyof T ? false : true) : false;
type Value<T> = T extends undefined | "NaN" | "Infinity" | "-Infinity"
  ? never
  : T extends (infer Item)[]
    ? Value<Item>[]
    : IsMessage<T> extends true
      ? Whole<T>
      : T;

export type BoardRef = board.BoardRefJson;
export type DictionaryRef = solver.DictionaryRefJson;

export type BoardDefinition = Whole<board.BoardDefinitionJson>;
export type Cell = Required<Whole<board.CellJson>>;
export type Die = Whole<board.DieJson>;
export type Point = Whole<board.PositionJson>;
export type Scoring = Whole<board.ScoringJson>;

export type BoardInfo = Whole<catalog.BoardInfoJson>;
export type DictionaryInfo = Whole<catalog.DictionaryInfoJson>;
export type FileError = Whole<catalog.FileErrorJson>;

export type Boggleability = Whole<solver.BoggleabilityJson>;
export type CheckedWord = Whole<solver.CheckedWordJson>;
export type FoundWord = Whole<solver.FoundWordJson>;
export type GeneratedBoard = Reply<"generateBoard">;
export type Move = Whole<solver.MoveJson>;
export type Placement = Whole<solver.PlacementJson>;
export type Play = Whole<solver.PlayJson>;
export type PlayerResult = Whole<solver.PlayerResultJson>;
export type SolveSummary = Whole<solver.SolveSummaryJson>;
export type WordStatus = solver.WordStatusJson;

/** What GetBoard gives for a board that is small enough to draw. */
export type Board = { definition: BoardDefinition; cells: Cell[] };
