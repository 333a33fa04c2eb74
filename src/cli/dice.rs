//! `tilewalk dice`.

use std::io::Write;

use super::options::Common;
use super::puzzle::BoardArguments;
use super::runner::Runner;
use super::{Failure, style, write_json};
use crate::parts::Origin;

#[derive(Debug, clap::Args)]
#[command(after_help = "The output can be pasted into a board file, which then keeps these dice.

Example:
  tilewalk dice --dict /usr/share/dict/ngerman --language de")]
pub(super) struct DiceCommand {
    #[command(flatten)]
    board: BoardArguments,
    /// Print the same as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    common: Common,
}

impl DiceCommand {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let mut setup = self.common.setup()?;
        let board = self.board.resolve(&mut setup)?;
        let (dictionary, runner) = (setup.dictionary(), Runner::new(setup)?);
        let game = runner.engine.game(board.as_ref(), dictionary.as_ref(), false, &runner.turn().budget)?;
        game.dice_warning()?.iter().for_each(style::warn);
        let dice: Vec<String> = game.dice()?.iter().map(|faces| faces.join(" ")).collect();
        let scoring = &game.board().rules().points.rules;
        let values = Some(&scoring.letter_values).filter(|_| scoring.values_origin == Origin::Words);
        if self.json {
            return Ok(write_json(out, &serde_json::json!({"dice": dice, "letterValues": values}))?);
        }
        // A JSON string is a YAML one too.
        writeln!(out, "dice:")?;
        dice.iter().try_for_each(|die| writeln!(out, "  - {}", serde_json::json!(die)))?;
        if let Some(values) = values {
            let values: Vec<String> =
                values.iter().map(|(letter, value)| format!("{letter}: {value}")).collect();
            writeln!(out, "# letter_values: {{{}}}", values.join(", "))?;
        }
        Ok(())
    }
}
