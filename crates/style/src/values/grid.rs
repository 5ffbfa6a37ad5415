//! Values of grid layout, and the counts that multi-column layout shares with it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Input, custom_ident, integer, positive_integer, positive_length_percentage, string};
use crate::computed::*;
use crate::tokens::{BRACKETS, Token, Unit};

/// A positive integer, clamped to the limit on tracks.
pub(crate) fn track_count(input: &mut Input<'_>) -> Option<u16> {
    let count = u16::try_from(positive_integer(input)?).ok();
    count.filter(|&count| count <= MAX_TRACKS).or_else(|| input.approximate(MAX_TRACKS))
}

/// <https://drafts.csswg.org/css-grid/#track-sizing>
pub(crate) fn track_list(input: &mut Input<'_>) -> Option<TrackList> {
    if input.eat("none") {
        return Some(TrackList::NONE);
    }
    let (mut components, mut line_names) = between_names(input, track_component)?;
    let is_automatic = |component: &&TrackComponent| {
        matches!(component, TrackComponent::Repeat { count: RepeatCount::AutoFill | RepeatCount::AutoFit, .. })
    };
    let is_fixed = |size: &TrackSize| [size.min, size.max].iter().any(|bound| matches!(bound, TrackBreadth::Fixed(_)));
    match components.iter().filter(is_automatic).count() {
        0 => {}
        1 if components.iter().flat_map(sizes).all(is_fixed) => {}
        _ => return None,
    }
    if clamp(&mut components) {
        line_names.truncate(components.len() + 1);
        input.approximate(());
    }
    Some(TrackList { components, line_names })
}

fn sizes(component: &TrackComponent) -> &[TrackSize] {
    match component {
        TrackComponent::Single(size) => std::slice::from_ref(size),
        TrackComponent::Repeat { tracks, .. } => tracks,
    }
}

/// Drops the tracks past the limit, and tells whether there were any.
fn clamp(components: &mut Vec<TrackComponent>) -> bool {
    let mut room = usize::from(MAX_TRACKS);
    for (index, component) in components.iter_mut().enumerate() {
        let length = sizes(component).len();
        let (fitting, mut once) = (room / length, 1);
        let count = match component {
            TrackComponent::Repeat { count: RepeatCount::Count(count), .. } => count,
            _ => &mut once,
        };
        if usize::from(*count) > fitting {
            *count = fitting as u16;
            components.truncate(index + usize::from(fitting > 0));
            return true;
        }
        room -= usize::from(*count) * length;
    }
    false
}

/// One value or more, and the names of the lines around each.
fn between_names<T>(input: &mut Input<'_>, read: fn(&mut Input<'_>) -> Option<T>) -> Option<(Vec<T>, Vec<LineNames>)> {
    let mut names = vec![input.attempt(line_names).unwrap_or_default()];
    let values =
        input.repeated(|input| read(input).inspect(|_| names.push(input.attempt(line_names).unwrap_or_default())));
    Some((values?, names))
}

pub(crate) fn line_names(input: &mut Input<'_>) -> Option<LineNames> {
    input.arguments_of(BRACKETS)?.entirely(|input| Some(input.repeated(line_name).unwrap_or_default()))
}

pub(crate) fn line_name(input: &mut Input<'_>) -> Option<Arc<str>> {
    if input.eat("span") || input.eat("auto") { None } else { custom_ident(input) }
}

fn track_component(input: &mut Input<'_>) -> Option<TrackComponent> {
    let Some(arguments) = input.arguments_of("repeat") else { return track_size(input).map(TrackComponent::Single) };
    arguments.entirely(|input| {
        let count = match input.attempt(Input::word) {
            None => RepeatCount::Count(track_count(input)?),
            Some("auto-fill") => RepeatCount::AutoFill,
            Some("auto-fit") => RepeatCount::AutoFit,
            Some(_) => return None,
        };
        input.comma()?;
        between_names(input, track_size).map(|(tracks, line_names)| TrackComponent::Repeat {
            count,
            tracks,
            line_names,
        })
    })
}

pub(crate) fn track_size(input: &mut Input<'_>) -> Option<TrackSize> {
    if let Some(arguments) = input.arguments_of("fit-content") {
        let limit = arguments.entirely(positive_length_percentage)?;
        return Some(TrackSize { min: TrackBreadth::Auto, max: TrackBreadth::FitContent(limit) });
    }
    if let Some(arguments) = input.arguments_of("minmax") {
        let [min, max] = arguments.entirely(|input| input.separated(breadth))?.try_into().ok()?;
        return (!matches!(min, TrackBreadth::Fraction(_))).then_some(TrackSize { min, max });
    }
    let max = breadth(input)?;
    Some(TrackSize { min: if let TrackBreadth::Fraction(_) = max { TrackBreadth::Auto } else { max }, max })
}

