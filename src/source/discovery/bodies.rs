//! The settings of each job that a call, a task or a resource defines field by field.

use crate::source::formats::{Member, Node, Trail};
use crate::source::references::Resolver;
use crate::source::surroundings::squeezed;
use crate::text::{Span, after_each, lines};

/// The settings of one job. Of a key that is there twice, the first counts.
pub(crate) struct Body {
    pub extent: Span,
    /// Where a field that is left out stands.
    pub anchor: Span,
    pub settings: Vec<Setting>,
    /// Whether it also has settings that cannot be seen.
    pub is_open: bool,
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

/// An Ansible module's keys or its short form, `name=prune hour=4`, and the task's `args`.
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

/// The bodies of a Puppet resource, each with the defaults that apply to it.
pub(super) fn of_resource(trail: &Trail, resolver: &Resolver) -> Vec<Body> {
    let (resource, file) = (trail.member, resolver.file.text);
    let mut bodies = Vec::new();
    let mut defaults = Vec::new();
    let mut start = resource.key_span.end();
    for members in puppet_bodies(resource.value.members(), file) {
        let (first, last) = (&members[0], &members[members.len() - 1]);
        let title = file.get(start..first.key_span.start()).unwrap_or_default();
        let written = file.get(start..last.value.span.end()).unwrap_or_default();
        let is_open = after_each(written, "*").any(|rest| rest.starts_with("=>"));
        let anchor = if bodies.is_empty() { resource.key_span } else { first.key_span };
        start = last.value.span.end();
        if title.trim_end().ends_with("default:") {
            defaults.extend(puppet_settings(members, file));
        } else {
            let extent = anchor.through(last.value.span);
            bodies.push(Body { extent, anchor, settings: puppet_settings(members, file), is_open });
        }
    }
    // Those of the innermost block come first.
    let mut blocks: Vec<_> = resolver.settings("Cron").iter().take(100).collect();
    blocks.retain(|block| &*resource.key == "cron" && block.block.covers(resource.key_span));
    blocks.sort_by_key(|block| block.block.len());
    defaults.extend(blocks.iter().flat_map(|block| puppet_settings(block.value.members(), file)));
    for body in &mut bodies {
        let placed =
            |default: &Setting| Setting { span: body.anchor, node: None, ..default.clone() };
        let defaults: Vec<_> = defaults.iter().take(100).map(placed).collect();
        body.settings.extend(defaults);
    }
    bodies
}

/// The settings of each title in a Puppet resource, which semicolons part.
pub(super) fn puppet_bodies<'n>(
    members: &'n [Member],
    file: &str,
) -> impl Iterator<Item = &'n [Member]> {
    members.chunk_by(move |member, next| {
        let between = file.get(member.value.span.end()..next.key_span.start()).unwrap_or_default();
        !lines(between).any(|line| line.split('#').next().is_some_and(|code| code.contains(';')))
    })
}

/// In Puppet a bare word is a string.
pub(super) fn puppet_settings(members: &[Member], file: &str) -> Vec<Setting> {
    let mut settings = settings_of(members);
    for setting in settings.iter_mut().filter(|setting| setting.value.is_none()) {
        let word = setting.span.of(file);
        let is_bare = file[..setting.span.start()].ends_with([' ', '>'])
            && word.bytes().all(|byte| byte.is_ascii_lowercase());
        setting.value = is_bare.then(|| word.into());
    }
    settings
}

/// A field as Puppet writes it into the crontab. It takes names in full, and `absent` for any value.
pub(super) fn in_puppets_crontab(field: &str) -> String {
    const FULL_NAMES: &str = "sunday monday tuesday wednesday thursday friday saturday january \
                              february march april june july august september october november december";
    let written = |item| match item {
        "absent" => "*",
        _ if FULL_NAMES.split(' ').any(|name| name.eq_ignore_ascii_case(item)) => &item[..3],
        _ => item,
    };
    field.split(',').map(written).collect::<Vec<_>>().join(",")
}
