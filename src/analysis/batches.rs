//! Shares a long run of jobs between two threads, and keeps their order.

/// Enough to repay starting a thread, and few enough to take little memory.
pub(crate) const BATCH: usize = 1_024;

/// What `work` gives for each index below `count`. A second thread does half of each whole batch.
pub(crate) fn in_batches<T: Send>(
    count: usize,
    work: impl Fn(usize) -> T + Copy + Send,
) -> impl Iterator<Item = T> {
    let batched = count - count % BATCH;
    let half = move |first: usize| (first..first + BATCH / 2).map(work).collect::<Vec<_>>();
    let batch = move |first: usize| {
        std::thread::scope(|scope| {
            let later = scope.spawn(move || half(first + BATCH / 2));
            [half(first), later.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))]
        })
    };
    (0..batched).step_by(BATCH).flat_map(batch).flatten().chain((batched..count).map(work))
}
