//! Watching and stopping long calls.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

type Watcher = dyn Fn(&Progress) + Send + Sync;
type Condition = dyn Fn() -> bool + Send + Sync;

/// A handle that cancels long calls and watches their progress. Clones share one cancellation.
///
/// ```
/// let control = gridwit::Control::new().on_progress(|progress| eprintln!("{progress:?}"));
/// let handle = control.clone();
/// handle.cancel();
/// assert!(control.is_cancelled());
/// ```
#[derive(Clone, Default)]
pub struct Control {
    cancelled: Arc<AtomicBool>,
    parent: Option<Arc<Control>>,
    watcher: Option<Arc<Watcher>>,
    condition: Option<Arc<Condition>>,
}

impl Control {
    /// A control that nobody watches and nobody has cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Calls `watcher` as work goes on. It may be called from any thread, and should be quick.
    #[must_use]
    pub fn on_progress(mut self, watcher: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        self.watcher = Some(Arc::new(watcher));
        self
    }

    /// Cancels the work once `condition` holds, for a program that has no other thread to do it
    /// from. The work asks very often, from any of its threads, so it must be quick.
    ///
    /// ```
    /// use std::time::{Duration, Instant};
    ///
    /// let end = Instant::now() + Duration::from_millis(1);
    /// let control = gridwit::Control::new().cancel_when(move || Instant::now() > end);
    /// std::thread::sleep(Duration::from_millis(2));
    /// assert!(control.is_cancelled());
    /// ```
    #[must_use]
    pub fn cancel_when(mut self, condition: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.condition = Some(Arc::new(condition));
        self
    }

    /// Asks every call that holds this control to stop. There is no way back.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether this control or a clone of it has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        if self.condition.as_ref().is_some_and(|holds| holds()) {
            self.cancel();
        }
        self.cancelled.load(Ordering::Relaxed)
            || self.parent.as_ref().is_some_and(|parent| parent.is_cancelled())
    }

    /// A control with the same watcher that is cancelled when this one is, or on its own.
    pub(crate) fn child(&self) -> Self {
        let parent = Some(Arc::new(self.clone()));
        Self { parent, watcher: self.watcher.clone(), ..Self::default() }
    }

    /// Tells the watcher, if there is one; `progress` is not evaluated otherwise.
    pub(crate) fn report(&self, progress: impl FnOnce() -> Progress) {
        if let Some(watcher) = &self.watcher {
            watcher(&progress());
        }
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control").field("cancelled", &self.is_cancelled()).finish_non_exhaustive()
    }
}

/// What a long call is doing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Progress {
    /// Work of a known size, such as building a table. It has ended when `done == total`.
    #[non_exhaustive]
    Task {
        /// What is being done, in words for a person.
        name: String,
        /// Units of work finished.
        done: u64,
        /// Units of work in all.
        total: u64,
    },
    /// A search for a solution of a sliding puzzle.
    #[non_exhaustive]
    Search {
        /// No solution is shorter than this.
        lower_bound: u32,
        /// The length of the best solution so far.
        best: Option<u32>,
        /// Positions expanded so far.
        nodes: u64,
        /// Time spent searching so far.
        elapsed: Duration,
    },
    /// Something that a person should know but that changes no answer, such as a damaged table.
    Note(String),
}
