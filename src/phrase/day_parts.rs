//! Reads the parts that say on which days, and in which months and years.

use super::cursor::Cursor;
use super::part::{Part, Unit};
use super::vocabulary::Kind;
use crate::schedule::{Bits, Dates, Field, Weekdays, Years};
use crate::text::english::weekday as weekday_name;

const WORKING_WEEK: Bits = Bits::range(1, 5);
const WEEKEND: Bits = Bits(1 | 1 << 6);

/// The values from `first` on to `last`, perhaps round the end of the field.
fn around((first, last): (u32, u32), field: Field) -> Bits {
    let (low, high) = field.bounds();
    if first <= last {
        Bits::range(first, last)
    } else {
        Bits::range(first, high) | Bits::range(low, last)
    }
}

fn weekday(cursor: &mut Cursor) -> Option<u32> {
    cursor.take(|kind| if let Kind::Weekday(day, _) = kind { Some(day) } else { None })
}

fn week(cursor: &mut Cursor) -> Option<u32> {
    cursor.eat(&["the"]);
    if cursor.eat(&["last"]) {
        Some(Weekdays::LAST_WEEK)
    } else {
        cursor.ordinal().filter(|week| (1..=5).contains(week))
    }
}

/// `Monday to Friday`, `weekends`, `the first and third Monday`.
pub(super) fn weekdays(cursor: &mut Cursor) -> Option<Part> {
    if let Some(doubt) = cursor.attempt(alternate_or_placed) {
        return Some(doubt);
    } else if let Some((weeks_back, day)) = cursor.attempt(|cursor| {
        from_end(cursor).filter(|back| (1..=3).contains(back)).zip(weekday(cursor))
    }) {
        let dates =
            Dates { from_end: Bits::range(7 * weeks_back, 7 * weeks_back + 6), ..Dates::default() };
        return Some(Part::WeekdayOnDates(Weekdays::every(Bits::one(day)), dates));
    }
    let item = |cursor: &mut Cursor| {
        cursor.attempt(placed).or_else(|| {
            cursor.eat(&["a"]);
            let mut days = Bits::EMPTY;
            while let Some(more) = cursor.range_or_one(weekday) {
                days |= around(more, Field::Weekday);
            }
            let named = || {
                [("weekday", WORKING_WEEK), ("weekend", WEEKEND)]
                    .into_iter()
                    .find(|(word, _)| cursor.eat(&[word]))
                    .map(|(_, days)| days)
            };
            Some(days).filter(|days| !days.is_empty()).or_else(named).map(Weekdays::every)
        })
    };
    Some(Part::Weekdays(cursor.list(item)?.into_iter().fold(Weekdays::default(), Weekdays::or)))
}

/// `first and third Monday`, and `second Tuesday and Thursday`.
fn placed(cursor: &mut Cursor) -> Option<Weekdays> {
    let weeks = cursor.list(week)?;
    let days: Bits = cursor.list(weekday)?.into_iter().collect();
    Some(weeks.into_iter().fold(Weekdays::default(), |all, week| all.with_week(week, days)))
}

/// `every second Tuesday`, with no month after it.
fn alternate_or_placed(cursor: &mut Cursor) -> Option<Part> {
    let is_after_every = cursor.follows(&["every"]);
    let (count, day) = (
        cursor.ordinal().filter(|count| is_after_every && *count > 1)?,
        weekday_name(weekday(cursor)?),
    );
    let has_month = cursor.tokens.iter().any(|token| {
        matches!(
            token.kind,
            Kind::Month(_) | Kind::Unit(Unit::Month | Unit::Quarter) | Kind::Adverb(Unit::Month)
        )
    });
    let ordinal = crate::text::english::ordinal(count);
    let advice =
        format!("write `every {count} weeks on {day}`, or `the {ordinal} {day} of the month`");
    (!has_month && !cursor.is_prose).then(|| {
        Part::unclear(
            format!("this can mean one {day} in {count}, or the {ordinal} of each month"),
            advice,
        )
    })
}

/// `last`, `second-to-last`, `penultimate`, as a count of those that come after it.
fn from_end(cursor: &mut Cursor) -> Option<u32> {
    cursor.attempt(|cursor| {
        if cursor.eat(&["penultimate"]) {
            return Some(1);
        }
        let place = cursor.ordinal();
        if place.is_some() {
            cursor.eat(&["to"]);
        }
        cursor.need(&["last"]).and(place.unwrap_or(1).checked_sub(1)).filter(|back| *back <= 30)
    })
}

