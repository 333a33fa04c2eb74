//! GetBoard.

use crate::api::call::{Handler, Step, Turn};
use crate::api::engine::Engine;
use crate::api::reply::LISTED_CELLS;
use crate::api::{definition, proto};
use crate::error::ensure;
use crate::{Board, Budget, Result};

pub(in crate::api) struct GetBoard(Board);

pub(in crate::api) fn start(
    engine: &Engine,
    request: proto::GetBoardRequest,
    budget: &Budget,
) -> Result<GetBoard> {
    let (catalog, limits) = (&engine.catalog, &engine.settings.limits);
    let board = match &request.definition {
        None => catalog.board(&request.name, limits).map_err(|error| error.in_field("name")),
        Some(written) => {
            ensure!(in "definition": request.name.is_empty(), "set name or definition, not both");
            let board = definition::read(written, catalog.standard_board(), limits, &mut budget.meter());
            board.map_err(|error| error.in_field("definition"))
        }
    };
    board.map(GetBoard)
}

impl GetBoard {
    /// About how many items the reply has, where several edges or marks of a mask count as one.
    fn written_size(&self) -> usize {
        let board = &self.0;
        let has_cells = board.cell_count() <= LISTED_CELLS || !board.shape().given_positions().is_empty();
        let cells = if has_cells { board.cell_count() + board.shape().edge_bound() / 8 } else { 0 };
        cells + board.shape().typed_cell_count() / 64 + board.links().len() + board.rules().dice.size()
    }
}

impl Handler for GetBoard {
    fn step(&mut self, turn: &Turn) -> Result<Step> {
        turn.budget.meter().spend(32 * self.written_size())?;
        let board = &self.0;
        let positions = if board.cell_count() <= LISTED_CELLS { board.positions() } else { Vec::new() };
        Ok(Step::last(proto::GetBoardResponse {
            definition: Some(definition::write(board)),
            cells: definition::write_cells(board, positions.into_iter().map(Some)),
        }))
    }

    /// The message, and then its encoding.
    fn footprint(&self, _: usize) -> usize {
        128 * self.written_size()
    }
}
