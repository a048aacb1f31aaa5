//! The facts of a problem's `:init` and `:goal`, and the objects that they name.

use std::collections::HashMap;

use super::syntax::{Expression, Place, Text};
use crate::ReadError;

const PREDICATES: &str = "(at TILE POSITION), (empty POSITION) and (neighbor POSITION POSITION)";

/// One mention of an object.
pub(super) struct Mention {
    pub(super) name: String,
    pub(super) place: Place,
}

/// A tile, or with `None` the blank, and its position.
pub(super) type Placement = (Option<Mention>, Mention);

/// What one section says.
pub(super) struct Facts {
    pub(super) place: Place,
    pub(super) placements: Vec<Placement>,
    pub(super) neighbours: Vec<[Mention; 2]>,
}

impl Facts {
    /// The `:init` and the `:goal` of the one problem among `forms`.
    pub(super) fn read(text: &Text, forms: &[Expression]) -> Result<[Self; 2], ReadError> {
        let defines = |kind: &str, form: &Expression| {
            let heading = text.form(form).filter(|(head, _)| head == "define");
            let heading = heading.and_then(|(_, items)| text.form(items.first()?));
            heading.is_some_and(|(head, _)| head == kind)
        };
        let mut problems = forms.iter().filter(|form| !defines("domain", form));
        let problem = match (problems.next(), forms.first()) {
            (Some(problem), _) if defines("problem", problem) => problem,
            (Some(other), _) => {
                return Err(text.error(&other.place, "expected (define (problem NAME) ...)"));
            }
            (None, Some(domain)) => {
                return Err(text.error(&domain.place, "this is a domain: give the problem's file"));
            }
            (None, None) => return Err(ReadError::at_line(1, "there is no problem here")),
        };
        if let Some(more) = problems.next() {
            return Err(text.error(&more.place, "more follows the problem, but only one is read"));
        }
        let section = |name: &str| {
            let mut sections = problem.items.iter().flatten().filter_map(|section| {
                text.form(section).filter(|form| form.0 == name).map(|form| (section, form.1))
            });
            let missing = || text.error(&problem.place, format!("this problem has no {name}"));
            let (section, items) = sections.next().ok_or_else(missing)?;
            if let Some((second, _)) = sections.next() {
                return Err(text.error(&second.place, format!("this is a second {name}")));
            }
            let place = section.place.clone();
            let mut facts = Self { place, placements: Vec::new(), neighbours: Vec::new() };
            items.iter().try_for_each(|fact| facts.add(text, fact, name == ":init"))?;
            Ok(facts)
        };
        Ok([section(":init")?, section(":goal")?])
    }

    fn add(&mut self, text: &Text, fact: &Expression, is_initial: bool) -> Result<(), ReadError> {
        let mention = |word: &Expression| {
            text.name(word).map(|name| Mention { name, place: word.place.clone() })
        };
        let (predicate, arguments) = text.form(fact).unwrap_or_default();
        match (predicate.as_str(), arguments) {
            ("and", _) => arguments.iter().try_for_each(|it| self.add(text, it, is_initial))?,
            ("at", [tile, at]) => self.placements.push((Some(mention(tile)?), mention(at)?)),
            ("empty" | "blank" | "clear", [at]) => self.placements.push((None, mention(at)?)),
            ("neighbor" | "neighbour" | "adjacent", [from, to]) if is_initial => {
                self.neighbours.push([mention(from)?, mention(to)?]);
            }
            // Types in a domain that has none, and the cost so far.
            ("tile" | "position", [_]) | ("=", [_, _]) if is_initial => {}
            _ => {
                let message = format!("this is not understood: the facts read are {PREDICATES}");
                return Err(text.error(&fact.place, message));
            }
        }
        Ok(())
    }
}

/// Objects of one type, numbered from 0 in the natural order of their names: `t2` before `t10`.
#[derive(Clone, Debug)]
pub(super) struct Objects {
    pub(super) names: Vec<String>,
    numbers: HashMap<String, usize>,
}

impl Objects {
    pub(super) fn sorted<'a>(mentions: impl Iterator<Item = &'a Mention>) -> Self {
        let mut names: Vec<_> = mentions.map(|mention| mention.name.as_str()).collect();
        names.sort_unstable();
        names.dedup();
        names.sort_by_cached_key(|name| {
            let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
            let key = |run: &[u8]| (run[0].is_ascii_digit().then_some(run.len()), run.to_vec());
            runs.map(key).collect::<Vec<_>>()
        });
        Self::new(names.into_iter().map(String::from).collect())
    }

    /// The objects in the order given.
    pub(super) fn new(names: Vec<String>) -> Self {
        Self { numbers: names.iter().cloned().zip(0..).collect(), names }
    }

    pub(super) fn number(&self, name: &str) -> Option<usize> {
        self.numbers.get(name).copied()
    }
}
