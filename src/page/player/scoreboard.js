// How far a player has come.

/** @import { Game } from "./game.js" */
/** @import { Round } from "./rounds.js" */
/** @import { Scorecard } from "./scorecard.js" */
import { byId } from "./dom.js";

/**
 * @param {Game} game
 * @param {Round} round
 * @param {Scorecard} scorecard
 */
export function showScore(game, round, scorecard) {
  const { kind, text } = game;
  const { progress } = text;
  const valid = scorecard.those("valid");
  const { figure, total, unit } = kind.progress(valid);
  const isUnscored = round.ending && scorecard.isBehind;
  const scale = total === undefined ? progress.alone[unit](figure) : progress.outOf[unit](total);
  byId("score").textContent = isUnscored ? "–" : text.number(figure);
  byId("score-unit").textContent = isUnscored ? progress.notScored : scale;
  byId("progress").hidden = total === undefined;
  byId("progress", HTMLProgressElement).value = total ? figure / total : 0;

  const bonus = scorecard.those("bonus").length;
  const unjudged = round.plays.length - scorecard.verdicts.length + scorecard.those("waiting").length;
  const next = kind.nextCell(valid);
  byId("tally").textContent = [
    unit !== "words" && text.words(valid.length + unjudged),
    bonus && progress.bonus(bonus),
    unjudged && progress.waiting(unjudged),
    next !== undefined && progress.nextFrom(game.tile(next).label),
  ]
    .filter(Boolean)
    .join(", ");
}
