//! The operations on sliding puzzles.

use gridwit::tiles::{self, Board, Goal, Metric, PddlProblem};
use serde::Serialize;
use serde_json::Value;

use super::grade::{Attempt, Grade};
use super::instances::Instance;
use super::options::{FIELDS, Options};
use super::records::{Extras, Planned};
use super::series::Series;
use super::{lists, many, photos};
use crate::dataset::Columns;
use crate::error::Error;
use crate::operation::{Found, Operation, Reply};
use crate::pictures::Picture;
use crate::request::{Request, missing};
use crate::service::{LONGEST_LIST, Service};

pub(crate) const OPERATIONS: &[Operation] = &[
    Operation::new("tiles/read", &["board", FIELDS], read),
    Operation::new("tiles/read_picture", &[photos::FIELDS], photos::read),
    Operation::new("tiles/solve", &["board tile_numbers steps", FIELDS], solve),
    Operation::new("tiles/all", &["board max_solutions", FIELDS], all),
    Operation::new("tiles/hint", &["board", FIELDS], hint),
    Operation::new("tiles/check", &["board moves", FIELDS], check),
    Operation::new("tiles/grade", &["attempts", Columns::FIELDS, FIELDS], many::grade),
    Operation::new("tiles/read_many", &["boards", Columns::FIELDS, FIELDS], many::read),
    Operation::new(
        "tiles/solve_many",
        &["boards tile_numbers steps", Columns::FIELDS, FIELDS],
        many::solve,
    ),
    Operation::new("tiles/hint_many", &["boards", Columns::FIELDS, FIELDS], many::hint),
    Operation::new("tiles/plan", &[PDDL_FIELDS], plan),
    Operation::new("tiles/check_plan", &["plan", PDDL_FIELDS], check_plan),
    Operation::new("tiles/review", &["board moves phases", FIELDS], review),
    Operation::new("tiles/draw", &["board moves format", FIELDS], draw),
    Operation::new("tiles/scramble", &["distance seed unsolvable", FIELDS], scramble),
    Operation::new(
        "tiles/scrambles",
        &["distance seed unsolvable count unique", FIELDS],
        lists::scrambles,
    ),
    Operation::new("tiles/census", &[FIELDS], census),
    Operation::new("tiles/census_list", &[FIELDS], lists::census_list),
];

/// A problem has its own size and goal.
const PDDL_FIELDS: &str = "problem metric letters optimal time_limit";

fn puzzle(service: &Service, request: &Request) -> Result<(Found<Board>, Options), Error> {
    Options::from_request(service, request)?.puzzle(request, Error::to_string)
}

fn read(service: &Service, request: &Request) -> Reply {
    #[derive(Serialize)]
    struct Fields<'a> {
        #[serde(flatten)]
        board: &'a Board,
        goal: &'a Goal,
        goal_tiles: Vec<Option<u32>>,
    }
    let (found, options) = puzzle(service, request)?;
    let (board, goal) = (&found.board, &options.goal);
    goal.is_met_by(board)?;
    found.record(service, Fields { board, goal, goal_tiles: goal.cells(board.shape())? })
}

fn solve(service: &Service, request: &Request) -> Reply {
    let (found, options) = puzzle(service, request)?;
    let extras =
        Extras { tile_numbers: request.flag("tile_numbers")?, steps: request.flag("steps")? };
    found.record(service, extras.record(&options.solver(service).solve(&found.board)?))
}

fn all(service: &Service, request: &Request) -> Reply {
    let (found, options) = puzzle(service, request)?;
    let limits = [request.get("max_solutions")?, service.is_restricted().then_some(LONGEST_LIST)];
    let most = limits.into_iter().flatten().min();
    found.record(service, options.solver(service).all(&found.board, most)?)
}

fn hint(service: &Service, request: &Request) -> Reply {
    let (found, options) = puzzle(service, request)?;
    found.record(service, options.solver(service).hint(&found.board)?)
}

