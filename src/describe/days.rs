//! The part of a sentence that gives the days, months and years.

use super::sets::{pieces, push_every_nth, push_from_to, push_pieces};
use super::times::Shape;
use crate::schedule::{Bits, Calendar, Dates, DayRule, Days, Field, Month, Weekdays, Years};
use crate::text::english::{self, push_list, push_number, push_ordinal};

const FEBRUARY: Bits = Bits::one(2);

pub(crate) fn push_days(out: &mut String, calendar: &Calendar, shape: Shape) {
    let Calendar { days, months, .. } = calendar.simplified();
    let months = Months { set: months, is_every_year: calendar.years == Years::All };
    let lead = shape.lead();
    let Days { dates, weekdays, rule } = &days;
    if days == Days::ALL {
        if !shape.is_all_day() || !months.is_all() {
            out.extend([if shape.is_all_day() { ", " } else { lead }, "every day"]);
        }
        return months.push_during(out, " ");
    }
    if dates.is_all() {
        return push_weekday_clause(out, weekdays, months, shape, lead);
    }
    push_date_clause(out, dates, months, lead);
    if *rule == DayRule::Either {
        out.push_str(if weekdays.every.is_empty() {
            ", and also on "
        } else {
            ", and also every "
        });
        out.push_str(if weekday_run(weekdays.every).is_some() { "day from " } else { "" });
        push_weekdays(out, weekdays, " and ");
        out.push_str(match months.set.len() {
            12 => "",
            1 => " in that month",
            _ => " in those months",
        });
    } else if !weekdays.is_all() {
        out.push_str(", but only when that day ");
        out.push_str(match weekday_run(weekdays.every) {
            Some(_) => "falls from ",
            None if weekdays.every.is_empty() => "is ",
            None => "is a ",
        });
        push_weekdays(out, weekdays, " or ");
    }
}

fn push_weekday_clause(
    out: &mut String,
    weekdays: &Weekdays,
    months: Months,
    shape: Shape,
    lead: &str,
) {
    let every = weekdays.every;
    if weekday_run(every).is_some() {
        out.push_str(", ");
        push_weekday_names(out, every, " and ", "");
    } else if shape != Shape::Listed && !every.is_empty() {
        out.extend([lead, "on "]);
        push_weekday_names(out, every, " and ", "s");
    } else if !every.is_empty() {
        out.push_str(" every ");
        push_weekday_names(out, every, " and ", "");
    }
    if !every.is_empty() {
        months.push_during(out, if weekday_run(every).is_some() { ", " } else { " " });
    }
    if weekdays.is_plain() {
        return;
    }
    out.extend([if every.is_empty() { lead } else { ", and " }, "on "]);
    push_placed_weekdays(out, weekdays, " and ");
    let fifths = weekdays.placed().filter(|&(week, _)| week == 5).count();
    months.push_owner(out, fifths > 0, fifths == weekdays.placed().count());
}

fn push_date_clause(out: &mut String, dates: &Dates, months: Months, lead: &str) {
    match dates.from_end.only().filter(|&offset| offset > 1 && dates.len() == 1) {
        Some(offset) => out.extend([", ", &english::count(offset, "day"), " before the last day"]),
        None => {
            out.extend([lead, "on "]);
            push_dates(out, dates);
        }
    }
    let shortest =
        months.set.iter().map(|month| Month::length_of(month, false)).min().unwrap_or(31);
    let from_start = dates.fixed | dates.nearest;
    let from_end = dates.from_end | dates.nearest_from_end;
    let names_no_date = dates.is_plain() && parity(dates.fixed).is_some();
    let some_missing =
        !names_no_date && from_start.last() > shortest || from_end.last() >= shortest;
    let is_one_or_leap = dates.len() == 1 || months.set == FEBRUARY;
    let all_missing = some_missing && is_one_or_leap && dates.in_month(shortest, 0).is_empty();
    months.push_owner(out, some_missing, all_missing);
}

/// `the 1st, the last day and the weekday nearest the 15th`.
pub(crate) fn push_dates(out: &mut String, dates: &Dates) {
    if dates.is_plain() {
        return push_fixed_dates(out, dates.fixed);
    }
    let counted_back = |offset: u32| match offset {
        0 => "the last".to_owned(),
        1 => "the second-to-last".to_owned(),
        _ => format!("the {}-to-last", english::ordinal(offset + 1)),
    };
    let fixed = pieces(dates.fixed, 4).map(|(first, last)| match english::ordinal(first) {
        first_name if last > first => format!("the {first_name} to {}", english::ordinal(last)),
        only => format!("the {only}"),
    });
    let mut items: Vec<_> = fixed.collect();
    let nearest = |date| format!("the weekday nearest the {}", english::ordinal(date));
    items.extend(dates.nearest.iter().map(nearest));
    let offsets = dates.from_end;
    if offsets.len() > 1 && offsets == Bits::range(0, offsets.last()) {
        items.push(format!("the last {} days", offsets.len()));
    } else {
        let latest_last = offsets.iter().collect::<Vec<_>>().into_iter().rev();
        items.extend(latest_last.map(|offset| counted_back(offset) + " day"));
    }
    items.extend(dates.nearest_from_end.iter().map(|offset| match offset {
        0 => "the last weekday".to_owned(),
        _ => format!("the weekday nearest {} day", counted_back(offset)),
    }));
    push_list(out, items, " and ", |out, item| out.push_str(&item));
}

