// The kinds of game. A new one is a file in this folder, a line here, and its words in `languages/`.

/** @import { BoardDefinition } from "../messages.js" */
/** @import { Kind } from "./kind.js" */
import { AllWords } from "./all-words.js";
import { Chain } from "./chain.js";
import { Clear } from "./clear.js";
import { Cover } from "./cover.js";
import { Free } from "./free.js";
import { WordSearch } from "./word-search.js";

/** @type {(typeof Kind)[]} The first that suits a board is its kind. */
const KINDS = [Chain, Cover, Clear, WordSearch, AllWords];

/**
 * @param {BoardDefinition} definition
 * @param {boolean} hasKey Whether the puzzle comes with its maker's words.
 * @returns {typeof Kind}
 */
export const kindOf = (definition, hasKey) => KINDS.find((kind) => kind.suits(definition, hasKey)) ?? Free;
