//! Pages under a document's own.

use std::sync::Arc;

use crms_base::{Color, Result};
use crms_graphics::{Command, Link, LinkTarget, Page, Rect, Transform};

use super::{Assembler, points_to_pixels};
use crate::content::Category;
use crate::file::File;
use crate::import::{ImportedPdf, Target};
use crate::navigation::Links;
use crate::pages::PageObject;

/// Programs round the size of A4 differently. Paper that differs by no more points than this is the same.
const SAME_SIZE: f32 = 2.0;

/// Pages that lie under a document's own. They are used in turn, and the last one repeats.
pub struct Stationery {
    /// Its pages.
    pub pdf: Arc<ImportedPdf>,
    /// Which of the document's pages it is for.
    pub under: Under,
}

/// Some of a document's pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Under {
    All,
    First,
    Following,
}

impl Assembler<'_> {
    /// Draws the stationery of the page with this index, and returns the commands to paint over it.
    pub fn underlay<'p, 'c>(
        &mut self,
        index: usize,
        page: &'p Page<'c>,
        object: &mut PageObject,
        file: &mut File<'_>,
        links: &mut Links,
    ) -> Result<&'p [Command<'c>]> {
        for (layer, stationery) in self.additions.stationery.iter().enumerate() {
            let (Some(number), pdf) = (stationery.page_under(index), &stationery.pdf) else { continue };
            let sheet = &pdf.pages[number];
            let form = match self.forms.get(&(layer, number)) {
                Some(&form) => form,
                None => pdf.copy_page(sheet, &mut pdf.start_copy(file)?, file)?,
            };
            self.forms.insert((layer, number), form);
            let (placement, is_scaled) = fit(sheet.trimmed, object.media_box);
            if let Some(warnings) = self.warnings.filter(|_| is_scaled) {
                let [theirs, ours] = [sheet.trimmed, object.media_box].map(millimetres);
                warnings.warn(
                    "stationery-scaled",
                    format!("{} is {theirs}, and is scaled to fit a page of {ours}", pdf.name),
                );
            }
            let name = object.resources.name(Category::XObject, form);
            let mut operators = syntax!("/Artifact BMC q", placement, " cm");
            if is_scaled {
                // Its bleed and crop marks would otherwise lie on the page.
                let Rect { x, y, width, height } = sheet.trimmed;
                put!(&mut operators, [x, y, width, height], " re W n");
            }
            put!(&mut operators, name, " Do Q EMC\n");
            object.contents.push(file.intern_stream(b"", &operators)?);
            let to_pixels = placement.then(points_to_pixels(object.media_box.height));
            for (rect, target) in &sheet.links {
                if let Target::Url(url) = target {
                    links.add(
                        index,
                        &[Link { rect: to_pixels.bounds(*rect), target: LinkTarget::Url(url), mark: None }],
                    )?;
                }
            }
        }
        // `body { background: white }` means the paper, which here is the stationery.
        let is_paper = |command: &&Command<'_>| {
            matches!(command, Command::FillRect { rect, color: Color { red: 255, green: 255, blue: 255, .. } }
                if 2.0 * rect.width * rect.height > page.size.width * page.size.height)
        };
        let paper = if object.contents.is_empty() { 0 } else { page.commands.iter().take_while(is_paper).count() };
        Ok(&page.commands[paper..])
    }
}

impl Stationery {
    fn page_under(&self, index: usize) -> Option<usize> {
        let turn = match self.under {
            Under::All => index,
            Under::First => (index == 0).then_some(0)?,
            Under::Following => index.checked_sub(1)?,
        };
        Some(turn.min(self.pdf.pages.len().checked_sub(1)?))
    }
}

/// What puts a sheet at the top of a page, in the middle, and whether it has to be scaled for that.
fn fit(sheet: Rect, page: Rect) -> (Transform, bool) {
    let is_scaled = (sheet.width - page.width).abs().max((sheet.height - page.height).abs()) > SAME_SIZE;
    let scale = if is_scaled { (page.width / sheet.width).min(page.height / sheet.height) } else { 1.0 };
    let left = (page.width - scale * sheet.width) / 2.0 - scale * sheet.x;
    (Transform([scale, 0.0, 0.0, scale, left, page.height - scale * (sheet.y + sheet.height)]), is_scaled)
}

fn millimetres(paper: Rect) -> String {
    let [width, height] = [paper.width, paper.height].map(|points| points * 25.4 / 72.0);
    format!("{width:.0} × {height:.0} mm")
}
