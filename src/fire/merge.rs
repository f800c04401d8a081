//! Interleaves streams of runs in time order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

use crate::schedule::{Direction, Moment};

/// Yields each run's time, the index of its stream, and its details. Ties go in stream order.
pub(crate) struct Merge<I, T> {
    streams: Vec<(I, Option<T>)>,
    heads: BinaryHeap<Reverse<(i64, usize)>>,
    sign: i64,
}

impl<T, I: Iterator<Item = (Moment, T)>> Merge<I, T> {
    pub(crate) fn new(streams: impl Iterator<Item = I>, direction: Direction) -> Self {
        let mut merge =
            Self { streams: Vec::new(), heads: BinaryHeap::new(), sign: direction.sign() };
        for (index, mut stream) in streams.enumerate() {
            let (moment, details) = stream.next().unzip();
            merge.heads.extend(moment.map(|moment| Reverse((moment.0 * merge.sign, index))));
            merge.streams.push((stream, details));
        }
        merge
    }
}

impl<T, I: Iterator<Item = (Moment, T)>> Iterator for Merge<I, T> {
    type Item = (Moment, usize, T);

    fn next(&mut self) -> Option<Self::Item> {
        let mut head = self.heads.peek_mut()?;
        let Reverse((key, index)) = *head;
        let (stream, waiting) = &mut self.streams[index];
        let (moment, details) = stream.next().unzip();
        match moment {
            Some(moment) => *head = Reverse((moment.0 * self.sign, index)),
            None => _ = PeekMut::pop(head),
        }
        Some((Moment(key * self.sign), index, std::mem::replace(waiting, details)?))
    }
}
