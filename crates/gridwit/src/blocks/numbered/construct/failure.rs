//! How a construction can fail.

use super::super::slider::Slider;
use crate::blocks::Limit;
use crate::blocks::job::Job;
use crate::runtime::memory::has_room_for;

/// A solution of so many steps is finished whatever the limits: it takes milliseconds.
const ALWAYS_FINISHED: usize = 1 << 20;

/// What a step takes by the time it is a move of the answer.
const BYTES_A_STEP: u64 = 48;

/// Why no solution was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    /// A huge solution was cancelled, or would not fit.
    Stopped(Limit),
    /// The tiles cannot reach their homes.
    Stuck,
}

/// Fails if a solution that has grown huge is cancelled, or would not fit in memory.
pub(super) fn check(slider: &Slider, job: &Job) -> Result<(), Failure> {
    let bytes = slider.steps.len() as u64 * BYTES_A_STEP;
    match slider.steps.len() {
        ..ALWAYS_FINISHED => Ok(()),
        _ if job.budget.control.is_cancelled() => Err(Failure::Stopped(Limit::Cancelled)),
        _ if bytes > job.memory || !has_room_for(bytes) => Err(Failure::Stopped(Limit::Memory)),
        _ => Ok(()),
    }
}