fn push_fixed_dates(out: &mut String, dates: Bits) {
    out.push_str("the ");
    match parity(dates) {
        Some(parity) => out.extend([parity, "-numbered days"]),
        None => push_pieces(out, dates, push_ordinal),
    }
}

fn parity(dates: Bits) -> Option<&'static str> {
    let kinds = [(Bits::stepped(1, 31, 2), "odd"), (Bits::stepped(2, 31, 2), "even")];
    kinds.into_iter().find(|(all, _)| *all == dates).map(|(_, parity)| parity)
}

/// `Monday, Wednesday and the last Friday`.
pub(crate) fn push_weekdays(out: &mut String, weekdays: &Weekdays, last: &str) {
    push_weekday_names(out, weekdays.every, last, "");
    if !weekdays.is_plain() {
        out.push_str(if weekdays.every.is_empty() { "" } else { last });
        push_placed_weekdays(out, weekdays, last);
    }
}

fn push_weekday_names(out: &mut String, weekdays: Bits, last: &str, ending: &str) {
    match weekday_run(weekdays) {
        Some((first, end)) => out.extend([english::weekday(first), " to ", english::weekday(end)]),
        None => {
            let from_monday = (1..=7).filter(|day| weekdays.contains(day % 7));
            push_list(out, from_monday, last, |out, day| {
                out.extend([english::weekday(day), ending])
            });
        }
    }
}

/// `the first and third Monday and the last Friday`.
fn push_placed_weekdays(out: &mut String, weekdays: &Weekdays, last: &str) {
    const WEEKS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "last"];
    let days: Bits = weekdays.placed().map(|(_, day)| day).collect();
    push_list(out, (1..=7).filter(|day| days.contains(day % 7)), last, |out, day| {
        let weeks = weekdays.placed().filter(|&(_, placed)| placed == day % 7);
        out.push_str("the ");
        push_list(out, weeks, last, |out, (week, _)| out.push_str(WEEKS[week as usize - 1]));
        out.extend([" ", english::weekday(day)]);
    });
}

fn weekday_run(weekdays: Bits) -> Option<(u32, u32)> {
    cyclic_run(weekdays, Field::Weekday)
}

/// The ends of a set that is one run of three or more, perhaps over the end of the field.
fn cyclic_run(set: Bits, field: Field) -> Option<(u32, u32)> {
    let (low, high) = field.bounds();
    let mut runs = set.runs();
    let run = match (runs.next()?, runs.next(), runs.next()) {
        (only, None, _) => only,
        ((first, end), Some((start, last)), None) if (first, last) == (low, high) => (start, end),
        _ => return None,
    };
    (set.len() >= 3).then_some(run)
}

#[derive(Clone, Copy)]
pub(crate) struct Months {
    pub set: Bits,
    /// Beside a year, "November to February" and "in leap years" would mislead.
    pub is_every_year: bool,
}

impl Months {
    fn is_all(self) -> bool {
        self.set == Field::Month.all()
    }

    fn run(self) -> Option<(u32, u32)> {
        let run = cyclic_run(self.set, Field::Month);
        run.filter(|(first, last)| first < last || self.is_every_year && self.set.len() < 10)
    }

    /// `January to March`, `January and July`, `every month except August`.
    pub(crate) fn push_names(self, out: &mut String) {
        let name = |out: &mut String, month| out.push_str(english::month(month));
        if let Some((first, last)) = self.run() {
            out.extend([english::month(first), " to ", english::month(last)]);
        } else if self.set.len() >= 10 {
            out.push_str("every month except ");
            push_list(out, (Field::Month.all() - self.set).iter(), " and ", name);
        } else {
            push_pieces(out, self.set, name);
        }
    }

    /// ` in January`, or nothing for all months.
    fn push_during(self, out: &mut String, lead: &str) {
        if !self.is_all() {
            out.extend([lead, if self.run().is_some() { "from " } else { "in " }]);
            self.push_names(out);
        }
    }

    /// ` of every month`, worded so as not to promise days that a short month lacks.
    fn push_owner(self, out: &mut String, some_missing: bool, all_missing: bool) {
        if self.is_all() {
            return out.push_str(match (some_missing, all_missing) {
                (_, true) => " of every month that has one",
                (true, _) => " of the month",
                _ => " of every month",
            });
        }
        out.push_str(if self.run().is_some() { " of every month from " } else { " of " });
        self.push_names(out);
        if all_missing && self.set == FEBRUARY && self.is_every_year {
            out.push_str(", in leap years");
        } else if some_missing {
            out.push_str(" (where there is one)");
        }
    }
}

pub(crate) fn push_years(out: &mut String, years: &Years) {
    if *years != Years::All {
        let is_one_run = matches!(years.runs()[..], [(first, last)] if last > first + 1);
        out.push_str(if is_one_run { ", from " } else { ", in " });
        push_year_values(out, years);
    }
}

/// `2028`, `2028 to 2030`, `every 4th year from 2028 to 2060`.
pub(crate) fn push_year_values(out: &mut String, years: &Years) {
    if let Some((first, last, step)) = years.progression() {
        push_every_nth(out, step, "year");
        return push_from_to(out, (first, last), push_number);
    }
    let split_pairs = |(first, last): (u32, u32)| {
        if last == first + 1 { vec![(first, first), (last, last)] } else { vec![(first, last)] }
    };
    push_list(
        out,
        years.runs().into_iter().flat_map(split_pairs),
        " and ",
        |out, (first, last)| {
            push_number(out, first);
            if last > first {
                out.push_str(" to ");
                push_number(out, last);
            }
        },
    );
}
