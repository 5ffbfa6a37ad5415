//! A Flat OPC source, with tags as people type them, to a template as FreeMarker reads it.
//!
//! The source need not be well-formed: an author who knows the XML may write directives between its elements.

mod bindings;
mod emit;
mod join;
mod links;
mod merge_fields;
mod notes;
mod origins;
mod pairs;
mod parse;
mod place;
mod tag;
mod tree;

use crms_base::{Budget, Result};

pub use self::origins::Origins;

/// What FreeMarker is to compile.
pub struct Prepared {
    /// The template.
    pub text: String,
    /// Leads from a place in the text back to what the author wrote.
    pub origins: Origins,
}

/// Prepares a source, or refuses it with `template-syntax-error`.
pub fn prepare(source: &str, budget: &Budget) -> Result<Prepared> {
    let mut tree = parse::parse(source, budget)?;
    let paragraphs: Vec<_> = (0..tree.len()).filter(|id| tree.name(*id) == "p").collect();
    for paragraph in paragraphs {
        budget.charge(64)?;
        merge_fields::replace(&mut tree, paragraph);
        join::join(&mut tree, paragraph, budget)?;
    }
    bindings::release(&mut tree);
    links::inline(&mut tree, budget)?;
    notes::inline(&mut tree, budget)?;
    let plan = place::plan(&tree, budget)?;
    emit::emit(&tree, &plan, budget)
}
