//! Reading a PDF costs more than drawing it, so a template keeps what it has read of its assets.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use bytes::Bytes;
use crms_base::{Budget, Resources, Result};
use crms_pdf::ImportedPdf;

use super::file_and_pages;

/// What one template keeps. One that all tenants share meets a letterhead for each.
const MAX_KEPT_FILES: usize = 256;
const MAX_KEPT_BYTES: usize = 64 << 20;

/// The assets that a template has read as PDFs, the most recently used first.
#[derive(Default)]
pub(crate) struct ImportCache(Mutex<VecDeque<Kept>>);

struct Kept {
    address: String,
    /// A tenant's asset has the same address as every other tenant's.
    content: Bytes,
    pdf: Arc<ImportedPdf>,
    footprint: usize,
}

impl ImportCache {
    pub(super) fn import(&self, address: &str, resources: Resources<'_>, budget: &Budget) -> Result<Arc<ImportedPdf>> {
        let (file, pages) = file_and_pages(address)?;
        let content = resources.load(file)?;
        // An attachment belongs to its request, and must not outlive it.
        if !file.split_once(':').is_some_and(|(scheme, _)| scheme.eq_ignore_ascii_case("asset")) {
            return ImportedPdf::read(file, &content, pages, budget).map(Arc::new);
        }
        let kept = match self.take(address, &content) {
            Some(kept) => kept,
            None => {
                let pdf = Arc::new(ImportedPdf::read(file, &content, pages, budget)?);
                Kept { address: address.to_owned(), footprint: content.len() + pdf.footprint(), content, pdf }
            }
        };
        let pdf = kept.pdf.clone();
        self.put(kept);
        Ok(pdf)
    }

    fn take(&self, address: &str, content: &Bytes) -> Option<Kept> {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_same = |kept: &Kept| std::ptr::eq(&*kept.content, &**content) || kept.content == content;
        let index = all.iter().position(|kept| kept.address == address && is_same(kept))?;
        all.remove(index)
    }

    fn put(&self, kept: Kept) {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.push_front(kept);
        let sums = all.iter().scan(0, |sum, kept| {
            *sum += kept.footprint;
            Some(*sum)
        });
        let fitting = sums.take_while(|sum| *sum <= MAX_KEPT_BYTES).count();
        all.truncate(fitting.clamp(1, MAX_KEPT_FILES));
    }
}

#[cfg(test)]
mod tests {
    use crms_base::Files;
    use crms_graphics::{Document, Page, PageSink};
    use crms_pdf::{PdfOptions, PdfWriter};

    use super::*;

    #[test]
    fn an_asset_is_read_once_and_an_attachment_is_never_kept() {
        let (budget, cache) = (Budget::default(), ImportCache::default());
        let mut writer = PdfWriter::new(PdfOptions::new(std::time::UNIX_EPOCH), &budget);
        writer.page(&Page::default()).unwrap();
        let pdf = writer.finish(&Document::default()).unwrap();
        let import = |address| {
            // A profile's assets arrive anew with each request.
            let files = Files::from([("a".to_owned(), pdf.clone().into())]);
            let resources = Resources { tenant_assets: &files, attachments: &files, ..Resources::default() };
            cache.import(address, resources, &budget).unwrap()
        };
        assert!(Arc::ptr_eq(&import("asset:tenant/a"), &import("asset:tenant/a")));
        assert_eq!(Arc::strong_count(&import("attachment:a")), 1);
    }
}
