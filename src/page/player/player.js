// A round on a board, from the first word to the result. The server's page and a published site both hold one.

/** @import { Game } from "./game.js" */
/** @import { Play } from "./messages.js" */
/** @import { Round } from "./rounds.js" */
import { byId } from "./dom.js";
import { announce, showEntries, showTargets } from "./entries.js";
import { HintButton } from "./hint-button.js";
import { buildPlayer, translate } from "./markup.js";
import { withoutRefused } from "./referee.js";
import { Result } from "./result.js";
import { CurrentRound, newRound } from "./rounds.js";
import { showScore } from "./scoreboard.js";
import { Scorecard } from "./scorecard.js";
import { Stage } from "./stage.js";
import { retryTasks, Task } from "./task.js";
import { Timer } from "./timer.js";
import { WordEntry } from "./word-entry.js";

/** Fires `change` when its outcome may have changed, and `restart` before a round is thrown away. */
export class Player extends EventTarget {
  current = new CurrentRound();
  #isShown = true;
  /** @type {unknown[]} What the panel was last drawn from. */
  #drawn = [];
  #validatesOnRequest;
  #listing = new Task();
  #scorecard;
  #timer;
  #entry;
  #hints;
  #result;

  /**
   * @param {HTMLElement} main Where to build it. A page has room for one.
   * @param {object} [options]
   * @param {boolean} [options.hasTimer] Whether the player may pick a time limit.
   * @param {boolean} [options.validatesOnRequest] Whether words that score wait for a button to be judged.
   */
  constructor(main, { hasTimer = false, validatesOnRequest = false } = {}) {
    super();
    buildPlayer(main);
    const { current } = this;
    this.main = main;
    /** The row of buttons, to which a host may add its own. */
    this.actions = byId("actions");
    this.stage = new Stage();
    this.#validatesOnRequest = validatesOnRequest;
    this.#result = new Result(this.stage);
    this.#timer = new Timer(current, () => this.#finish("timeUp"));
    this.#scorecard = new Scorecard(current, () => this.#onRuling());
    this.#entry = new WordEntry(current, this.stage, {
      isPlaying: () => this.#isShown && current.hasGame && !current.round.ending,
      hasPlayed: (key) =>
        this.#scorecard.verdicts.some((verdict) => verdict.key === key) ||
        current.round.plays.some(({ cells }) => current.game.spell(cells) === key),
      onPlays: (plays) => this.#add(plays),
    });
    this.#hints = new HintButton(current, this.stage, this.#scorecard);
    byId("timing").hidden = !hasTimer;
    current.addEventListener("change", () => this.#update());
    addEventListener("online", retryTasks);

    byId("validate").addEventListener("click", () => this.#validate());
    byId("take-back").addEventListener("click", () => this.#takeBack());
    byId("finish").addEventListener("click", () => this.#finish("finished"));
    // Finishing puts another button under the pointer, so the second half of a double click does nothing.
    byId("start-over").addEventListener("click", ({ detail }) => {
      if (detail > 1) return;
      this.dispatchEvent(new Event("restart"));
      current.update(newRound(current.round.seconds));
    });
  }

  /** How the round stands. After a game is shown, it is whole once `isJudged`. */
  get outcome() {
    const { game, round } = this.current;
    const scorecard = this.#scorecard;
    return {
      ...game.kind.progress(scorecard.those("valid")),
      isJudged: !scorecard.isBehind,
      isOver: Boolean(round.ending),
      isWon: scorecard.isWon,
      words: scorecard.those("valid").length,
      bonusWords: scorecard.those("bonus").length,
      hints: round.hints,
    };
  }

  /**
   * Shows a game, with whatever the browser remembers of its round.
   * @param {Game} game
   * @param {number} seconds The time allowed, if the round is new.
   */
  show(game, seconds = 0) {
    const previous = this.current.hasGame ? this.current.game : undefined;
    this.current.enter(game, seconds);
    translate(game.text);
    for (const id of ["entries", "targets", "word"]) byId(id).lang = game.language ?? "";
    this.main.dataset.trail = game.kind.trail;
    this.main.classList.toggle("scored", game.kind.isScored);
    this.main.ariaBusy = "false";
    this.stage.show(game);
    this.#entry.showGame();
    this.#update();
    if (this.#isShown) this.enter();
    if (previous !== game) previous?.pause();
  }

  /** Takes the stage back from another view. */
  enter() {
    this.#isShown = true;
    this.#drawBoard();
    this.#entry.redraw();
    // A picker keeps the focus, so that its arrow keys go on working. Typing still reaches the field.
    if (!document.activeElement?.matches("select, [role=tab]")) this.#entry.focus();
  }

  /** Gives the stage to another view. The round goes on behind it. */
  leave() {
    this.#isShown = false;
    this.#entry.stopDrawing();
    this.#hints.clear();
  }

  /** Whether each word is judged as it is played. */
  get #isLive() {
    return !this.#validatesOnRequest || !this.current.game.kind.isScored;
  }

  /** @param {Play[]} added */
  #add(added) {
    const { plays } = this.current.round;
    if (!this.#isLive) return this.current.update({ plays: [...plays, ...added] });
    const placed = added.map((play) => this.#hints.place(play));
    this.#setPlays([...withoutRefused(plays, this.#scorecard.verdicts), ...placed]);
  }

  #takeBack() {
    const { verdicts } = this.#scorecard;
    const { plays } = this.current.round;
    const isMove = (/** @type {number} */ at) => !["refused", "bonus"].includes(verdicts.at(at)?.state ?? "");
    const last = plays.findLast((_, at) => isMove(at));
    this.#setPlays(withoutRefused(plays, verdicts).filter((play) => play !== last));
    this.#entry.take();
  }

  /** @param {Play[]} plays */
  #setPlays(plays) {
    this.current.update({ plays, submitted: plays.length });
  }

  /** @param {number} index */
  #remove(index) {
    const { plays, submitted } = this.current.round;
    this.current.update({
      plays: plays.toSpliced(index, 1),
      submitted: submitted - Number(index < submitted),
    });
    this.#entry.redraw();
    this.#entry.focus();
  }

  #validate() {
    if (!this.current.round.ending) this.#entry.submit();
    const { plays, submitted } = this.current.round;
    if (submitted < plays.length) this.#setPlays(plays);
    else this.#scorecard.refresh();
    this.#entry.focus();
  }

  /** @param {Round["ending"]} ending */
  #finish(ending) {
    // A word that is still in the field counts too.
    const last = this.#entry.take();
    const plays = [...this.current.round.plays, ...(this.#scorecard.isWon ? [] : last)];
    this.current.update({ plays, submitted: plays.length, ending });
    if (this.#isShown) byId("result").focus({ preventScroll: true });
  }

  #onRuling() {
    const { game, round } = this.current;
    const latest = this.#scorecard.verdicts.at(-1);
    announce(game, latest);
    if (this.#scorecard.isWon && this.#isLive && !round.ending) return this.#finish("finished");
    this.#update();
    // On a small screen the list may be out of sight.
    const isNews = latest && latest.state !== "valid" && this.#isLive && !round.ending;
    if (isNews && this.#isShown && this.#entry.isEmpty) this.stage.say(latest.word, latest.remark);
  }

  #update() {
    const { game, round } = this.current;
    this.#scorecard.update();
    this.#timer.update();
    this.#entry.update();
    // Most changes are to the draft, and redrawing for those would lose the list's focus and scroll.
    const drawn = [game, round.plays, round.ending, round.submitted, this.#scorecard.verdicts];
    if (drawn.every((part, index) => part === this.#drawn[index])) return;
    this.#drawn = drawn;
    this.#hints.clear();
    this.#drawPanel();
    this.#result.show(game, round, this.#scorecard);
    if (this.#isShown) this.#drawBoard();
    this.dispatchEvent(new Event("change"));
  }

  #drawPanel() {
    const { game, round } = this.current;
    const { kind, text } = game;
    const scorecard = this.#scorecard;
    byId("play").classList.toggle("over", Boolean(round.ending));
    byId("play").classList.toggle("won", scorecard.isWon);
    showScore(game, round, scorecard);

    const isOwedAnswers = scorecard.those("waiting").length > 0 || (round.ending && scorecard.isBehind);
    byId("validate").hidden = (this.#isLive || Boolean(round.ending)) && !isOwedAnswers;
    byId("hint").hidden = !this.#isLive;
    byId("take-back").hidden = !kind.hasSolutions;
    byId("finish").textContent = kind.isScored ? text.labels.finish : text.labels.giveUp;

    showEntries(game, round.plays, scorecard.verdicts, {
      onPoint: (verdict) => this.#entry.isEmpty && this.stage.showWord(verdict),
      onRemove: (index) => this.#remove(index),
    });
    this.#listing.run(async (signal) => {
      const targets = await kind.targets(scorecard.those("valid"));
      signal.throwIfAborted();
      showTargets(game, targets);
    });
  }

  #drawBoard() {
    const { game, round } = this.current;
    const valid = this.#scorecard.those("valid");
    if (this.stage.showPositions(this.#scorecard.positions)) this.#entry.redraw();
    const { view } = this.stage;
    const next = round.ending ? undefined : game.kind.nextCell(valid);
    view.showLaid(game.kind.trail === "none" ? [] : valid.map(({ cells }) => cells));
    view.mark("next", next === undefined ? [] : [next]);
  }
}
