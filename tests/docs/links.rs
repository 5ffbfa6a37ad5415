//! Links between the pages, and to other files of the project.

use std::fs;
use std::path::Path;

use pulldown_cmark::{Event, Tag, TagEnd};

use crate::pages::{self, Page, ROOT, assert_no_faults};

fn links(page: &Page) -> Vec<String> {
    let addresses = page.parser().filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some(dest_url.into_string()),
        _ => None,
    });
    addresses.filter(|address| !address.starts_with("https://") && !address.starts_with("mailto:")).collect()
}

/// The anchors of the headings, as GitHub and GitLab make them.
fn anchors(page: &Page) -> Vec<String> {
    let (mut anchors, mut text) = (Vec::new(), String::new());
    for event in page.parser() {
        match event {
            Event::Start(Tag::Heading { .. }) => text.clear(),
            Event::Text(piece) | Event::Code(piece) => text.push_str(&piece),
            Event::End(TagEnd::Heading(_)) => {
                let kept = text.replace(|letter: char| !letter.is_alphanumeric() && !" -_".contains(letter), "");
                anchors.push(kept.to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

fn leads_somewhere(page: &Page, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let own = Path::new(ROOT).join(&page.name);
    let target = if file.is_empty() { own } else { own.with_file_name(file) };
    if anchor.is_empty() {
        return target.exists();
    }
    let has_anchor = |text| anchors(&Page { name: file.to_owned(), text }).iter().any(|found| found == anchor);
    fs::read_to_string(target).is_ok_and(has_anchor)
}

#[test]
fn every_link_leads_to_a_file_and_its_heading() {
    assert_no_faults(pages::all().iter().flat_map(|page| {
        let dead = links(page).into_iter().filter(|link| !leads_somewhere(page, link));
        dead.map(|link| format!("{}: {link}", page.name))
    }));
}

#[test]
fn the_readme_lists_each_page_once() {
    let pages = pages::all();
    let readme = pages.iter().find(|page| page.name == "README.md").unwrap();
    let (_, list) = readme.text.split_once("## Documentation").unwrap();
    for page in pages.iter().filter(|page| page.name != readme.name) {
        assert_eq!(list.matches(&format!("]({})", page.name)).count(), 1, "{}", page.name);
    }
}
