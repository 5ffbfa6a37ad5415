//! Where the parts of an SVG may have ink. `usvg` knows that exactly, but strokes every path to find out, which costs
//! more than all the rest of reading and drawing it.

use std::f32::consts::SQRT_2;

use crms_graphics::Rect;
use usvg::{Group, LineJoin, Node, Path, Stroke};

use super::convert::transform;

/// In the group's own user space, with a margin for smoothed edges.
pub fn ink_bounds(group: &Group) -> Option<Rect> {
    of_group(group).map(|bounds| grown(bounds, bounds.width.max(bounds.height) / 16.0))
}

fn of_group(group: &Group) -> Option<Rect> {
    let parts = group.children().iter().filter_map(|child| match child {
        Node::Group(inner) => Some(transform(inner.transform()).bounds(of_group(inner)?)),
        Node::Path(path) => Some(of_path(path)),
        Node::Text(text) => Some(rect(text.stroke_bounding_box())),
        Node::Image(image) => Some(rect(image.bounding_box())),
    });
    let all = parts.reduce(|all, part| Rect::around([all, part].into_iter().flat_map(Rect::corners)))?;
    match group.clip_path() {
        Some(clip) => intersection(all, transform(clip.transform()).bounds(of_group(clip.root())?)),
        None => Some(all),
    }
}

/// A curve stays within its control points.
fn of_path(path: &Path) -> Rect {
    grown(rect(path.data().bounds()), path.stroke().map_or(0.0, reach))
}

/// How far from its path a stroke can lie: at the corner of a square cap, or at the tip of a miter.
fn reach(stroke: &Stroke) -> f32 {
    let is_mitered = matches!(stroke.linejoin(), LineJoin::Miter | LineJoin::MiterClip);
    stroke.width().get() / 2.0 * if is_mitered { stroke.miterlimit().get().max(SQRT_2) } else { SQRT_2 }
}

fn grown(Rect { x, y, width, height }: Rect, margin: f32) -> Rect {
    Rect { x: x - margin, y: y - margin, width: width + 2.0 * margin, height: height + 2.0 * margin }
}

fn intersection(a: Rect, b: Rect) -> Option<Rect> {
    let (x, y) = (a.x.max(b.x), a.y.max(b.y));
    let (width, height) = ((a.x + a.width).min(b.x + b.width) - x, (a.y + a.height).min(b.y + b.height) - y);
    (width > 0.0 && height > 0.0).then_some(Rect { x, y, width, height })
}

fn rect(rect: usvg::Rect) -> Rect {
    Rect { x: rect.x(), y: rect.y(), width: rect.width(), height: rect.height() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bounds_hold_all_the_ink() {
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..300 {
            let [a, b, c, d, e, f, width, limit, turn] = [(); 9].map(|()| random.u8(1..90));
            let join = random.choice(["miter", "round", "bevel"]).unwrap();
            let cap = random.choice(["butt", "round", "square"]).unwrap();
            let clip = random.choice(["none", "url(#c)"]).unwrap();
            let text = format!(
                "<svg xmlns='http://www.w3.org/2000/svg'><clipPath id='c'><circle cx='{a}' cy='{b}' r='{f}'/></clipPath>
                <g transform='rotate({turn})' clip-path='{clip}'><path d='M{a} {b}L{c} {d}Q{e} {f} {b} {a}' stroke='red'
                stroke-width='{width}' stroke-miterlimit='{limit}' stroke-linejoin='{join}' stroke-linecap='{cap}'/></g></svg>"
            );
            let tree = usvg::Tree::from_str(&text, &Default::default(), &Default::default()).unwrap();
            let (ours, exact) = (grown(of_group(tree.root()).unwrap(), 1.0), tree.root().layer_bounding_box().unwrap());
            assert!(ours.x <= exact.left() && ours.x + ours.width >= exact.right(), "{text}");
            assert!(ours.y <= exact.top() && ours.y + ours.height >= exact.bottom(), "{text}");
        }
    }
}
