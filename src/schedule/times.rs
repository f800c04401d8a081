//! The times of day at which a calendar matches.

use super::{Bits, Direction, Field};

/// Every combination of these hours, minutes and seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Times {
    pub hours: Bits,
    pub minutes: Bits,
    pub seconds: Bits,
}

impl Times {
    pub(crate) const ALL: Self = Self {
        hours: Field::Hour.all(),
        minutes: Field::Minute.all(),
        seconds: Field::Second.all(),
    };

    /// Patterns that between them have each of these seconds of the day once. They must be in order.
    pub(crate) fn cover(seconds: &[u32]) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for of_hour in seconds.chunk_by(|one, next| one / 3_600 == next / 3_600) {
            let (hours, mut in_hour) = (Bits::one(of_hour[0] / 3_600), Vec::<Self>::new());
            for of_minute in of_hour.chunk_by(|one, next| one / 60 == next / 60) {
                let (minutes, seconds) = (
                    Bits::one(of_minute[0] / 60 % 60),
                    of_minute.iter().map(|second| second % 60).collect(),
                );
                match in_hour.iter_mut().find(|known| known.seconds == seconds) {
                    Some(known) => known.minutes |= minutes,
                    None => in_hour.push(Self { hours, minutes, seconds }),
                }
            }
            for times in in_hour {
                match all
                    .iter_mut()
                    .find(|known| (known.minutes, known.seconds) == (times.minutes, times.seconds))
                {
                    Some(known) => known.hours |= hours,
                    None => all.push(times),
                }
            }
        }
        all
    }

    /// The patterns for a run every `step` seconds, if that fits a day. `phase` is any one of the runs.
    pub(crate) fn evenly_spaced(step: u32, phase: u32) -> Option<Vec<Self>> {
        86_400_u32.is_multiple_of(step).then(|| {
            Self::cover(&(phase % step..86_400).step_by(step as usize).collect::<Vec<_>>())
        })
    }

    pub(crate) const fn at(hour: u32, minute: u32, second: u32) -> Self {
        Self { hours: Bits::one(hour), minutes: Bits::one(minute), seconds: Bits::one(second) }
    }

    pub(crate) const fn join(hour: u32, minute: u32, second: u32) -> u32 {
        hour * 3_600 + minute * 60 + second
    }

    pub(crate) const fn split(second_of_day: u32) -> (u32, u32, u32) {
        (second_of_day / 3_600, second_of_day / 60 % 60, second_of_day % 60)
    }

    pub(crate) const fn len(&self) -> u32 {
        self.hours.len() * self.minutes.len() * self.seconds.len()
    }

    pub(crate) const fn is_empty(&self) -> bool {
        self.hours.is_empty() || self.minutes.is_empty() || self.seconds.is_empty()
    }

    pub(crate) const fn contains(&self, second_of_day: u32) -> bool {
        let (hour, minute, second) = Self::split(second_of_day);
        self.hours.contains(hour) && self.minutes.contains(minute) && self.seconds.contains(second)
    }

    /// Each time as a second of the day, in order.
    pub(crate) fn iter(self) -> impl Iterator<Item = u32> {
        self.hours.iter().flat_map(move |hour| {
            self.minutes.iter().flat_map(move |minute| {
                self.seconds.iter().map(move |second| Self::join(hour, minute, second))
            })
        })
    }

    /// How many times lie before `second_of_day`, which may be the end of the day.
    pub(crate) fn count_before(&self, second_of_day: u32) -> u32 {
        let (hour, minute, second) = Self::split(second_of_day);
        let below = |set: Bits, value| (set - Bits::range(value, 63)).len();
        let in_minute = if self.minutes.contains(minute) { below(self.seconds, second) } else { 0 };
        let in_hour = below(self.minutes, minute) * self.seconds.len() + in_minute;
        below(self.hours, hour) * self.minutes.len() * self.seconds.len()
            + if self.hours.contains(hour) { in_hour } else { 0 }
    }

    /// The time met first when walking through a day in `direction`. There must be one.
    pub(crate) fn edge(&self, direction: Direction) -> u32 {
        let edge = |set: Bits| set.edge(direction);
        Self::join(edge(self.hours), edge(self.minutes), edge(self.seconds))
    }

    /// The nearest time of the same day in `direction`, `from` included. There must be times.
    pub(crate) fn seek(&self, from: u32, direction: Direction) -> Option<u32> {
        let (hour, minute, second) = Self::split(from);
        if self.hours.contains(hour) {
            if self.minutes.contains(minute)
                && let Some(second) = self.seconds.seek(second, direction)
            {
                return Some(Self::join(hour, minute, second));
            }
            if let Some(minute) = self.minutes.beyond(minute, direction) {
                return Some(Self::join(hour, minute, self.seconds.edge(direction)));
            }
        }
        let hour = self.hours.beyond(hour, direction)?;
        Some(Self::join(hour, self.minutes.edge(direction), self.seconds.edge(direction)))
    }
}
