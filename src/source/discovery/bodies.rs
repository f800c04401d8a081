//! The settings of each job that a call, a task or a resource defines field by field.

use crate::source::formats::{Member, Node, Trail};
use crate::source::references::Resolver;
use crate::source::surroundings::squeezed;
use crate::text::Span;

/// More than any tool has settings for a job.
const MOST_DEFAULTS: usize = 100;

/// The settings of one job. Of a key that is there twice, the first counts.
pub(crate) struct Body {
    pub extent: Span,
    /// Where a field that is left out stands.
    pub anchor: Span,
    pub settings: Vec<Setting>,
    /// Whether it also has settings that cannot be seen.
    pub is_open: bool,
}

impl Body {
    /// Adds settings that are written elsewhere, and count only where it has none of its own.
    pub(super) fn add_defaults(&mut self, defaults: &[Setting]) {
        let placed =
            |default: &Setting| Setting { span: self.anchor, node: None, ..default.clone() };
        self.settings.extend(defaults.iter().take(MOST_DEFAULTS).map(placed));
    }
}

#[derive(Clone)]
pub(crate) struct Setting {
    /// In lower case, and as one word.
    pub key: String,
    pub span: Span,
    /// `None` if it is computed.
    pub value: Option<String>,
    /// `None` if it is not written here as a value of its own.
    pub node: Option<Node>,
}

pub(super) fn settings_of(members: &[Member]) -> Vec<Setting> {
    let setting = |member: &Member| {
        let items: Option<Vec<_>> = member.value.one_or_many().iter().map(Node::text).collect();
        Setting {
            key: squeezed(&member.key),
            span: member.value.span,
            value: items.map(|items| items.join(",").replace(", ", ",")),
            node: Some(member.value.clone()),
        }
    };
    members.iter().filter(|member| !member.value.is_null()).map(setting).collect()
}

fn body_of(member: &Member, settings: Vec<Setting>) -> Body {
    let extent = member.key_span.through(member.value.span);
    Body { extent, anchor: member.key_span, settings, is_open: false }
}

/// The arguments of a call, or the map that is its first.
pub(super) fn of_call(trail: &Trail, _: &Resolver) -> Vec<Body> {
    let value = &trail.member.value;
    let map = value.get("0").filter(|options| options.is_map()).unwrap_or(value);
    let settings = settings_of(map.members());
    let is_hidden =
        |setting: &Setting| setting.value.is_none() && crate::text::is_number(&setting.key);
    let is_open = settings.iter().any(is_hidden);
    map.is_map().then(|| Body { is_open, ..body_of(trail.member, settings) }).into_iter().collect()
}

/// An Ansible module's keys or its short form, `name=prune hour=4`, the task's `args`, and any defaults.
pub(super) fn of_task(trail: &Trail, resolver: &Resolver) -> Vec<Body> {
    let (value, file) = (&trail.member.value, resolver.file.text);
    let short_form = if value.text().is_some() { value.span.of(file) } else { "" };
    let pairs = short_form
        .split_whitespace()
        .filter_map(|word| word.trim_start_matches(['"', '\'']).split_once('='));
    let setting = |(key, value): (&str, &str)| Setting {
        key: squeezed(key),
        span: Span::locate(value, file),
        value: Some(value.trim_matches(['"', '\'']).into()),
        node: None,
    };
    let mut body = body_of(trail.member, pairs.map(setting).collect());
    body.settings.extend(settings_of(value.members()));
    if let Some(arguments) = trail.sibling("args") {
        body.settings.extend(settings_of(arguments.members()));
        body.extent = body.extent.through(arguments.span);
        body.is_open = arguments.members().is_empty();
    }
    let defaults = trail
        .outwards()
        .filter_map(|outer| outer.sibling("module_defaults"))
        .flat_map(Node::entries);
    for (_, values) in defaults.filter(|(module, _)| module.ends_with("cron")) {
        let members = values.members();
        body.add_defaults(&settings_of(&members[..members.len().min(MOST_DEFAULTS)]));
    }
    vec![body]
}

/// A map, or each in a list. Neighbours that differ only in their minute are one.
pub(super) fn of_items(trail: &Trail, _: &Resolver) -> Vec<Body> {
    let body = |item: &Node| Body {
        extent: item.span,
        anchor: Span::at(item.span.start()),
        settings: settings_of(item.members()),
        is_open: !item.is_map(),
    };
    let value = &trail.member.value;
    // Nix has no commas, so several items are the parts of one.
    let items = value.one_or_many().iter().flat_map(|item| {
        if item.parts().iter().any(Node::is_map) {
            item.parts()
        } else {
            std::slice::from_ref(item)
        }
    });
    let mut bodies: Vec<_> = items.map(body).collect();
    bodies.dedup_by(|later, earlier| take_minute(later, earlier).is_some());
    bodies
}

/// Adds the minute of `later` to those of `earlier`, if they agree in all else.
fn take_minute(later: &Body, earlier: &mut Body) -> Option<()> {
    let others = |body: &Body| {
        let settings = body.settings.iter().filter(|setting| setting.key != "minute");
        settings
            .map(|setting| Some((setting.key.clone(), setting.value.clone()?)))
            .collect::<Option<Vec<_>>>()
    };
    let minute = later.settings.iter().find(|setting| setting.key == "minute")?.value.as_deref()?;
    if others(later)? != others(earlier)? {
        return None;
    }
    let minutes = earlier.settings.iter_mut().find(|setting| setting.key == "minute")?;
    minutes.value.as_mut()?.extend([",", minute]);
    earlier.extent = earlier.extent.through(later.extent);
    Some(())
}

/// A Salt state, whose settings are a list of maps.
pub(super) fn of_state(trail: &Trail, resolver: &Resolver) -> Vec<Body> {
    let (state, file) = (trail.member, resolver.file.text);
    let settings = state.value.parts().iter().flat_map(|item| settings_of(item.members()));
    // A template's branches may each give a field, and its directives may add more.
    let after = file[state.value.span.end()..].trim_start();
    let written = Span::new(state.key_span.end(), state.value.span.end()).of(file);
    let is_open = !state.value.is_list() || written.contains("{%") || after.starts_with("{% else");
    vec![Body { is_open, ..body_of(state, settings.collect()) }]
}
