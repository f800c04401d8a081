//! The choices in which dialects' fields differ.

use super::item::Item;
use crate::schedule::Draw;
use crate::schedule::Field::{self, Date, Hour, Minute, Month, Second, Weekday, Year};
use crate::text::english::{MONTHS, WEEKDAYS};
use crate::text::strip_prefix_any_case;

pub(crate) const FIVE_FIELDS: &[Field] = &[Minute, Hour, Date, Month, Weekday];
pub(crate) const SECONDS_FIRST: &[Field] = &[Second, Minute, Hour, Date, Month, Weekday];
pub(crate) const YEAR_LAST: &[Field] = &[Minute, Hour, Date, Month, Weekday, Year];
pub(crate) const SEVEN_FIELDS: &[Field] = &Field::ALL;

/// Each macro and its expansion.
pub(crate) type Macros = &'static [(&'static str, &'static str)];

pub(crate) const STANDARD_MACROS: Macros = &[
    ("@yearly", "0 0 1 1 *"),
    ("@annually", "0 0 1 1 *"),
    ("@monthly", "0 0 1 * *"),
    ("@weekly", "0 0 * * 0"),
    ("@daily", "0 0 * * *"),
    ("@midnight", "0 0 * * *"),
    ("@hourly", "0 * * * *"),
];

#[derive(Clone, Copy)]
pub(crate) struct Grammar {
    pub fields: &'static [Field],
    /// The field that may be left out.
    pub optional: Option<Field>,
    /// Whether the fields come first on a line, before a command.
    pub precedes_command: bool,
    pub separator: Separator,
    pub numbering: Numbering,
    pub names: Names,
    pub question_mark: QuestionMark,
    pub day_test: DayTest,
    pub reversed: Reversed,
    pub bare_step: BareStep,
    /// `/5` for `*/5`.
    pub allows_lone_step: bool,
    /// The largest step in a field, from the lowest and highest number there.
    pub largest_step: fn(u32, u32) -> u32,
    /// Whether `9-9` goes right round the field.
    pub equal_range_is_all: bool,
    /// Whether hour 24 is hour 0.
    pub has_hour_24: bool,
    /// Whether a date that no chosen month has is an error.
    pub refuses_never: bool,
    /// Whether the search for the next run goes wrong when `5/15` overshoots its field.
    pub misses_runs_on_open_steps: bool,
    pub calendar_items: CalendarItems,
    pub draw: Option<Draw>,
    /// Whether a star in the day of month counts from a day 0 that never comes.
    pub has_day_zero: bool,
    /// Whether `7-2` starts on Sunday and runs forward.
    pub seven_starts_ranges: bool,
    pub macros: &'static [Macros],
    pub macros_in_any_case: bool,
    pub has_reboot: bool,
    /// Why the scheduler would not take a field of well-formed items, in words that follow it.
    pub objection: fn(&[Item], &str) -> Option<&'static str>,
    /// What the scheduler does with a malformed field, if it does not refuse it.
    pub misread: fn(Field, &str) -> Option<Misreading>,
}

pub(crate) enum Misreading {
    /// It is taken for this well-formed field.
    As(String),
    /// It is accepted, and matches nothing.
    Nothing,
    /// The whole line is dropped without a word.
    Dropped,
}

impl Grammar {
    /// Five fields of lists, ranges, steps and names: what the dialects have most in common.
    pub(crate) const PLAIN: Self = Self {
        fields: FIVE_FIELDS,
        optional: None,
        precedes_command: false,
        separator: Separator::Blanks,
        numbering: Numbering::ZeroToSeven,
        names: Names::Anywhere,
        question_mark: QuestionMark::Refused,
        day_test: DayTest::FirstCharacter,
        reversed: Reversed::Refused,
        bare_step: BareStep::Refused,
        allows_lone_step: false,
        largest_step: |_, _| u32::MAX,
        equal_range_is_all: false,
        has_hour_24: false,
        refuses_never: false,
        misses_runs_on_open_steps: false,
        calendar_items: CalendarItems::NONE,
        draw: None,
        has_day_zero: false,
        seven_starts_ranges: false,
        macros: &[],
        macros_in_any_case: false,
        has_reboot: false,
        objection: |_, _| None,
        misread: |_, _| None,
    };

    /// A crontab schedule as the guides teach it.
    pub(crate) const CRONTAB: Self =
        Self { bare_step: BareStep::ToTop, macros: &[STANDARD_MACROS], ..Self::PLAIN };