/// `the 1st and 15th`, `days 1-7`, `the last working day`, `the weekday nearest the 15th`.
pub(super) fn dates(cursor: &mut Cursor) -> Option<Part> {
    if let Some(working_days) = cursor.attempt(working_days) {
        return Some(working_days);
    }
    if cursor
        .attempt(|cursor| cursor.need_unit(Unit::Month).and_then(|()| cursor.need(&["ending"])))
        .is_some()
    {
        return Some(Part::Dates(Dates { from_end: Bits::one(0), ..Dates::default() }));
    }
    let is_named = days_before_end(&mut { *cursor }).is_none() && cursor.eat_unit(Unit::Day);
    if is_named {
        cursor.attempt(|cursor| {
            cursor
                .need(&["of"])
                .and_then(|()| (cursor.eat(&["the"]), cursor.need_unit(Unit::Month)).1)
        });
    }
    let may_be_bare = is_named || matches!(cursor.behind(1), Some(Kind::Month(_)));
    let is_all_bare = matches!(cursor.peek(), Some(Kind::Number(..)));
    let items = cursor.list(|cursor| date_item(cursor, may_be_bare || is_all_bare))?;
    let is_before_month = matches!(cursor.peek(), Some(Kind::Month(_) | Kind::Word("of")));
    let dates = items.into_iter().fold(Dates::default(), Dates::or);
    (may_be_bare || !is_all_bare || is_before_month || !dates.is_plain())
        .then_some(Part::Dates(dates))
}

/// `the first and last working day`. In `the 1st and the last weekday`, the 1st is a date.
fn working_days(cursor: &mut Cursor) -> Option<Part> {
    cursor.eat(&["the"]);
    let (start, is_in_digits) = (cursor.at, matches!(cursor.peek(), Some(Kind::Ordinal(_, true))));
    let places = cursor.list(|cursor| {
        (cursor.eat(&["the"]), from_end(cursor).map(Err).or_else(|| cursor.ordinal().map(Ok))).1
    })?;
    cursor.need(&["weekday"])?;
    if is_in_digits
        && cursor.tokens[start..cursor.at].iter().any(|token| token.kind == Kind::Word("the"))
        || cursor.is_at(&["nearest"])
    {
        return None;
    }
    let mut dates = Dates::default();
    for place in places {
        match place {
            Ok(1) => dates.nearest = Bits::one(1),
            Err(0) => dates.nearest_from_end = Bits::one(0),
            _ => {
                return Some(Part::unclear(
                    "no scheduler counts working days but the first and the last",
                    "name a date or a weekday",
                ));
            }
        }
    }
    Some(Part::Dates(dates))
}

fn date_item(cursor: &mut Cursor, may_be_bare: bool) -> Option<Dates> {
    cursor.eat(&["the"]);
    let counted_back = |from_end| Dates { from_end, ..Dates::default() };
    if cursor.eat_all(&["weekday", "nearest"]) || cursor.eat_all(&["nearest", "weekday"]) {
        _ = (cursor.eat(&["to"]), cursor.eat(&["the"]));
        let Dates { fixed, from_end, .. } = single_date(cursor, false)?;
        return Some(Dates { nearest: fixed, nearest_from_end: from_end, ..Dates::default() });
    } else if cursor.eat_all(&["last", "weekday"]) {
        return Some(Dates { nearest_from_end: Bits::one(0), ..Dates::default() });
    } else if cursor.is_at(&["odd", "even"]) {
        let first = if cursor.eat(&["odd"]) { 1 } else { cursor.need(&["even"]).map(|()| 2)? };
        cursor.eat(&["numbered"]);
        return cursor.need_unit(Unit::Day).map(|()| Dates::fixed(Bits::stepped(first, 31, 2)));
    } else if let Some(back) = cursor.attempt(days_before_end) {
        return Some(counted_back(Bits::one(back)));
    }
    let several = |cursor: &mut Cursor| {
        cursor.number().filter(|count| (1..=31).contains(count)).zip(cursor.need_unit(Unit::Day))
    };
    if let Some((count, ())) =
        cursor.attempt(|cursor| cursor.need(&["last"]).and_then(|()| several(cursor)))
    {
        return Some(counted_back(Bits::range(0, count - 1)));
    } else if let Some((count, ())) = cursor.attempt(|cursor| {
        cursor.ordinal().filter(|place| *place == 1).and_then(|_| several(cursor))
    }) {
        return Some(Dates::fixed(Bits::range(1, count)));
    } else if let Some(only) = cursor.attempt(|cursor| {
        single_date(cursor, may_be_bare)
            .filter(|date| !date.is_plain() || !cursor.is_at(&["to", "-", "until"]))
    }) {
        return Some(only);
    }
    let (first, last) =
        cursor.range(|cursor| (cursor.eat(&["the"]), single_date(cursor, may_be_bare)).1)?;
    let last = if last == counted_back(Bits::one(0)) { 31 } else { last.fixed.only()? };
    Some(Dates::fixed(around((first.fixed.only()?, last), Field::Date)))
}

