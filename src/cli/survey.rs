//! `tilewalk survey`.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::options::Common;
use super::runner::Runner;
use super::style::{self, FAINT, GOOD, STRONG};
use super::{Failure, draw, write_json};
use crate::api::board_named;
use crate::error::count;
use crate::{Board, Spread, Survey, Traffic};

const PERCENTILES: [(&str, usize); 5] = [("min", 0), ("p10", 10), ("median", 50), ("p90", 90), ("max", 100)];

#[derive(Debug, clap::Args)]
#[command(
    after_help = "The rolls are those of the seeds from 0. A common word is among the dictionary's 20,000 commonest.
A cell or a link is seldom used if it has under half as many words as the average one.

Examples:
  tilewalk survey boards/star.yaml
  tilewalk survey hexagon --dict english-common --json"
)]
pub(super) struct SurveyCommand {
    /// A board's name, ROWSxCOLUMNS, or a board file
    board: String,
    /// How many times to roll it
    #[arg(long, value_name = "N", default_value_t = 1000)]
    rolls: usize,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    common: Common,
}

impl SurveyCommand {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let mut setup = self.common.setup()?;
        let board = setup.pick_board(Some(&self.board))?.map(board_named);
        let (dictionary, mut runner) = (setup.dictionary(), Runner::new(setup)?);
        let game = runner.start(|runner| {
            runner.engine.game(board.as_ref(), dictionary.as_ref(), true, &runner.turn().budget)
        })?;
        let survey = Survey::of(&game, self.rolls)?;
        let warnings = Vec::from_iter(game.dice_warning()?.into_iter().chain(survey.warning()));
        if self.json {
            write_json(out, &to_json(&survey, self.rolls, &warnings))?;
        } else {
            write_counts(out, &survey, self.rolls)?;
            survey.traffic.iter().try_for_each(|traffic| write_traffic(out, game.board(), traffic))?;
        }
        out.flush()?;
        warnings.iter().for_each(style::warn);
        Ok(())
    }
}

fn to_json(survey: &Survey, rolls: usize, warnings: &[String]) -> Value {
    let spread =
        |spread: &Spread| Value::from_iter(PERCENTILES.map(|(name, at)| (name, spread.percentile(at))));
    let bars = survey.word_counts.histogram().into_iter();
    let cells = survey.traffic.iter().flat_map(Traffic::seldom_used_cells);
    let links = survey.traffic.iter().flat_map(Traffic::seldom_used_links);
    json!({
        "rolls": rolls,
        "wordCount": spread(&survey.word_counts),
        "commonWordCount": survey.common_word_counts.as_ref().map(spread),
        "histogram": Value::from_iter(bars.map(|(words, rolls)| json!({"min": words.start(), "max": words.end(), "rolls": rolls}))),
        "cellShares": survey.traffic.as_ref().map(|traffic| &traffic.cells),
        "seldomUsedCells": Value::from_iter(cells.map(|(cell, share)| json!({"cell": cell, "share": share}))),
        "seldomUsedLinks": Value::from_iter(links.map(|((from, to), share)| json!({"from": from, "to": to, "share": share}))),
        "warnings": warnings,
    })
}

fn write_counts(out: &mut impl Write, survey: &Survey, rolls: usize) -> io::Result<()> {
    const LONGEST_BAR: usize = 40;
    let headings = String::from_iter(PERCENTILES.map(|(name, _)| format!("{name:>8}")));
    writeln!(out, "{STRONG}{:<12}{headings}{STRONG:#}", count(rolls, "roll"))?;
    for (name, spread) in
        [("words", Some(&survey.word_counts)), ("common words", survey.common_word_counts.as_ref())]
    {
        let Some(spread) = spread else { continue };
        let figures = String::from_iter(PERCENTILES.map(|(_, at)| format!("{:>8}", spread.percentile(at))));
        writeln!(out, "{name:<12}{figures}")?;
    }
    writeln!(out, "\n{STRONG}{:>12}{:>8}{STRONG:#}", "words", "rolls")?;
    let bars = survey.word_counts.histogram();
    let most = bars.iter().map(|&(_, rolls)| rolls).max().unwrap_or(1);
    for (words, rolls) in bars {
        let (low, high) = words.into_inner();
        let words = if low == high { low.to_string() } else { format!("{low}-{high}") };
        writeln!(
            out,
            "{words:>12}{rolls:>8}  {GOOD}{}{GOOD:#}",
            "#".repeat((rolls * LONGEST_BAR).div_ceil(most))
        )?;
    }
    Ok(())
}

fn write_traffic(out: &mut impl Write, board: &Board, traffic: &Traffic) -> io::Result<()> {
    const LISTED: usize = 10;
    writeln!(out, "\n{STRONG}The share of words that use each cell{STRONG:#}")?;
    draw::board(
        out,
        board,
        &Vec::from_iter(traffic.cells.iter().map(|share| format!("{:.0}%", 100.0 * share))),
    )?;
    writeln!(out)?;
    let cells = traffic.seldom_used_cells().into_iter().map(|(cell, share)| (cell.to_string(), share));
    let links =
        traffic.seldom_used_links().into_iter().map(|((from, to), share)| (format!("{from}-{to}"), share));
    for (kind, parts) in [("cells", Vec::from_iter(cells)), ("links", Vec::from_iter(links))] {
        let shown = parts
            .iter()
            .take(LISTED)
            .map(|(name, share)| format!("{name} {FAINT}({:.1}%){FAINT:#}", 100.0 * share));
        let rest = match parts.len() {
            0 => "none".to_owned(),
            1..=LISTED => String::new(),
            all => format!(", and {} more", all - LISTED),
        };
        writeln!(out, "Seldom used {kind}: {}{rest}", Vec::from_iter(shown).join(", "))?;
    }
    Ok(())
}