fn breadth(input: &mut Input<'_>) -> Option<TrackBreadth> {
    if let Token::Dimension(fraction @ 0.0.., Unit::Fr) = *input.peek()? {
        return input.token().map(|_| TrackBreadth::Fraction(fraction.min(MAX_SPECIFIED_PX)));
    }
    match input.attempt(Input::word) {
        None => positive_length_percentage(input).map(TrackBreadth::Fixed),
        Some("auto") => Some(TrackBreadth::Auto),
        Some("min-content") => Some(TrackBreadth::MinContent),
        Some("max-content") => Some(TrackBreadth::MaxContent),
        Some(_) => None,
    }
}

pub(crate) fn auto_tracks(input: &mut Input<'_>) -> Option<Vec<TrackSize>> {
    let mut tracks = input.repeated(track_size)?;
    if tracks.len() > MAX_TRACKS.into() {
        tracks.truncate(MAX_TRACKS.into());
        input.approximate(());
    }
    Some(tracks)
}

pub(crate) fn auto_flow(input: &mut Input<'_>) -> Option<GridAutoFlow> {
    match input.repeated(Input::word)?[..] {
        ["row"] => Some(GridAutoFlow::Row),
        ["column"] => Some(GridAutoFlow::Column),
        ["dense"] | ["row", "dense"] | ["dense", "row"] => Some(GridAutoFlow::RowDense),
        ["column", "dense"] | ["dense", "column"] => Some(GridAutoFlow::ColumnDense),
        _ => None,
    }
}

/// <https://drafts.csswg.org/css-grid/#grid-template-areas-property>
pub(crate) fn grid_areas(input: &mut Input<'_>) -> Option<GridAreas> {
    let mut strings = input.repeated(string)?;
    let limit = usize::from(MAX_TRACKS);
    let has_more_rows = strings.drain(limit.min(strings.len())..).len() > 0;
    let rows = strings.iter().map(|text| area_cells(text)).collect::<Option<Vec<_>>>()?;
    let width = rows.first()?.len();
    if width == 0 || rows.iter().any(|row| row.len() != width) {
        return None;
    }
    if has_more_rows || width > limit {
        input.approximate(());
    }
    // Each area with the number of its cells, which fill its bounds if it is a rectangle.
    let (mut areas, mut places) = (Vec::<(GridArea, usize)>::new(), FxHashMap::default());
    for (row, cells) in (1..).zip(&rows) {
        for (column, &name) in (1..=MAX_TRACKS).zip(cells).filter(|(_, name)| !name.starts_with('.')) {
            let place = *places.entry(name).or_insert_with(|| {
                areas.push((GridArea { name: name.into(), rows: row..row, columns: column..column }, 0));
                areas.len() - 1
            });
            let (area, count) = &mut areas[place];
            area.rows.end = row + 1;
            area.columns = area.columns.start.min(column)..area.columns.end.max(column + 1);
            *count += 1;
        }
    }
    let rectangle = |(area, count): (GridArea, usize)| (area.rows.len() * area.columns.len() == count).then_some(area);
    let areas = areas.into_iter().map(rectangle).collect::<Option<_>>()?;
    Some(GridAreas { areas, row_count: rows.len() as u16, column_count: width.min(limit) as u16 })
}

/// Names, and runs of dots for the cells without one.
fn area_cells(row: &str) -> Option<Vec<&str>> {
    let mut cells = Vec::new();
    let mut rest = row.trim_ascii_start();
    while !rest.is_empty() {
        let is_name = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_') || !c.is_ascii();
        let after = if rest.starts_with('.') { rest.trim_start_matches('.') } else { rest.trim_start_matches(is_name) };
        cells.push(rest.strip_suffix(after).filter(|cell| !cell.is_empty())?);
        rest = after.trim_ascii_start();
    }
    Some(cells)
}

/// <https://drafts.csswg.org/css-grid/#line-placement>
pub(crate) fn grid_placement(input: &mut Input<'_>) -> Option<GridPlacement> {
    if input.eat("auto") {
        return Some(GridPlacement::Auto);
    }
    let span_before = input.eat("span");
    let name_before = input.attempt(line_name);
    let written = input.attempt(integer);
    let name = name_before.or_else(|| input.attempt(line_name));
    let is_span = span_before || input.eat("span");
    let limit = i32::from(MAX_TRACKS);
    let number = written.map(|number| number.clamp(-limit, limit) as i16);
    if number.map(i32::from) != written {
        input.approximate(());
    }
    match (is_span, name, number) {
        (_, _, Some(0)) | (true, _, Some(..0)) | (_, None, None) => None,
        (true, None, Some(count)) => Some(GridPlacement::Span(count.unsigned_abs())),
        (true, Some(name), count) => Some(GridPlacement::NamedSpan(name, count.map_or(1, i16::unsigned_abs))),
        (false, None, Some(line)) => Some(GridPlacement::Line(line)),
        (false, Some(name), line) => Some(GridPlacement::NamedLine(name, line.unwrap_or(0))),
    }
}
