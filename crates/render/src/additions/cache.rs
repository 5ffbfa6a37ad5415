//! Reading a PDF costs more than drawing it, so a template keeps what it has read of its assets.

use std::sync::Arc;

use bytes::Bytes;
use crms_base::{Budget, Recent, Resources, Result};
use crms_pdf::ImportedPdf;

use super::file_and_pages;

/// What one template keeps. One that all tenants share meets a letterhead for each.
const MAX_KEPT_FILES: usize = 256;
const MAX_KEPT_BYTES: usize = 64 << 20;

/// The assets that a template has read as PDFs, by address and content: a tenant's asset has the same address as every
/// other tenant's.
pub(crate) struct ImportCache(Recent<(String, Bytes), Arc<ImportedPdf>>);

impl Default for ImportCache {
    fn default() -> Self {
        Self(Recent::new(MAX_KEPT_BYTES))
    }
}

impl ImportCache {
    pub(super) fn import(&self, address: &str, resources: Resources<'_>, budget: &Budget) -> Result<Arc<ImportedPdf>> {
        let (file, pages) = file_and_pages(address)?;
        let content = resources.load(file)?;
        // An attachment belongs to its request, and must not outlive it.
        if !file.split_once(':').is_some_and(|(scheme, _)| scheme.eq_ignore_ascii_case("asset")) {
            return ImportedPdf::read(file, &content, pages, budget).map(Arc::new);
        }
        let is_same = |known: &Bytes| std::ptr::eq(&**known, &*content) || *known == content;
        if let Some(pdf) = self.0.find(|known| known.0 == address && is_same(&known.1)) {
            return Ok(pdf);
        }
        let pdf = Arc::new(ImportedPdf::read(file, &content, pages, budget)?);
        // Even the largest is kept, if alone.
        let footprint = (content.len() + pdf.footprint()).clamp(MAX_KEPT_BYTES / MAX_KEPT_FILES, MAX_KEPT_BYTES);
        Ok(self.0.keep((address.to_owned(), content), pdf, footprint))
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
