//! The one place that decides what a document may load and link to. Nothing comes from the network or a disk.

use std::collections::BTreeMap;

use bytes::Bytes;
use data_url::DataUrl;
use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};
use percent_encoding::percent_decode_str;

use crate::{Problem, ProblemKind, Result};

/// Files in memory, by name.
pub type Files = BTreeMap<String, Bytes>;

static NO_FILES: Files = Files::new();

/// The files that one render can reach.
#[derive(Clone, Copy, Debug)]
pub struct Resources<'a> {
    /// Reached as `asset:<name>`.
    pub assets: &'a Files,
    /// Reached as `asset:tenant/<name>`.
    pub tenant_assets: &'a Files,
    /// Reached as `attachment:<name>`.
    pub attachments: &'a Files,
    /// The largest content of a `data:` URL, in bytes.
    pub max_data_url: usize,
}

impl Default for Resources<'_> {
    fn default() -> Self {
        Self { assets: &NO_FILES, tenant_assets: &NO_FILES, attachments: &NO_FILES, max_data_url: 50 << 20 }
    }
}

impl Resources<'_> {
    /// The bytes at an address, for a format that embeds them. Any other address is refused.
    pub fn load(&self, address: &str) -> Result<Bytes> {
        if let Some(found) = self.named(address, ProblemKind::RenderResourceRefused) {
            return found;
        }
        let Ok(url) = DataUrl::process(address) else {
            return Err(refused(address, "lies outside the template, and nothing is loaded from there")
                .with_hint("Add the file as an asset and write asset:<name>, or send it as attachment:<name>"));
        };
        match url.decode_to_vec() {
            Ok((content, _)) if content.len() <= self.max_data_url => Ok(content.into()),
            Ok(_) => Err(refused(address, &format!("holds more than {} bytes", self.max_data_url))
                .with_hint("Use a smaller file")),
            Err(_) => Err(refused(address, "is not valid Base64").with_hint("Encode the file again")),
        }
    }

    /// The bytes of an asset or attachment, for a format that leaves other addresses as written (`None`).
    pub fn load_named(&self, address: &str) -> Option<Result<Bytes>> {
        self.named(address, ProblemKind::RenderAssetUnknown)
    }

    fn named(&self, address: &str, if_unknown: ProblemKind) -> Option<Result<Bytes>> {
        let (scheme, name) = address.trim().split_once(':')?;
        let (files, name) = if scheme.eq_ignore_ascii_case("attachment") {
            (self.attachments, name)
        } else if scheme.eq_ignore_ascii_case("asset") {
            name.strip_prefix("tenant/").map_or((self.assets, name), |name| (self.tenant_assets, name))
        } else {
            return None;
        };
        let found = files.get(name).or_else(|| {
            // macOS stores the ü of a file's name as u and two dots, and editors type it as one character.
            let name = percent_decode_str(name).decode_utf8_lossy();
            let composed = ComposingNormalizerBorrowed::new_nfc().normalize(&name);
            let decomposed = DecomposingNormalizerBorrowed::new_nfd().normalize(&name);
            [&name, &composed, &decomposed].into_iter().find_map(|name| files.get(name.as_ref()))
        });
        Some(found.cloned().ok_or_else(|| {
            let known: Vec<&str> = files.keys().take(20).map(String::as_str).collect();
            let hint = match known.as_slice() {
                [] => format!("Add the {scheme}; there are none"),
                _ => format!("Add the {scheme}, or use one of: {}", known.join(", ")),
            };
            Problem::new(if_unknown, format!("{} does not exist", abridged(address))).with_hint(hint)
        }))
    }
}

/// Whether an address may be written as a link. Any other leaves its text plain.
pub fn is_hyperlink(address: &str) -> bool {
    let address = address.trim();
    let allowed = |scheme: &str| ["http", "https", "mailto", "tel"].iter().any(|s| scheme.eq_ignore_ascii_case(s));
    address.starts_with('#') || address.split_once(':').is_some_and(|(scheme, _)| allowed(scheme))
}

fn refused(address: &str, why: &str) -> Problem {
    Problem::new(ProblemKind::RenderResourceRefused, format!("{} {why}", abridged(address)))
}

/// An address in quotes, cut short for a message: a `data:` URL can be megabytes long.
pub fn abridged(address: &str) -> String {
    match address.char_indices().nth(80) {
        Some((end, _)) => format!("\"{}…\"", &address[..end]),
        None => format!("\"{address}\""),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_named_files_and_data_urls_load() {
        let assets = Files::from([("my logo.svg".to_owned(), Bytes::from("logo"))]);
        let resources = Resources { assets: &assets, ..Resources::default() };
        assert_eq!(resources.load("asset:my logo.svg").unwrap(), "logo");
        assert_eq!(resources.load(" ASSET:my%20logo.svg").unwrap(), "logo");
        assert_eq!(resources.load("data:text/plain;base64,aGk=").unwrap(), "hi");
        for address in ["https://example.com/a.png", "file:///a.png", "a.png", "asset:b.svg", "attachment:my logo.svg"]
        {
            assert_eq!(resources.load(address).unwrap_err().kind, ProblemKind::RenderResourceRefused, "{address}");
        }
    }

    #[test]
    fn html_leaves_other_addresses_alone() {
        let resources = Resources::default();
        assert!(resources.load_named("https://example.com/a.png").is_none());
        assert_eq!(resources.load_named("asset:a").unwrap().unwrap_err().kind, ProblemKind::RenderAssetUnknown);
    }

    #[test]
    fn links_keep_to_four_schemes_and_fragments() {
        assert!(["https://example.com", "MAILTO:a@example.com", "tel:+49", "#top"].into_iter().all(is_hyperlink));
        assert!(!["javascript:alert(1)", "java\nscript:x", "file:///a", "page.html", ""].into_iter().any(is_hyperlink));
    }
}