    pub(crate) fn each_macro(
        &self,
    ) -> impl Iterator<Item = &'static (&'static str, &'static str)> + Clone + use<> {
        self.macros.iter().copied().flatten()
    }

    pub(crate) fn has(&self, field: Field) -> bool {
        self.fields.contains(&field)
    }

    /// `minute, hour, day of month, month, day of week`.
    pub(crate) fn layout(&self) -> String {
        self.fields.iter().map(|field| field.name()).collect::<Vec<_>>().join(", ")
    }

    /// The lowest and highest number that may be written.
    pub(crate) fn bounds(&self, field: Field) -> (u32, u32) {
        match (field, self.numbering) {
            (Weekday, Numbering::ZeroToSeven | Numbering::SevenAlone | Numbering::MondayFirst) => {
                (0, 7)
            }
            (Hour, _) if self.has_hour_24 => (0, 24),
            (Weekday, Numbering::OneToSeven) => (1, 7),
            _ => field.bounds(),
        }
    }

    /// The numbers that a star runs over.
    pub(crate) fn star(&self, field: Field) -> (u32, u32) {
        match field {
            Weekday if self.numbering == Numbering::MondayFirst => (1, 7),
            Weekday if self.numbering == Numbering::SevenAlone => (0, 6),
            Hour => field.bounds(),
            Date if self.has_day_zero => (0, 31),
            _ => self.bounds(field),
        }
    }

    /// The model's weekday, with Sunday as 0, for a number as written.
    pub(crate) fn weekday(&self, written: u32) -> u32 {
        (written + 7 - self.sunday()) % 7
    }

    /// The number for the name that `word` begins with.
    pub(crate) fn number_of_name(&self, field: Field, word: &str) -> Option<u32> {
        let short = word.get(..3)?;
        let position = |names: &[&str]| {
            names.iter().position(|name| strip_prefix_any_case(name, short).is_some())
        };
        match field {
            _ if self.names == Names::InAnyField => {
                Some(position(&MONTHS).map(|month| month + 1).or(position(&WEEKDAYS))? as u32)
            }
            Month => Some(position(&MONTHS)? as u32 + 1),
            Weekday => match position(&WEEKDAYS)? as u32 {
                0 if self.numbering == Numbering::MondayFirst => Some(7),
                day => Some(day + self.sunday()),
            },
            _ => None,
        }
    }

    /// What a number or a three-letter name stands for.
    pub(crate) fn number(&self, field: Field, word: &str) -> Option<u32> {
        word.parse().ok().or(if word.len() == 3 { self.number_of_name(field, word) } else { None })
    }

    /// The lowest number that means Sunday.
    pub(crate) fn sunday(&self) -> u32 {
        u32::from(self.numbering == Numbering::OneToSeven)
    }

    pub(crate) fn has_names(&self) -> bool {
        self.names != Names::None
    }

    /// Whether the two day fields can be joined by "or".
    pub(crate) fn can_join_days_with_or(&self) -> bool {
        !matches!(self.day_test, DayTest::AlwaysBoth | DayTest::OneMustBeStar)
    }

    /// Whether a leading star is what makes both day fields required.
    pub(crate) fn has_star_rule(&self) -> bool {
        self.day_test == DayTest::FirstCharacter
    }

    /// What happens when both day fields are restricted.
    pub(crate) fn day_rule_in_words(&self) -> &'static str {
        match self.day_test {
            _ if self.question_mark == QuestionMark::OneDayField => "one day field must be ?",
            DayTest::FirstCharacter => "either day field is enough, unless one starts with *",
            DayTest::AnyPlainStar => "either day field is enough, unless one has a plain *",
            DayTest::StarOrPlaced => "either day field is enough, unless one has *, # or W",
            DayTest::AllDatesOrLoneStar => "either day field is enough, unless one is * or 1-31",

            DayTest::LoneStar => "either day field is enough, unless one is just *",
            DayTest::OneMustBeStar => "one day field must be *",
            DayTest::Coverage => "either day field is enough, unless one covers everything",
            DayTest::AlwaysBoth => "both day fields must match",
        }
    }

    /// What it takes beyond numbers, lists, ranges, stars and steps.
    pub(crate) fn extras(&self) -> Vec<&'static str> {
        let items = self.calendar_items;
        let last_weekday = match items.last_weekday {
            Some(LastWeekday::Prefix) => "L5",
            Some(LastWeekday::AsWeek) => "5#L",
            _ => "5L",
        };
        let extras = [
            (self.has_names(), if self.names == Names::InFull { "full names" } else { "names" }),
            (!self.macros.is_empty(), "macros"),
            (self.has_reboot, "@reboot"),
            (self.bare_step != BareStep::Refused, "5/15"),
            (self.wraps_ranges(), "22-2"),
            (self.question_mark != QuestionMark::Refused, "?"),
            (items.last_date, "L"),
            (items.least_offset.is_some(), "L-2"),
            (items.nearest, "15W"),
            (items.nearest_last, "LW"),
            (items.last_weekday.is_some(), last_weekday),
            (items.nth_weekday, "5#3"),
            (self.draw == Some(Draw::Hash), "H"),
            (self.draw == Some(Draw::Random), "0~30"),
        ];
        extras.into_iter().filter(|(is_taken, _)| *is_taken).map(|(_, example)| example).collect()
    }

    /// Whether `5/15` is something that cronx reads but the real daemons refuse.
    pub(crate) fn tolerates_bare_step(&self) -> bool {
        self.bare_step == BareStep::Tolerated
    }

    pub(crate) fn wraps_ranges(&self) -> bool {
        self.reversed == Reversed::Wraps
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Separator {
    /// Spaces and tabs.
    Blanks,
    Spaces,
    AnyWhitespace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Numbering {
    /// Sunday is 0 and 7.
    ZeroToSeven,
    /// Sunday is 0 and 7, but a step stops at Saturday.
    SevenAlone,
    ZeroToSix,
    /// Sunday is 1.
    OneToSeven,
    /// Sunday is 0 and 7, but a star runs from Monday and `SUN` is 7.
    MondayFirst,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Names {
    None,
    Anywhere,
    /// As `Anywhere`, and they may be written out.
    InFull,
    /// Any name stands for its number in any field.
    InAnyField,
    /// A range has two names or none, and a step after a name is dropped.
    Alone,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum QuestionMark {
    Refused,
    /// Exactly one day field is `?`.
    OneDayField,
    /// A whole day field may be `?`.
    AnyDayField,
    SameAsStar,
}

/// What makes both day fields required, where otherwise either is enough.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DayTest {
    /// One of them begins with a star.
    FirstCharacter,
    /// One of them has a star with no step among its items.
    AnyPlainStar,
    /// One of them has a bare star, or picks a day by its week or by the nearest weekday.
    StarOrPlaced,
    /// The dates cover every value, or the weekday is a star and nothing else.
    AllDatesOrLoneStar,
    /// One of them is a star and nothing else.
    LoneStar,
    /// One of them covers every value.
    Coverage,
    /// Anything else is refused.
    OneMustBeStar,
    AlwaysBoth,
}

/// What `22-2` means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reversed {
    Refused,
    Empty,
    /// As `Empty`, but `SAT-SUN` runs through Sunday.
    EmptyUnlessToSunday,
    /// Refused, but `SAT-SUN` runs through Sunday.
    RefusedUnlessToSunday,
    /// Refused, but minutes and hours wrap if there is a step.
    RefusedUnlessStepped,
    Wraps,
    /// It is read as `2-22`.
    Swapped,
}

/// What `5/15` means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BareStep {
    Refused,
    ToTop,
    /// As `ToTop`, which is what people believe but no daemon does.
    Tolerated,
}

/// The items that pick days by the calendar.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct CalendarItems {
    /// `L` as the day of month.
    pub last_date: bool,
    /// The least `n` in `L-n`, if there is such an item.
    pub least_offset: Option<u32>,
    /// `15W`.
    pub nearest: bool,
    /// `LW`.
    pub nearest_last: bool,
    /// `L-2W`.
    pub nearest_counted_back: bool,
    /// Whether `31W` falls back to the end of a shorter month.
    pub nearest_falls_back: bool,
    /// `FRI#2`.
    pub nth_weekday: bool,
    /// `MON-FRI#1`.
    pub nth_of_range: bool,
    pub last_weekday: Option<LastWeekday>,
    /// Whether `L` alone in the day of week is Saturday.
    pub lone_last_weekday: bool,
    /// Whether `#` and `L` may be among other items in the day of week.
    pub lists_weekdays: bool,
    /// The same for `L` and `W` in the day of month.
    pub lists_dates: bool,
    /// Whether `L` and `W` in the day of month may be in lower case.
    pub dates_in_any_case: bool,
}

/// How the last Friday of a month is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LastWeekday {
    /// `5L`.
    Suffix,
    /// `L5`.
    Prefix,
    /// `5#L` or `5#-1`.
    AsWeek,
}

impl CalendarItems {
    pub(crate) const NONE: Self = Self {
        last_date: false,
        least_offset: None,
        nearest: false,
        nearest_last: false,
        nearest_counted_back: false,
        nearest_falls_back: false,
        nth_weekday: false,
        nth_of_range: false,
        last_weekday: None,
        lone_last_weekday: false,
        lists_weekdays: false,
        lists_dates: true,
        dates_in_any_case: false,
    };

    /// `L`, `L-2`, `15W`, `LW`, `FRI#2` and `FRIL`, in any list.
    pub(crate) const USUAL: Self = Self {
        last_date: true,
        least_offset: Some(1),
        nearest: true,
        nearest_last: true,
        nth_weekday: true,
        last_weekday: Some(LastWeekday::Suffix),
        lists_weekdays: true,
        ..Self::NONE
    };
}
