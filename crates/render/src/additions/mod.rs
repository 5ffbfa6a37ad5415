//! The existing PDFs that markup adds to its pages, with `<link rel="stationery">` and `<link rel="appendix">`.

mod cache;

use std::ops::RangeInclusive;

use crms_base::{Budget, Problem, ProblemKind, Resources, Result, abridged};
use crms_pdf::{Additions, Appendix, Stationery, Under};
use crms_style::StyledDocument;

pub(crate) use self::cache::ImportCache;

/// Links of each of the two kinds.
const MAX_LINKS: usize = 1000;

/// Reads every PDF that a document links.
pub(crate) fn gather(
    document: &StyledDocument,
    resources: Resources<'_>,
    cache: &ImportCache,
    budget: &Budget,
) -> Result<Additions> {
    let attribute = |link, name| document.attribute(link, name).map(str::trim).filter(|value| !value.is_empty());
    let linked = |relation: &'static str| {
        document.links(relation).enumerate().map(move |(index, link)| {
            if index == MAX_LINKS {
                return Err(Problem::limit_exceeded(&format!("links with rel=\"{relation}\""), MAX_LINKS));
            }
            let missing = || refusal(format!("a <link rel=\"{relation}\"> has no href"), "Write href=\"asset:<name>\"");
            Ok((link, cache.import(attribute(link, "href").ok_or_else(missing)?, resources, budget)?))
        })
    };
    let stationery = |(link, pdf)| Ok(Stationery { pdf, under: under(attribute(link, "data-pages"))? });
    let appendix = |(link, pdf)| Appendix { pdf, title: attribute(link, "title").map(str::to_owned) };
    Ok(Additions {
        stationery: linked("stationery").map(|found| found.and_then(stationery)).collect::<Result<_>>()?,
        appendices: linked("appendix").map(|found| found.map(appendix)).collect::<Result<_>>()?,
    })
}

fn under(pages: Option<&str>) -> Result<Under> {
    match pages.map(str::to_ascii_lowercase).as_deref() {
        None | Some("all") => Ok(Under::All),
        Some("first") => Ok(Under::First),
        Some("following") => Ok(Under::Following),
        Some(other) => {
            Err(refusal(format!("data-pages={} names no pages", abridged(other)), "Write all, first or following"))
        }
    }
}

/// Splits off `#page=2` or `#page=2-4`.
fn file_and_pages(address: &str) -> Result<(&str, Option<RangeInclusive<usize>>)> {
    let Some((file, pages)) = address.rsplit_once("#page=") else { return Ok((address, None)) };
    let (first, last) = pages.split_once('-').unwrap_or((pages, pages));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok((file, Some(first..=last))),
        _ => {
            Err(refusal(format!("{} names no pages", abridged(address)), "Write #page=2 or #page=2-4; the first is 1"))
        }
    }
}

fn refusal(detail: String, hint: &str) -> Problem {
    Problem::new(ProblemKind::RenderResourceRefused, detail).with_hint(hint)
}
