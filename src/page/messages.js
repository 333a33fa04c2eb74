// The parts of the API's messages that the page reads. `proto/` says what they mean.

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{to: number[], at: Point}} Cell
 * @typedef {{rows: number, columns: number, wrap: boolean}} Grid
 * @typedef {{faces: string[]}} Die
 *
 * @typedef {object} BoardDefinition
 * @property {string} description
 * @property {Grid} [grid]
 * @property {Die[]} dice
 * @property {{letterValues: Record<string, number>, allTilesBonus: number}} [scoring]
 * @property {number} minLength
 * @property {boolean} reuseTiles
 * @property {number[]} requiredCells
 *
 * @typedef {{name: string, definition: BoardDefinition, cells: Cell[]}} Board
 * @typedef {{name: string, description: string, cellCount: number}} BoardInfo
 * @typedef {{file: string, message: string}} FileError
 *
 * @typedef {object} DictionaryInfo
 * @property {string} name
 * @property {string} version
 * @property {number} wordCount
 * @property {boolean} remote
 * @property {string[]} warnings
 * @property {boolean} isDefault
 *
 * @typedef {{cells: number[], score: number}} Path
 * @typedef {Path & {word: string, spellings: string[]}} FoundWord
 * @typedef {Path & {word: string, status: string}} CheckedWord
 * @typedef {{wordsStarting: number[], wordsThrough: number[]}} Statistics
 * @typedef {{wordCount: number, score: number, tiles: string[], statistics?: Statistics}} SolveSummary
 * @typedef {{die: number, face: string, cell: number}} Placement
 * @typedef {{word: string, verdict: string, placements: Placement[], reason: string}} Boggleability
 * @typedef {{tiles: string[], wordCount: number, score: number, seed: string}} GeneratedBoard
 */

export {};
