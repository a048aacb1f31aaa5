//! The progress of an operation, as a front that reports now and then tells it.

use gridwit::Progress;
use serde::Serialize;

/// What an operation has reported so far. A field is null until there is something to say.
#[derive(Clone, Default, Serialize)]
pub struct LatestProgress {
    best: Option<u32>,
    lower_bound: Option<u32>,
    nodes: Option<u64>,
    task: Option<Task>,
    note: Option<String>,
}

/// Work of a known size that is under way, such as building a table.
#[derive(Clone, Serialize)]
struct Task {
    name: String,
    done: u64,
    total: u64,
}

impl LatestProgress {
    /// Takes in one more report.
    pub fn update(&mut self, progress: &Progress) {
        match *progress {
            Progress::Search { lower_bound, best, nodes, .. } => {
                (self.best, self.lower_bound, self.nodes) = (best, Some(lower_bound), Some(nodes));
                self.task = None;
            }
            Progress::Task { ref name, done, total, .. } => {
                self.task = (done < total).then(|| Task { name: name.clone(), done, total });
            }
            Progress::Note(ref note) => self.note = Some(note.clone()),
            _ => {}
        }
    }
}
