//! The `size` of a page: <https://drafts.csswg.org/css-page/#page-size-prop>.

use super::{Input, axes, positive_pixels};
use crate::computed::{A4, Axes, Length};

pub(crate) fn paper_size(input: &mut Input<'_>) -> Option<Axes<Length>> {
    if input.eat("auto") {
        return Some(A4);
    }
    // Paper is a part of nothing, so it takes the nearest length.
    let side = |input: &mut Input<'_>| positive_pixels(input, None).map(Length::from_px);
    if let Some(size) = input.attempt(axes(side)) {
        return (size.x.min(size.y) > Length::ZERO).then_some(size);
    }
    let orientation_before = input.attempt(is_landscape);
    let paper = input.attempt(named_paper);
    let landscape = orientation_before.or_else(|| input.attempt(is_landscape));
    let Axes { x, y } = paper.or(landscape.map(|_| A4))?;
    Some(if landscape == Some(true) { Axes { x: y, y: x } } else { Axes { x, y } })
}

fn is_landscape(input: &mut Input<'_>) -> Option<bool> {
    match input.word()? {
        "landscape" => Some(true),
        "portrait" => Some(false),
        _ => None,
    }
}

fn named_paper(input: &mut Input<'_>) -> Option<Axes<Length>> {
    let (width, height) = match input.word()? {
        "letter" => (215.9, 279.4),
        "legal" => (215.9, 355.6),
        "ledger" => (279.4, 431.8),
        name => numbered_paper(name).map(|(width, height)| (f32::from(width), f32::from(height)))?,
    };
    Some(Axes { x: Length::from_mm(width), y: Length::from_mm(height) })
}

/// Each size of a series is the one before it folded in half, rounded down to a millimetre.
fn numbered_paper(name: &str) -> Option<(u16, u16)> {
    let series = [("a", (841, 1189)), ("b", (1000, 1414)), ("c", (917, 1297)), ("jis-b", (1030, 1456))];
    series.into_iter().find_map(|(prefix, largest)| {
        let folds: u8 = name.strip_prefix(prefix)?.parse().ok().filter(|&folds| folds <= 10)?;
        Some((0..folds).fold(largest, |(width, height), _| (height / 2, width)))
    })
}
