//! Many boards at once, on every thread, with results in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::Duration;

use super::{Budget, Instant, lock};
use crate::control::Control;

/// A thread takes about this much work at a time: locks cost nothing, and results stay prompt.
const CHUNK_TIME: Duration = Duration::from_micros(300);
const LARGEST_CHUNK: usize = 512;
/// Threads wait rather than hold more results than this behind a slow board.
const MOST_HELD: usize = 16_384;

/// Does `work` on each item and hands the results to `emit`. `solver` makes what `work` is given.
pub(crate) fn run<I: Iterator + Send, S: Sync, R: Send>(
    items: I,
    budget: &Budget,
    solver: impl FnOnce(Arc<Scheduler>, Control) -> S,
    work: impl Fn(&S, I::Item) -> R + Sync,
    emit: impl FnMut(R) -> ControlFlow<()> + Send,
) {
    let scheduler = Arc::new(Scheduler::default());
    // Once nobody wants the results, the searches under way must stop too.
    let control = budget.control.child();
    let solver = solver(scheduler.clone(), control.clone());
    let source = Mutex::new((items.fuse(), 0));
    let sink = Mutex::new(Sink { emit, next: 0, held: BTreeMap::new(), count: 0, open: true });
    let room = Condvar::new();
    budget.on_each_thread(|_| {
        let _alarm = OnPanic(|| {
            control.cancel();
            lock(&sink).open = false;
            room.notify_all();
        });
        let mut size = 1;
        while !control.is_cancelled() {
            let Some((ticket, chunk)) = take_chunk(&mut lock(&source), size) else { break };
            let (start, taken) = (Instant::now(), chunk.len());
            scheduler.under_way.fetch_add(1, Ordering::Relaxed);
            let results = chunk.into_iter().map(|item| work(&solver, item)).collect();
            scheduler.under_way.fetch_sub(1, Ordering::Relaxed);
            let quick = start.elapsed() < CHUNK_TIME;
            size = if quick { (taken * 2).min(LARGEST_CHUNK) } else { taken.div_ceil(4) };

            let mut sink = lock(&sink);
            sink.accept(ticket, results);
            if !sink.open {
                control.cancel();
            }
            room.notify_all();
            drop(room.wait_while(sink, |sink| sink.open && sink.count > MOST_HELD));
        }
    });
}

/// The next chunk's number and items: one item, and more if they are promised.
fn take_chunk<I: Iterator>(source: &mut (I, u64), size: usize) -> Option<(u64, Vec<I::Item>)> {
    let (items, chunks) = source;
    let mut chunk = vec![items.next()?];
    let ready = items.size_hint().0;
    chunk.extend(items.take(ready.min(size - 1)));
    *chunks += 1;
    Some((*chunks - 1, chunk))
}

/// Puts finished chunks back in order.
struct Sink<R, F> {
    emit: F,
    next: u64,
    held: BTreeMap<u64, Vec<R>>,
    /// The results in `held`.
    count: usize,
    open: bool,
}

impl<R, F: FnMut(R) -> ControlFlow<()>> Sink<R, F> {
    fn accept(&mut self, ticket: u64, results: Vec<R>) {
        self.count += results.len();
        self.held.insert(ticket, results);
        while self.open
            && let Some(results) = self.held.remove(&self.next)
        {
            self.next += 1;
            self.count -= results.len();
            self.open = results.into_iter().try_for_each(&mut self.emit).is_continue();
        }
    }
}

/// Runs if a caller's closure panics, so that the other threads do not wait for its results.
struct OnPanic<F: Fn()>(F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            (self.0)();
        }
    }
}

/// What the threads of one batch know of each other.
#[derive(Debug, Default)]
pub(crate) struct Scheduler {
    under_way: AtomicUsize,
    turn: Mutex<()>,
}

impl Scheduler {
    /// The boards that are being searched right now.
    pub(crate) fn boards_under_way(&self) -> &AtomicUsize {
        &self.under_way
    }

    /// Waits until no other large board is under way. A board that waits needs no threads.
    pub(crate) fn take_turn(&self) -> MutexGuard<'_, ()> {
        self.under_way.fetch_sub(1, Ordering::Relaxed);
        let turn = lock(&self.turn);
        self.under_way.fetch_add(1, Ordering::Relaxed);
        turn
    }
}
