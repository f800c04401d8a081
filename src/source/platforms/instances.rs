//! Terraform's `count` and `for_each`, which any resource may have.

use crate::source::formats::Node;

pub(crate) fn has_no_instances(resource: &Node) -> bool {
    resource.text_at(&["count"]) == Some("0")
        || resource.get("for_each").is_some_and(Node::is_empty)
}
