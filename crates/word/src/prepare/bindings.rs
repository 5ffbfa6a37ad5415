//! Content controls that show a property of the file, such as the title on a cover page. Word fills them from that
//! property when it opens the file, which would bring back the tags as they were typed.

use super::tree::{Content, Id, ROOT, Tree};

/// Takes the binding from each control that has a tag in it.
pub(super) fn release(tree: &mut Tree<'_>) {
    let is_binding = |id: &Id| matches!(tree.name(*id), "dataBinding" | "w15:dataBinding");
    let bindings: Vec<Id> = (0..tree.len()).filter(is_binding).collect();
    if bindings.is_empty() {
        return;
    }
    let mut holds_tag = vec![false; tree.len()];
    for id in tree.descendants(ROOT, |_| true).into_iter().rev() {
        holds_tag[tree[id].parent] |= holds_tag[id] || tree.tag(id).is_some();
    }
    for binding in bindings {
        if tree.closest(binding, "sdt").is_some_and(|control| holds_tag[control]) {
            tree.replace(binding, Content::Gone);
        }
    }
}