/// `3 days before the last day`.
fn days_before_end(cursor: &mut Cursor) -> Option<u32> {
    let count = cursor.number().unwrap_or(1);
    cursor.need_unit(Unit::Day).and_then(|()| cursor.need(&["before"]))?;
    cursor.eat(&["the"]);
    (cursor.eat(&["last", "ending"]), cursor.eat_unit(Unit::Day))
        .0
        .then_some(count)
        .filter(|count| *count <= 30)
}

fn single_date(cursor: &mut Cursor, may_be_bare: bool) -> Option<Dates> {
    let is_edge = cursor.is_at(&["starting", "ending"])
        && cursor.tokens.get(cursor.at + 1).is_some_and(|next| next.kind == Kind::Word("of"));
    let (date, back) = if is_edge {
        if cursor.eat(&["starting"]) {
            (Some(1), None)
        } else {
            (None, cursor.need(&["ending"]).map(|()| 0))
        }
    } else if let Some(back) = from_end(cursor) {
        (None, Some(back))
    } else {
        let date =
            cursor.ordinal().or_else(|| if may_be_bare { cursor.lone_number() } else { None });
        (Some(date.filter(|date| (1..=31).contains(date))?), None)
    };
    // Before any of these, it counts something other than days.
    let counts_other = matches!(
        cursor.peek(),
        Some(Kind::Unit(_) | Kind::Word("weekday" | "weekend" | "half" | "night"))
    );
    let is_placed =
        date.is_none_or(|date| date <= 5) && matches!(cursor.peek(), Some(Kind::Weekday(..)));
    (cursor.eat_unit(Unit::Day) || !counts_other && !is_placed).then(|| Dates {
        from_end: back.into_iter().collect(),
        ..Dates::fixed(date.into_iter().collect())
    })
}

fn month(cursor: &mut Cursor) -> Option<u32> {
    cursor.take(|kind| if let Kind::Month(month) = kind { Some(month) } else { None })
}

/// `January to March and July`, `the month`, `starting in February`.
pub(super) fn months(cursor: &mut Cursor) -> Option<Part> {
    if cursor.follows(&["of", "in", "the"])
        && let Some(unit) = cursor.attempt(|cursor| {
            (cursor.eat(&["a"]), cursor.unit()).1.filter(|unit| *unit > Unit::Day)
        })
    {
        return Some(Part::Scope(unit));
    } else if cursor
        .attempt(|cursor| cursor.need(&["that"]).and_then(|()| cursor.need_unit(Unit::Month)))
        .is_some()
    {
        return Some(Part::SameMonths);
    } else if let Some(ranges) = cursor.list(|cursor| cursor.range_or_one(month)) {
        return Some(Part::Months(
            ranges.into_iter().fold(Bits::EMPTY, |all, range| all | around(range, Field::Month)),
        ));
    }
    (cursor.eat(&["starting"]) | cursor.eat(&["from"])).then_some(())?;
    cursor.eat(&["in"]);
    month(cursor).map(Part::FirstMonth)
}

pub(super) fn year(cursor: &mut Cursor) -> Option<i32> {
    let (first, last) = Field::Year.bounds();
    cursor.take(|kind| {
        if let Kind::Number(year, 4) = kind {
            (first..=last).contains(&year).then_some(year as i32)
        } else {
            None
        }
    })
}

/// `in 2028 and 2030 to 2035`. Elsewhere such a number may be a time.
pub(super) fn years(cursor: &mut Cursor) -> Option<Part> {
    if cursor.eat(&["leap"]) {
        return cursor.need_unit(Unit::Year).map(|()| Part::LeapYears);
    }
    let is_expected = cursor.follows(&["in", "of", ","])
        || matches!(cursor.behind(1), Some(Kind::Month(_) | Kind::Ordinal(..) | Kind::Number(..)));
    let ranges = cursor.list(|cursor| cursor.range_or_one(year))?;
    if !is_expected {
        return None;
    }
    ranges
        .iter()
        .all(|(first, last)| first <= last)
        .then(|| Part::Years(Years::listed(ranges.iter().flat_map(|&(first, last)| first..=last))))
}