fn check(service: &Service, request: &Request) -> Reply {
    let (found, options) = puzzle(service, request)?;
    let attempt = attempt(request, &found.board, &options)?.ok_or_else(|| missing("moves"))?;
    let instance = Instance::new(1, found.board.clone());
    found.record(service, Grade::new(&options.solver(service), &options, &instance, attempt, true)?)
}

fn plan(service: &Service, request: &Request) -> Reply {
    let solver = Options::from_request(service, request)?.solver(service);
    service.json(Planned::new(&solver, &problem(request)?)?)
}

fn check_plan(service: &Service, request: &Request) -> Reply {
    let problem = problem(request)?;
    let attempt = Attempt::of_plan(problem.read_plan(text(request, "plan")?)).readable();
    let attempt = attempt.map_err(|error| Error::from(error).in_field("plan"))?;
    let options =
        Options { goal: problem.goal().clone(), ..Options::from_request(service, request)? };
    let instance = Instance::of_problem(problem);
    service.json(Grade::new(&options.solver(service), &options, &instance, attempt, true)?)
}

fn problem(request: &Request) -> Result<PddlProblem, Error> {
    PddlProblem::read(text(request, "problem")?)
        .map_err(|error| Error::from(error).in_field("problem"))
}

fn text<'a>(request: &'a Request, name: &'static str) -> Result<&'a [u8], Error> {
    request.required(name)?.text().ok_or_else(|| Error::bad_value(name, "expected text"))
}

fn review(service: &Service, request: &Request) -> Reply {
    let (found, options) = puzzle(service, request)?;
    let moves = attempt(request, &found.board, &options)?.ok_or_else(|| missing("moves"))?.moves;
    if service.is_restricted() && moves.length(Metric::Single) as usize > LONGEST_LIST {
        return Err(Error::bad_value("moves", format!("a review takes at most {LONGEST_LIST}")));
    }
    let phasing = request.get("phases")?.unwrap_or_default();
    found.record(service, options.solver(service).review(&found.board, &moves, phasing)?)
}

fn draw(service: &Service, request: &Request) -> Reply {
    let (found, options) = puzzle(service, request)?;
    let (board, format) = (&found.board, request.get("format")?.unwrap_or_default());
    let moves = attempt(request, board, &options)?.map(|attempt| attempt.moves);
    let picture = match &moves {
        Some(moves) => Picture::of_moves(board, &options.goal, moves, options.metric, format)?,
        None => Picture::of_board(board, &options.goal, format)?,
    };
    found.record(service, picture.record()?)
}

fn scramble(service: &Service, request: &Request) -> Reply {
    let (options, series) =
        (Options::from_request(service, request)?, Series::from_request(request)?);
    if series.total() > 1 {
        return Err(Error::bad_value("distance", "a range is for tiles/scrambles"));
    }
    let scramble = series.draw(&options.solver(service), options.shape()?)?.next();
    service.json(series.record(&options, &scramble.ok_or(tiles::Error::Stopped)??))
}

fn census(service: &Service, request: &Request) -> Reply {
    let options = Options::from_request(service, request)?;
    service.json(options.solver(service).census(options.shape()?)?)
}

/// The request's `moves`: text, or an array of letters, words or the numbers of the tiles slid.
fn attempt(request: &Request, board: &Board, options: &Options) -> Result<Option<Attempt>, Error> {
    let Some(field) = request.field("moves") else { return Ok(None) };
    let parse = |text: &str| {
        Attempt::of_moves(text, board, options.letters).readable().map_err(Error::from)
    };
    let word = |item: &Value| item.as_str().map_or_else(|| item.to_string(), str::to_owned);
    let moves = match field.array() {
        Some(items) => parse(&items.iter().map(word).collect::<Vec<_>>().join(" "))
            .map_err(Error::without_place),
        None => parse(request.get("moves")?.unwrap_or_default()),
    };
    moves.map(Some).map_err(|error| error.in_field("moves"))
}
