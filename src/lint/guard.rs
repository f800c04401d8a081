//! Reads a test of the date at the start of a command, such as `[ "$(date +\%u)" = 7 ] && job`, and
//! takes the days on which it fails out of the schedule.

mod date_call;
mod passing;
mod restriction;
mod uses;

use crate::dialect::ZoneSetting;
use crate::schedule::Bits;
use crate::shell::{Condition, Script, Simple};
use crate::source::crontab::Columns;
use crate::zone::Zone;
use passing::Quantity;
use restriction::Restriction;
use uses::DateUses;

/// The script is followed once for each kind of day that its conditions tell apart.
const MOST_CONDITIONS: usize = 16;
const MOST_KINDS_OF_DAY: usize = 64;
/// Shells within shells that are looked into.
const MOST_SHELLS: usize = 2;

pub(crate) enum Guard {
    /// The job does its work only on days that pass all of these.
    Days(Vec<Restriction>),
    /// The date decides what work it does, in a way that cronx does not follow.
    Unread,
}

/// The clock that a job's schedule is on, and what its command is given.
pub(crate) struct Setting<'a> {
    pub job: &'a Columns,
    pub zone_setting: ZoneSetting,
    pub zone: Option<Zone>,
}

/// Something that conditions ask about.
struct Question {
    /// `None` for a condition that is not understood, whose values are 0 for false and 1 for true.
    quantity: Option<Quantity>,
    /// Its values, in sets that no condition tells apart.
    answers: Vec<Bits>,
}

/// A condition on the date.
struct Test<'s> {
    condition: Condition<'s>,
    /// The place of its question, and the values for which it holds.
    question: usize,
    passing: Bits,
}

pub(crate) fn read(script: &Script, setting: &Setting) -> Option<Guard> {
    read_through_shells(script, setting, MOST_SHELLS)
}

fn read_through_shells(script: &Script, setting: &Setting, shells: usize) -> Option<Guard> {
    if !script.text.contains("date") {
        return None;
    }
    let (uses, mut conditions) = (DateUses::of(script), Vec::new());
    let work = script.reachable_work(&mut |condition| {
        conditions.extend(uses.decides(&condition).then_some(condition));
        None
    })?;
    let has_inner_guard = |command: &&Simple| {
        inner_script(script, command)
            .is_some_and(|inner| read_through_shells(&inner, setting, shells - 1).is_some())
    };
    if conditions.len() > MOST_CONDITIONS || shells > 0 && work.iter().any(has_inner_guard) {
        return Some(Guard::Unread);
    }
    if conditions.is_empty() {
        return None;
    }
    let (questions, tests) = questions_of(script, conditions, setting);
    let Some(days) = kinds_of_day(&questions) else { return Some(Guard::Unread) };
    let mut work_by_day: Vec<_> = days.iter().map(|day| work_on(script, &tests, day)).collect();
    // In `test && job || echo skipped`, the message is not what the job is for.
    if work_by_day.iter().flatten().any(|command| !is_message(script, command)) {
        work_by_day.iter_mut().for_each(|work| work.retain(|command| !is_message(script, command)));
    }
    let working: Vec<_> = days
        .iter()
        .zip(&work_by_day)
        .filter(|(_, work)| !work.is_empty())
        .map(|(day, _)| day)
        .collect();
    let is_same = |one: &[&Simple], other: &[&Simple]| {
        one.iter().map(|command| &command.words).eq(other.iter().map(|command| &command.words))
    };
    if working.is_empty() {
        let is_understood = questions.iter().all(|question| question.quantity.is_some());
        (is_understood && !work.is_empty())
            .then(|| Guard::Days(vec![Restriction::Weekdays(Bits::EMPTY)]))
    } else if working.len() < days.len() {
        Some(restrictions(&questions, &working).map_or(Guard::Unread, Guard::Days))
    } else {
        work_by_day.iter().any(|work| !is_same(work, &work_by_day[0])).then_some(Guard::Unread)
    }
}

/// What a command hands to another shell, as `bash -c` and `su -c` do.
fn inner_script(script: &Script, command: &Simple) -> Option<Script> {
    let is_option = |word: &str| {
        word.starts_with('-') && !word.starts_with("--") && word.ends_with('c')
            || word == "--command"
    };
    let pair = command.words.windows(2).find(|pair| is_option(script.at(pair[0])))?;
    let word = script.at(pair[1]);
    let inside = |quote: char| word.strip_prefix(quote)?.strip_suffix(quote);
    let unescaped = |text: &str| text.replace("\\\"", "\"").replace("\\$", "$").replace("\\`", "`");
    Some(Script::read(inside('\'').map(String::from).or_else(|| inside('"').map(unescaped))?))
}

/// Whether a command only says something, to the job's mail or a log.
fn is_message(script: &Script, command: &Simple) -> bool {
    let overwrites = command.redirects.iter().any(|redirect| {
        script.at(redirect.operator) == ">" && script.at(redirect.target) != "/dev/null"
    });
    ["echo", "printf", "logger"].contains(&script.program(command)) && !overwrites
}

fn questions_of<'s>(
    script: &Script,
    conditions: Vec<Condition<'s>>,
    setting: &Setting,
) -> (Vec<Question>, Vec<Test<'s>>) {
    let (mut questions, mut tests) = (Vec::<Question>::new(), Vec::new());
    for condition in conditions {
        let (quantity, passing) = passing::read(script, &condition, setting).unzip();
        let passing = passing.unwrap_or(Bits::one(1));
        let is_same = |known: &Question| quantity.is_some() && known.quantity == quantity;
        let question = questions.iter().position(is_same).unwrap_or_else(|| {
            let all = quantity.map_or(Bits::range(0, 1), |quantity| quantity.field.all());
            questions.push(Question { quantity, answers: vec![all] });
            questions.len() - 1
        });
        let answers = &mut questions[question].answers;
        let halves = answers.iter().flat_map(|&values| [values & passing, values - passing]);
        *answers = halves.filter(|values| !values.is_empty()).collect();
        tests.push(Test { condition, question, passing });
    }
    (questions, tests)
}

/// Each way of answering all the questions, unless there are too many.
fn kinds_of_day(questions: &[Question]) -> Option<Vec<Vec<Bits>>> {
    questions.iter().try_fold(vec![Vec::new()], |days, question| {
        let longer = days.iter().flat_map(|day: &Vec<Bits>| {
            question.answers.iter().map(move |answer| [&day[..], &[*answer]].concat())
        });
        Some(longer.collect::<Vec<_>>()).filter(|days| days.len() <= MOST_KINDS_OF_DAY)
    })
}

fn work_on<'s>(script: &'s Script, tests: &[Test<'s>], day: &[Bits]) -> Vec<&'s Simple> {
    let mut judge = |condition| {
        let test = tests.iter().find(|test| test.condition == condition)?;
        Some(test.passing.meets(day[test.question]))
    };
    script.reachable_work(&mut judge).unwrap_or_default()
}

/// What leaves just the `working` days, if each question restricts them apart from the others.
fn restrictions(questions: &[Question], working: &[&Vec<Bits>]) -> Option<Vec<Restriction>> {
    let (mut restrictions, mut days_left) = (Vec::new(), 1);
    for (place, question) in questions.iter().enumerate() {
        let values = working.iter().fold(Bits::EMPTY, |values, day| values | day[place]);
        let answers = question.answers.iter().filter(|answer| values.meets(**answer)).count();
        days_left *= answers;
        if answers < question.answers.len() {
            restrictions.push(question.quantity?.restriction(values)?);
        }
    }
    (days_left == working.len()).then_some(restrictions)
}
