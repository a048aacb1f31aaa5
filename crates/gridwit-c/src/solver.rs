//! The solver handle, and the options that make one.

use std::path::{self, PathBuf};
use std::time::Duration;

use gridwit::Control;
use gridwit::tiles::{Board, Goal, Tables};
use gridwit_service::tiles::Options;
use gridwit_service::{Error, Field, Request, Service};
use serde_json::{Map, Value};

use crate::boundary::input_error;
use crate::hint::Hint;
use crate::routes::Routes;

const OPTIONS: [&str; 4] = ["threads", "memory", "folder", "in_memory"];

/// Options, and the tables that its calls share.
pub struct Solver {
    service: Service,
    routes: Routes,
}

// C shares a solver between threads, where the compiler cannot see it.
const _: fn(&Solver) -> &(dyn Send + Sync) = |solver| solver;

impl Solver {
    pub(crate) fn new(options: &str) -> Result<Self, Error> {
        let options: Map<String, Value> = serde_json::from_str(options)
            .map_err(|error| input_error(format!("in the options' JSON: {error}")))?;
        if let Some(name) = options.keys().find(|name| !OPTIONS.contains(&name.as_str())) {
            let known = OPTIONS.join(", ");
            return Err(input_error(format!("unknown option `{name}`; a solver takes {known}")));
        }
        let service = Service::new().tables(tables(&options)?);
        let fields = options.into_iter().map(|(name, value)| (name, Field::Json(value)));
        Ok(Self {
            service: service.for_request(&Request::from_iter(fields))?,
            routes: Routes::default(),
        })
    }

    pub(crate) fn service(&self, control: Control) -> Service {
        self.service.clone().control(control)
    }

    pub(crate) fn hint(
        &self,
        board: &Board,
        goal: Goal,
        limit: Duration,
        control: Control,
    ) -> Result<Hint, Error> {
        let options = Options { goal, time_limit: Some(limit), ..Options::default() };
        let search = options.solver(&self.service(control));
        Ok(self.routes.best(board, &options.goal, &search)?.map_or_else(Hint::default, Hint::from))
    }
}

/// Always a store of the solver's own: the default one lasts as long as the process.
fn tables(options: &Map<String, Value>) -> Result<Tables, Error> {
    let option = |name| options.get(name).cloned().unwrap_or_default();
    let bad = |name, cause: &dyn std::fmt::Display| input_error(format!("{name}: {cause}"));
    let folder: Option<PathBuf> =
        serde_json::from_value(option("folder")).map_err(|error| bad("folder", &error))?;
    let in_memory: Option<bool> =
        serde_json::from_value(option("in_memory")).map_err(|error| bad("in_memory", &error))?;
    let folder = match (folder, in_memory.unwrap_or(false)) {
        (Some(_), true) => return Err(input_error("give `folder` or `in_memory`, not both")),
        (None, true) => None,
        // The program may change its directory later.
        (Some(folder), false) => {
            Some(path::absolute(folder).map_err(|error| bad("folder", &error))?)
        }
        (None, false) => Tables::default().folder().map(PathBuf::from),
    };
    Ok(folder.map_or_else(Tables::in_memory, Tables::in_folder))
}
