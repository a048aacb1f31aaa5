//! The operations on sliding blocks.

use gridwit::blocks::{self, Board, Check, Game, Goal, Metric, Moves, Rules, Square};
use serde::Serialize;

use super::levels::Series;
use super::options::{FIELDS, Options, read_field};
use super::steps::with_steps;
use crate::error::Error;
use crate::operation::{Found, Operation, Reply};
use crate::request::{Request, missing};
use crate::service::Service;
use crate::squares::{squares, targets};

pub(crate) const OPERATIONS: &[Operation] = &[
    Operation::new("blocks/read", &["board", FIELDS], read),
    Operation::new("blocks/solve", &["board moves steps", FIELDS], solve),
    Operation::new("blocks/hint", &["board moves", FIELDS], hint),
    Operation::new("blocks/check", &["board moves", FIELDS], check),
    Operation::new("blocks/census", &["board", FIELDS], census),
    Operation::new("blocks/draw", &["board moves format", FIELDS], draw),
    Operation::new("blocks/scramble", &["board distance seed", FIELDS], scramble),
];

/// The request's board, and its options with what the board's text adds to them.
fn puzzle(service: &Service, request: &Request) -> Result<(Found<Board>, Options), Error> {
    Options::from_request(service, request)?.puzzle(request)
}

fn read(service: &Service, request: &Request) -> Reply {
    #[derive(Serialize)]
    struct Fields<'a> {
        rows: usize,
        columns: usize,
        board: &'a Board,
        goal: Option<&'a Goal>,
        game: Option<Game>,
        rules: Option<Rules>,
        metric: Option<Metric>,
        cells: Vec<&'a [&'a str]>,
        goal_cells: Option<Vec<&'a [&'a str]>>,
    }
    let (found, options) = puzzle(service, request)?;
    let (board, terms) = (&found.board, options.known_terms(&found.board)?);
    let (terms, columns) = (terms.as_ref(), board.shape().columns());
    let cells = Vec::from_iter(squares(board).map(|square| match square {
        Square::Piece(name) => name,
        Square::Wall => "#",
        Square::Gate => "-",
        _ => ".",
    }));
    let goal = terms.map(Check::goal);
    let goal_cells = goal.map(|goal| {
        Vec::from_iter(targets(board, goal).into_iter().map(|name| name.unwrap_or(".")))
    });
    let fields = Fields {
        rows: board.shape().rows(),
        columns,
        board,
        goal,
        game: terms.and_then(Check::game),
        rules: terms.map(Check::rules).or(options.rules),
        metric: terms.map(Check::metric).or(options.metric),
        cells: cells.chunks(columns).collect(),
        goal_cells: goal_cells.as_ref().map(|cells| cells.chunks(columns).collect()),
    };
    found.record(service, fields)
}

fn solve(service: &Service, request: &Request) -> Reply {
    let (found, options) = played(service, request)?;
    let answer = options.solver(service).solve(&found.board)?;
    found.record(service, with_steps(&answer, request.flag("steps")?))
}

fn hint(service: &Service, request: &Request) -> Reply {
    let (found, options) = played(service, request)?;
    found.record(service, options.solver(service).hint(&found.board)?)
}

fn check(service: &Service, request: &Request) -> Reply {
    let (found, options) = puzzle(service, request)?;
    let moves = moves(request, &found.board)?.ok_or_else(|| missing("moves"))?;
    found.record(service, options.solver(service).check(&found.board, &moves)?)
}

fn census(service: &Service, request: &Request) -> Reply {
    let (found, options) = puzzle(service, request)?;
    found.record(service, options.solver(service).census(&found.board)?)
}

fn draw(service: &Service, request: &Request) -> Reply {
    let (found, options) = puzzle(service, request)?;
    let (moves, format) =
        (moves(request, &found.board)?, request.get("format")?.unwrap_or_default());
    found.record(service, options.picture(&found.board, moves.as_ref(), format)?.record()?)
}

fn scramble(service: &Service, request: &Request) -> Reply {
    let (series, mut levels) = Series::of_request(service, request)?;
    service.json(series.record(&levels.next().ok_or(blocks::Error::Stopped)??))
}

/// The request's board after its `moves`. Unlike that board's text, it keeps a gate under a piece.
fn played(service: &Service, request: &Request) -> Result<(Found<Board>, Options), Error> {
    let (mut found, options) = puzzle(service, request)?;
    if let Some(moves) = moves(request, &found.board)? {
        found.board = options.after(&found.board, &moves)?;
    }
    Ok((found, options))
}

/// The request's `moves`: text, or an array of texts or of an answer's objects.
fn moves(request: &Request, board: &Board) -> Result<Option<Moves>, Error> {
    let read = |text: &[u8]| Ok(Moves::parse(&String::from_utf8_lossy(text), board)?);
    request.field("moves").map(|field| read_field("moves", field, read)).transpose()
}
