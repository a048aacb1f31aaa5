//! The boards along a solution.

use gridwit::blocks::{Answer, Board, Move, Moves};
use serde::Serialize;

/// The board after `one`, unless an edge, a wall or another piece is in its way.
pub fn after(board: &Board, one: &Move) -> Option<Board> {
    one.steps().iter().try_fold(board.clone(), |board, &way| board.after(one.piece(), way))
}

/// The record of `blocks/solve`. If they are `wanted`, its `steps` are the board after each move.
pub fn with_steps(answer: &Answer, wanted: bool) -> impl Serialize {
    #[derive(Serialize)]
    struct Record<'a> {
        #[serde(flatten)]
        answer: &'a Answer,
        #[serde(skip_serializing_if = "Option::is_none")]
        steps: Option<Vec<Board>>,
    }
    let boards = |moves: &Moves| {
        let next =
            |board: &mut Board, one| after(board, one).inspect(|next| board.clone_from(next));
        moves.as_slice().iter().scan(answer.board().clone(), next).collect()
    };
    Record { answer, steps: answer.moves().filter(|_| wanted).map(boards) }
}
