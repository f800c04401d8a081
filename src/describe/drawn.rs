//! Calendars with values that are drawn, as for `H` and `~`. They are said by their windows.

use super::days::{Months, push_dates, push_days, push_weekdays};
use super::instants::push_time;
use super::sets::{push_every, push_pieces};
use super::times::{Shape, hour_label, minute_label, push_times};
use crate::schedule::{Bits, Calendar, DayRule, Field, Times};
use crate::text::english::{self, push_list};

/// `stand_in` has one choice of values, and `widest` has every value that could be chosen.
pub(crate) fn push_calendar(out: &mut String, stand_in: &Calendar, widest: &Calendar) {
    let shape = if stand_in.times == widest.times {
        push_times(out, &stand_in.times, false)
    } else {
        push_drawn_times(out, &stand_in.times, &widest.times)
    };
    if (stand_in.days, stand_in.months) == (widest.days, widest.months) {
        push_days(out, stand_in, shape);
    } else {
        push_drawn_days(out, stand_in, widest);
    }
}

fn push_drawn_times(out: &mut String, chosen: &Times, widest: &Times) -> Shape {
    let (minutes, hours) = (widest.minutes, widest.hours);
    let is_whole_hour = minutes == Field::Minute.all();
    let is_one_run = |values: Bits| values.runs().count() == 1;
    let push_window = |out: &mut String| {
        out.push_str(" between ");
        push_time(out, Times::join(hours.first(), minutes.first(), 0), false);
        out.push_str(" and ");
        push_time(out, Times::join(hours.last(), minutes.last(), 0), false);
    };
    let fills_window =
        is_one_run(hours) && is_one_run(minutes) && (is_whole_hour || hours.len() == 1);
    if chosen.len() == 1 && fills_window {
        out.push_str("once");
        push_window(out);
        return Shape::Listed;
    }
    if let (Some(step), 1) = (chosen.hours.cyclic_step(24), chosen.minutes.len()) {
        out.push_str("once ");
        push_every(out, step, "hour");
    } else if let Some(step) = chosen.minutes.cyclic_step(60) {
        push_every(out, step, "minute");
    } else {
        out.extend([&how_many(chosen.minutes, minutes, english::times), " an hour"]);
    }
    let is_even_drawn_step = chosen.hours.cyclic_step(24).is_some() && chosen.minutes.len() == 1;
    if hours == Field::Hour.all() && (chosen.hours == hours || is_even_drawn_step) {
        push_minute_window(out, chosen, widest);
        return if is_whole_hour { Shape::AllDay } else { Shape::AllDayWithAside };
    }
    let is_hour_drawn = chosen.hours != hours;
    if is_one_run(hours) && is_whole_hour && !is_hour_drawn {
        push_window(out);
        return Shape::Window;
    }
    push_minute_window(out, chosen, widest);
    out.push_str(", in ");
    if is_hour_drawn {
        out.extend([&how_many(chosen.hours, hours, number), " of "]);
    }
    out.push_str(if hours.len() == 1 { "the hour starting " } else { "the hours starting " });
    push_pieces(out, hours, hour_label);
    Shape::WindowWithAside
}

/// `, at :30` or `, between :00 and :29`. Nothing if the minutes could be any.
fn push_minute_window(out: &mut String, chosen: &Times, widest: &Times) {
    if widest.minutes == Field::Minute.all() {
        return;
    }
    out.push_str(", ");
    if chosen.minutes == widest.minutes {
        out.push_str("at ");
        push_pieces(out, chosen.minutes, minute_label);
        return;
    }
    push_list(out, widest.minutes.runs(), " and ", |out, (first, last)| {
        out.push_str(if first == last { "at " } else { "between " });
        minute_label(out, first);
        if last > first {
            out.push_str(" and ");
            minute_label(out, last);
        }
    });
}

fn number(amount: u64) -> String {
    if amount == 1 { "one".into() } else { amount.to_string() }
}

/// How many values are drawn. A step that starts late can land once less.
fn how_many(chosen: Bits, widest: Bits, say: fn(u64) -> String) -> String {
    let may_be_fewer = chosen.step().is_some_and(|step| chosen.last() + step - 1 > widest.last());
    let amount = u64::from(chosen.len());
    if may_be_fewer { format!("{} or {}", amount - 1, say(amount)) } else { say(amount) }
}

fn push_drawn_days(out: &mut String, stand_in: &Calendar, widest: &Calendar) {
    let phrase = |field: Field| {
        let (chosen, possible) = (stand_in.values(field), widest.values(field));
        let is_drawn = chosen != possible;
        if !is_drawn && possible == field.all() {
            return None;
        }
        let mut words = String::from(if field == Field::Month { "in " } else { "on " });
        if is_drawn {
            let amount = how_many(chosen, possible, number);
            words.extend([
                amount.as_str(),
                " ",
                field.unit(),
                if chosen.len() == 1 { "" } else { "s" },
            ]);
            words.push_str(if possible == field.all() && field != Field::Date {
                " of "
            } else if possible.len() > 2 && possible.step() == Some(1) {
                " from "
            } else {
                " out of "
            });
        }
        match field {
            Field::Weekday if possible == field.all() => words.push_str("the week"),
            Field::Month if possible == field.all() => words.push_str("the year"),
            Field::Weekday => push_weekdays(&mut words, &widest.days.weekdays, " and "),
            Field::Month => Months { set: possible, is_every_year: true }.push_names(&mut words),
            _ => {
                push_dates(&mut words, &widest.days.dates);
                words.push_str(" of the month");
            }
        }
        Some(words)
    };
    let joint = if widest.days.rule == DayRule::Either { ", and also " } else { ", but only " };
    let days: Vec<_> = [Field::Date, Field::Weekday].into_iter().filter_map(phrase).collect();
    out.extend([", ", &if days.is_empty() { "every day".into() } else { days.join(joint) }]);
    if let Some(months) = phrase(Field::Month) {
        out.extend([", ", &months]);
    }
}
