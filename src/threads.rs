//! The threads that share a scan's files, and a long run of jobs.

use std::sync::Once;

use rayon::prelude::*;

/// Enough to repay waking the threads, and few enough to take little memory.
pub(crate) const BATCH: usize = 1_024;

/// Starts them if need be. Most commands need none.
pub(crate) fn start() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        // Each reserves memory of its own, and more than eight gain little.
        let count = std::thread::available_parallelism().map_or(1, usize::from).clamp(2, 8);
        _ = rayon::ThreadPoolBuilder::new().num_threads(count).use_current_thread().build_global();
    });
}

/// What `work` gives for each index below `count`, in order. Only whole batches are shared out.
pub(crate) fn in_batches<T: Send>(
    count: usize,
    work: impl Fn(usize) -> T + Copy + Send + Sync,
) -> impl Iterator<Item = T> {
    let batched = count - count % BATCH;
    let batch = move |first: usize| {
        start();
        (first..first + BATCH).into_par_iter().map(work).collect::<Vec<_>>()
    };
    (0..batched).step_by(BATCH).flat_map(batch).chain((batched..count).map(work))
}
