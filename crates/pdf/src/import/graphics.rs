//! The resources that draw or govern drawing: forms (8.10), patterns and shadings (8.7), and graphics states (8.4.5).

use crms_base::Result;
use lopdf::{Dictionary, Object, Stream, dictionary};

use super::content::RENDERING_INTENTS;
use super::damaged;
use super::importer::{EXPORT_AS_PDF_A, Importer};
use super::resources::Resources;

const BLEND_MODES: [&str; 16] = [
    "Normal",
    "Multiply",
    "Screen",
    "Overlay",
    "Darken",
    "Lighten",
    "ColorDodge",
    "ColorBurn",
    "HardLight",
    "SoftLight",
    "Difference",
    "Exclusion",
    "Hue",
    "Saturation",
    "Color",
    "Luminosity",
];

/// The resources in force where something is used. Old files let it rely on them.
pub type Inherited<'s> = Option<&'s Dictionary>;

impl<'s> Importer<'s> {
    pub fn form(&mut self, theirs: &'s Stream, inherited: Inherited<'s>) -> Result<Object> {
        self.once("form", theirs, |importer| {
            let mut entries = importer.plain_entries(&theirs.dict)?;
            entries.set("Subtype", "Form");
            importer.copy_group(&theirs.dict, &mut entries)?;
            importer.add_drawing(entries, theirs, inherited)
        })
    }

    /// Adds a stream with our entries and the content of theirs.
    fn add_drawing(&mut self, mut entries: Dictionary, theirs: &'s Stream, inherited: Inherited<'s>) -> Result<Object> {
        let source = self.source;
        let mut resources = Resources::new(source.dictionary(&theirs.dict, "Resources").or(inherited));
        let operators = self.content(source.unpack(theirs)?, &mut resources)?;
        entries.set("Resources", self.resource_dictionary(resources)?);
        Ok(self.add(source.pack(entries, &operators)?).into())
    }

    /// Gives our form the transparency group (11.6.6) of their form or page.
    pub fn copy_group(&mut self, theirs: &'s Dictionary, ours: &mut Dictionary) -> Result<()> {
        let source = self.source;
        let Some(group) = source.dictionary(theirs, "Group") else { return Ok(()) };
        let (is_isolated, is_knockout) = (source.is_true(group, "I"), source.is_true(group, "K"));
        let mut entries = dictionary! { "S" => "Transparency", "I" => is_isolated, "K" => is_knockout };
        if let Some(space) = source.get(group, "CS") {
            entries.set("CS", self.color_space(space)?);
        }
        ours.set("Group", entries);
        Ok(())
    }

    pub fn pattern(&mut self, theirs: &'s Object, inherited: Inherited<'s>) -> Result<Object> {
        if let Object::Stream(cell) = theirs {
            return self.once("pattern", cell, |importer| {
                let entries = importer.plain_entries(&cell.dict)?;
                importer.add_drawing(entries, cell, inherited)
            });
        }
        let source = self.source;
        let parts = source.as_dictionary(theirs).and_then(|pattern| Some((pattern, source.get(pattern, "Shading")?)));
        let (pattern, shading) = parts.ok_or_else(|| damaged("a pattern is malformed"))?;
        let mut entries = self.plain_entries(pattern)?;
        entries.set("Shading", self.shading(shading)?);
        if let Some(state) = source.get(pattern, "ExtGState") {
            entries.set("ExtGState", self.graphics_state(state, inherited)?);
        }
        Ok(entries.into())
    }

    pub fn shading(&mut self, theirs: &'s Object) -> Result<Object> {
        let source = self.source;
        let parts =
            source.as_dictionary(theirs).and_then(|shading| Some((shading, source.get(shading, "ColorSpace")?)));
        let (shading, space) = parts.ok_or_else(|| damaged("a gradient is malformed"))?;
        let mut entries = self.plain_entries(shading)?;
        entries.set("ColorSpace", self.color_space(space)?);
        match theirs {
            Object::Stream(mesh) => self.once("mesh", mesh, |importer| importer.add_stream(entries, mesh)),
            _ => Ok(entries.into()),
        }
    }

    /// Halftones, black generation and the overprint mode only tune a press, and PDF/A restricts them, so they go.
    pub fn graphics_state(&mut self, theirs: &'s Object, inherited: Inherited<'s>) -> Result<Object> {
        let source = self.source;
        let state = source.as_dictionary(theirs).ok_or_else(|| damaged("a graphics state is malformed"))?;
        let mut entries = self.plain_entries(state)?;
        if RENDERING_INTENTS.contains(&source.name(state, "RI")) {
            entries.set("RI", Object::Name(source.name(state, "RI").to_vec()));
        }
        if state.has(b"BM") {
            let known =
                |mode: &Object| BLEND_MODES.into_iter().find(|known| mode.as_name().ok() == Some(known.as_bytes()));
            entries.set("BM", source.list(state, "BM").find_map(known).unwrap_or("Normal"));
        }
        if let Some(mask) = source.get(state, "SMask") {
            entries.set("SMask", self.soft_mask(mask, inherited)?);
        }
        let key = if state.has(b"TR2") { "TR2" } else { "TR" };
        if let Some(transfer) = source.get(state, key)
            && source.list(state, key).any(|function| function.as_name().is_err())
        {
            entries.set(key, self.plain(transfer)?);
            self.flaw("it changes colours with a transfer function", EXPORT_AS_PDF_A);
        }
        Ok(entries.into())
    }

    fn soft_mask(&mut self, theirs: &'s Object, inherited: Inherited<'s>) -> Result<Object> {
        let source = self.source;
        let Some(mask) = source.as_dictionary(theirs) else { return Ok("None".into()) };
        let Some(Object::Stream(group)) = source.get(mask, "G") else { return Err(damaged("a mask is malformed")) };
        let kind = if source.name(mask, "S") == b"Alpha" { "Alpha" } else { "Luminosity" };
        let mut entries = dictionary! { "S" => kind, "G" => self.form(group, inherited)? };
        for (key, value) in ["BC", "TR"].into_iter().filter_map(|key| Some((key, source.get(mask, key)?))) {
            entries.set(key, self.plain(value)?);
        }
        Ok(entries.into())
    }
}
