//! The jobs of a Puppet resource, which may have several titles, and defaults.

use super::bodies::{Body, Setting, settings_of};
use crate::source::formats::{Member, Trail};
use crate::source::references::Resolver;
use crate::text::{after_each, lines};

/// The bodies of a Puppet resource, each with the defaults that apply to it.
pub(super) fn bodies(trail: &Trail, resolver: &Resolver) -> Vec<Body> {
    let (resource, file) = (trail.member, resolver.file.text);
    let mut bodies = Vec::new();
    let mut defaults = Vec::new();
    let mut start = resource.key_span.end();
    for members in titles(resource.value.members(), file) {
        let (first, last) = (&members[0], &members[members.len() - 1]);
        let title = file.get(start..first.key_span.start()).unwrap_or_default();
        let written = file.get(start..last.value.span.end()).unwrap_or_default();
        let is_open = after_each(written, "*").any(|rest| rest.starts_with("=>"));
        let anchor = if bodies.is_empty() { resource.key_span } else { first.key_span };
        start = last.value.span.end();
        if title.trim_end().ends_with("default:") {
            defaults.extend(attributes(members, file));
        } else {
            let extent = anchor.through(last.value.span);
            bodies.push(Body { extent, anchor, settings: attributes(members, file), is_open });
        }
    }
    // Those of the innermost block come first.
    let mut blocks: Vec<_> = resolver.settings("Cron").iter().take(100).collect();
    blocks.retain(|block| &*resource.key == "cron" && block.block.covers(resource.key_span));
    blocks.sort_by_key(|block| block.block.len());
    defaults.extend(blocks.iter().flat_map(|block| attributes(block.value.members(), file)));
    bodies.iter_mut().for_each(|body| body.add_defaults(&defaults));
    bodies
}

/// The settings of each title in a Puppet resource, which semicolons part.
pub(super) fn titles<'n>(members: &'n [Member], file: &str) -> impl Iterator<Item = &'n [Member]> {
    members.chunk_by(move |member, next| {
        let between = file.get(member.value.span.end()..next.key_span.start()).unwrap_or_default();
        !lines(between).any(|line| line.split('#').next().is_some_and(|code| code.contains(';')))
    })
}

/// In Puppet a bare word is a string.
pub(super) fn attributes(members: &[Member], file: &str) -> Vec<Setting> {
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
pub(super) fn as_in_crontab(field: &str) -> String {
    const FULL_NAMES: &str = "sunday monday tuesday wednesday thursday friday saturday january \
                              february march april june july august september october november december";
    let written = |item| match item {
        "absent" => "*",
        _ if FULL_NAMES.split(' ').any(|name| name.eq_ignore_ascii_case(item)) => &item[..3],
        _ => item,
    };
    field.split(',').map(written).collect::<Vec<_>>().join(",")
}
