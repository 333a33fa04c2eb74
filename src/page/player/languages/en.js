// English. Every other language has the same entries.

import { numbersIn } from "./numbers.js";

/**
 * @typedef {(amount: number) => string} OfNumber
 * @typedef {(first: number, second: number) => string} OfNumbers
 * @typedef {(text: string) => string} OfText
 * @typedef {(first: string, second: string) => string} OfTexts
 */

const { number, pick, counter } = numbersIn("en");
const words = counter("word", "words");
const letters = counter("letter", "letters");
const points = counter("point", "points");
const bonusWords = counter("bonus word", "bonus words");

export const en = {
  tag: "en",
  number,
  words,
  letters,
  points,
  minutes: counter("minute", "minutes"),

  labels: {
    game: "The game",
    tiles: "Tiles. Arrow keys move, Space picks, Enter adds.",
    busy: "Working",
    rules: "Rules",
    close: "Close",
    zoomIn: "Zoom in",
    zoomOut: "Zoom out",
    choices: "What was meant",
    undoLetter: "Undo a letter",
    clearWord: "Clear the word",
    addWord: "Add the word",
    word: "Word",
    add: "Add",
    timer: "Timer",
    noTimer: "No timer",
    progress: "Share of the puzzle that is solved",
    shareFound: "Share of the words found",
    wordsToFind: "Words to find",
    yourWords: "Your words",
    validate: "Validate words",
    hint: "Hint",
    takeBack: "Take back",
    finish: "Finish round",
    giveUp: "Give up",
    startOver: "Start over",
    playAgain: "Play again",
    pointsByLength: "Points by length",
    letters: "Letters",
    points: "Points",
  },

  kinds: {
    free: { title: "Walk from tile to tile", aim: "Find as many words as you can." },
    allWords: { title: "Find them all", aim: "Find every word that the board has." },
    wordSearch: { title: "Find the words", aim: "Each word on the list lies in a straight line." },
    chain: {
      title: "Make a chain",
      aim: "Start each word on the tile where the last one ended, until you have used every tile.",
    },
    cover: {
      title: "Cover the board",
      aim: "Put every tile in exactly one word. Words may not cross each other.",
    },
    clear: {
      title: "Clear the board",
      aim: "A word's tiles go, and those above them fall. Leave no tile. The order matters.",
    },
  },

  /** Each rule in brief, for the line above the board, and in full. */
  rules: {
    shapes: {
      touching: ["Tiles must touch", "Each tile must touch the one before. A corner is enough."],
      rook: ["No diagonals", "Each tile must be beside, above or below the one before."],
      knight: ["Knight's moves", "Each tile must be a knight's move from the one before."],
      straight: ["Straight lines", "A word runs in one straight line."],
      any: ["Any order", "Any tile may follow any other."],
      sides: ["Change side each letter", "Two letters in a row may not come from the same side."],
      layers: [
        "Layers are stacked",
        "The blocks are layers, stacked in reading order. Each tile must touch the one before: in its own layer, or at or next to its place in the layer above or below.",
      ],
      lines: [
        "Follow the lines",
        "A line must join each tile to the one before. An arrow goes one way only.",
      ],
    },
    once: ["Once each", "A word uses a tile only once."],
    reuse: ["Tiles may repeat", "A word may use a tile again."],
    required: ["Use the ★", "Every word must use each tile that has a ★."],
    wrap: ["Edges join", "A word may leave by one edge and come back by the opposite one."],
    links: ["Gold lines join", "A gold line joins the tiles at its ends."],
    /** @type {OfNumber} */
    shortest: (length) => `${letters(length)} or more`,
    /** @type {OfNumber} */
    theme: (count) => `Look for the puzzle's own ${words(count)}.`,
    wildcard: "? stands for any one letter.",
    /** @type {OfText} */
    either: (tile) => `${tile} stands for any one of its parts.`,
    /** @type {OfText} */
    first: (tile) => `${tile} can only start a word.`,
    /** @type {OfText} */
    last: (tile) => `${tile} can only end a word.`,
    /** @type {OfText} */
    several: (tile) => `${tile} is played whole, and each of its letters counts.`,
    /** @type {OfNumber} */
    furtherLetter: (score) => `Each further letter adds ${points(score)}.`,
    values: "A word also scores the numbers on its tiles.",
    multipliers: "2L doubles a tile's number, and 2W doubles all those of the word.",
    /** @type {OfNumber} */
    allTiles: (score) => `A word that uses every tile gets ${number(score)} more.`,
    bonus: "Some words that the puzzle does not ask for are bonus words. They score nothing.",
  },

  tile: {
    blocked: "Blocked",
    required: "required",
    used: "used",
    /** @type {OfNumbers} */
    place: (row, column) => `row ${row}, column ${column}`,
  },

  entry: {
    typeOrTrace: "Type or trace a word",
    trace: "Trace a word",
    howToEnter: "Type a word, or drag or tap its tiles.",
    typeWildcard: "type what ? stands for",
    whichWord: "Which?",
    paths: counter("path", "paths"),
    /** @type {OfNumber} */
    overPaths: (count) => `over ${number(count)} paths`,
    noPath: "no path",
    needsStar: "still needs ★",
    /** @type {OfText} */
    remove: (word) => `Remove ${word}`,
  },

  verdicts: {
    valid: "Found",
    bonus: "Bonus",
    unknown: "No answer yet",
    repeated: "Already played",
    tooShort: "Too short",
    notOnBoard: "Not on the board",
    needsStar: "Needs the ★",
    /** @type {OfTexts} */
    sameSide: (first, second) => `${first} and ${second} are on the same side`,
    notAWord: "Not in the dictionary",
    typeAccents: "Not in the dictionary. If it has accents, type it with them",
    wrongPath: "Not along those tiles",
    breaksChain: "Must start where the last word ended",
    overlaps: "Overlaps another word",
    refused: "Refused",
  },

  progress: {
    /** What follows the figure. */
    alone: {
      /** @type {OfNumber} */
      points: (figure) => pick(figure, "point", "points"),
      /** @type {OfNumber} */
      words: (figure) => pick(figure, "word", "words"),
      /** @type {OfNumber} */
      tiles: (figure) => pick(figure, "tile", "tiles"),
    },
    outOf: {
      /** @type {OfNumber} */
      points: (total) => `of ${points(total)}`,
      /** @type {OfNumber} */
      words: (total) => `of ${words(total)}`,
      /** @type {OfNumber} */
      tiles: (total) => `of ${counter("tile", "tiles")(total)}`,
    },
    notScored: "not scored yet",
    /** @type {OfNumber} */
    bonus: (count) => `${number(count)} bonus`,
    /** @type {OfNumber} */
    waiting: (count) => `${number(count)} to validate`,
    /** @type {OfText} */
    nextFrom: (tile) => `next from ${tile}`,
  },

  hints: {
    /** @type {OfNumber} */
    start: (length) => `A word of ${letters(length)} starts on the blue tile.`,
    /** @type {OfText} */
    word: (word) => `The word is “${word}”.`,
    /** @type {(words: string[]) => string} */
    takeBack: (words) => `Take back ${words.map((word) => `“${word}”`).join(", ")}.`,
    none: "There is no way on from here.",
    remote: "A remote dictionary cannot give hints.",
  },

  result: {
    timeUp: "Time is up.",
    scoring: "Waiting for your words to be scored.",
    /** @type {OfNumbers} */
    solved: (count, hints) =>
      `Solved in ${words(count)}, with ${hints ? counter("hint", "hints")(hints) : "no hints"}!`,
    notSolved: "Not solved.",
    /** @type {OfNumber} */
    found: (count) => `You found ${words(count)}.`,
    /** @type {(count: number, total: number, score: number) => string} */
    foundOf: (count, total, score) =>
      `You found ${number(count)} of ${words(total)}. The board holds ${points(score)}.`,
    /** @type {(count: number, listed: number, total: number) => string} */
    foundListed: (count, listed, total) =>
      `You found ${words(count)}, with ${number(listed)} of the ${number(total)} on the dictionary's list.`,
    /** @type {OfNumber} */
    bonus: (count) => `You also found ${bonusWords(count)}.`,
    /** @type {OfNumber} */
    waiting: (count) => `The dictionary has not yet answered for ${words(count)}.`,
    /** @type {OfNumber} */
    missed: (count) => `${words(count)} missed`,
    /** @type {OfNumber} */
    missedBonus: (count) => `${bonusWords(count)} missed`,
    /** @type {OfNumber} */
    more: (count) => `Show more (${words(count)} left)`,
    oneSolution: "One solution",
    noSolution: "This board has no solution",
    remoteHasNoWords: "A remote dictionary cannot list the words you missed",
    remoteHasNoSolution: "A remote dictionary cannot list a solution",
  },

  sheet: {
    /** @type {OfText} */
    answers: (heading) => `Answers: ${heading}`,
    starts: "Each word starts on the tile with its number in black.",
    /** @type {OfNumber} */
    omitted: (count) => `${words(count)} with the fewest letters did not fit.`,
  },

  site: {
    today: "Today",
    archive: "Archive",
    previous: "Previous day",
    next: "Next day",
    /** @type {OfNumber} */
    streak: (days) => `Streak: ${counter("day", "days")(days)}`,
    share: "Share",
    copied: "Result copied",
    done: "done",
    ended: "There are no new puzzles. This is the last one.",
    notYet: "The first puzzle is not out yet.",
    offline: "This puzzle cannot be loaded while you are offline.",
  },
};
