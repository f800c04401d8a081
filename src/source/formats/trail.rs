//! Visits every key in a tree, knowing the keys that lead to it.

use super::tree::{Member, Node};

/// A member, and the way to it from the root. Lists leave no mark on the way.
#[derive(Clone, Copy)]
pub(crate) struct Trail<'t, 'n> {
    pub member: &'n Member,
    /// The map that it is in.
    pub owner: &'n Node,
    /// The members around it in that map, itself included. In a huge map, those that are far away
    /// say nothing about it.
    pub siblings: &'n [Member],
    pub outer: Option<&'t Trail<'t, 'n>>,
}

impl<'n> Trail<'_, 'n> {
    /// This member, and then each that holds it.
    pub(crate) fn outwards(&self) -> impl Iterator<Item = &Trail<'_, 'n>> {
        std::iter::successors(Some(self), |trail| trail.outer)
    }

    pub(crate) fn sibling(&self, key: &str) -> Option<&'n Node> {
        self.siblings.iter().rfind(|member| *member.key == *key).map(|member| &member.value)
    }

    /// The keys from the innermost outwards. A key with dots in it counts as several.
    pub(crate) fn keys(&self) -> impl Iterator<Item = &'n str> {
        self.outwards().flat_map(|trail| trail.member.key.rsplit('.'))
    }

    /// Whether its last keys are those of a dotted `path`. In that, `*` is any key and a leading
    /// `^` is the root.
    pub(crate) fn ends_with(&self, path: &str) -> bool {
        // Nearly every key fails this first test.
        if path.bytes().last() != self.member.key.bytes().last() && !path.ends_with('*') {
            return false;
        }
        let mut keys = self.keys();
        path.rsplit('.').all(|wanted| match keys.next() {
            Some(key) => wanted == key || wanted == "*",
            None => wanted == "^",
        })
    }

    pub(crate) fn path(&self) -> String {
        let mut keys: Vec<_> = self.keys().collect();
        keys.reverse();
        keys.join(".")
    }
}

impl Node {
    /// Calls `visit` on each member at any depth, outer ones first.
    pub(crate) fn walk<'n>(&'n self, visit: &mut dyn FnMut(&Trail<'_, 'n>)) {
        self.walk_under(None, visit);
    }

    fn walk_under<'n>(
        &'n self,
        outer: Option<&Trail<'_, 'n>>,
        visit: &mut dyn FnMut(&Trail<'_, 'n>),
    ) {
        const NEAR: usize = 40;
        let members = self.members();
        for (index, member) in members.iter().enumerate() {
            let siblings = &members[index.saturating_sub(NEAR)..members.len().min(index + NEAR)];
            let trail = Trail { member, owner: self, siblings, outer };
            visit(&trail);
            member.value.walk_under(Some(&trail), visit);
        }
        self.parts().iter().for_each(|part| part.walk_under(outer, visit));
    }
}
