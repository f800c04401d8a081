//! `.cron.js` files that share a folder and a base name, and so are one job.

use std::collections::HashMap;

use crate::dialect::{CRON_JS, ParseContext};

/// What one such file has to do with the others.
pub(crate) struct Namesakes {
    pub others: usize,
    pub first_other: String,
    /// The first other that fires with it, and at which second of the day, unless both are intervals.
    pub clash: Option<(String, Option<u32>)>,
}

impl Namesakes {
    /// One for each name, if there are several.
    pub(crate) fn among(names: &[&str]) -> Vec<Self> {
        let slots_of = |name: &&str| -> Vec<Option<u32>> {
            let spec = CRON_JS.parse(name, &ParseContext::default());
            let calendar = spec.lines.first().and_then(|line| line.schedule.calendar());
            calendar.map_or(vec![None], |calendar| calendar.times.iter().map(Some).collect())
        };
        let slots: Vec<_> = names.iter().map(slots_of).collect();
        let mut owners: HashMap<Option<u32>, Vec<usize>> = HashMap::new();
        for (index, own) in slots.iter().enumerate() {
            own.iter().for_each(|&slot| owners.entry(slot).or_default().push(index));
        }
        let of_file = |(index, own): (usize, &Vec<Option<u32>>)| {
            let rival = |slot| Some((*owners[slot].iter().find(|owner| **owner != index)?, *slot));
            Some(Self {
                others: names.len() - 1,
                first_other: (*names.get(usize::from(index == 0))?).into(),
                clash: own
                    .iter()
                    .filter_map(rival)
                    .min()
                    .map(|(other, slot)| (names[other].into(), slot)),
            })
        };
        slots.iter().enumerate().filter_map(of_file).collect()
    }
}
