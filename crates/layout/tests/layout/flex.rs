//! Flex containers, on one page and across several.

use crate::harness::*;

#[test]
fn free_space_goes_between_items_or_into_those_that_grow() {
    assert_eq!(
        lay_out("<div style='display: flex; justify-content: space-between'><p>a</p><p>bb</p></div>").at("bb"),
        (0, 288, 0)
    );
    let pages = lay_out("<div style='display: flex; gap: 30px'><p style='flex: 2'>a</p><p style='flex: 1'>b</p></div>");
    assert_eq!(pages.at("b"), (0, 210, 0));
}

#[test]
fn items_stretch_or_align_across_their_line() {
    let pages = lay_out(
        "<div style='display: flex'><p>a<br>b<br>c</p><p class=r>d</p><p style='align-self: center'>e</p>f</div>",
    );
    assert_eq!((pages.rects(0, RED), pages.at("e"), pages.at("f")), (vec![[6, 0, 6, 30]], (0, 12, 10), (0, 18, 0)));
}

#[test]
fn items_shrink_no_further_than_their_longest_word() {
    let pages = lay_out("<div style='display: flex; width: 10px'><p>aa bbb</p><p>c</p></div>");
    assert_eq!([pages.at("bbb"), pages.at("c")], [(0, 0, 10), (0, 18, 0)]);
}

#[test]
fn a_column_pushes_its_footer_to_the_minimum_height() {
    let pages = lay_out(
        "<div style='display: flex; flex-direction: column; min-height: 100vh'><p style='flex: 1'>a</p><p>b</p></div>",
    );
    assert_eq!((pages.at("b"), pages.sizes.len()), ((0, 0, 90), 1));
}

#[test]
fn order_and_wrapping_decide_the_places() {
    let pages = lay_out(
        "<style>p { width: 50% }</style><div style='display: flex; flex-wrap: wrap'><p style='order: 1'>a<p>b<p>c</div>",
    );
    assert_eq!([pages.at("b"), pages.at("c"), pages.at("a")], [(0, 0, 0), (0, 150, 0), (0, 0, 10)]);
}

#[test]
fn items_side_by_side_break_side_by_side() {
    let pages =
        lay_out(&format!("<div style='display: flex'><p>{}</p><p>{}</p></div>end", lines("a", 25), lines("b", 12)));
    assert_eq!([pages.at("a24"), pages.at("b11"), pages.at("end")], [(2, 0, 40), (1, 18, 10), (2, 0, 50)]);
}

#[test]
fn deep_nesting_is_not_exponential() {
    let open = "<div style='display: flex'><div style='display: flex; flex-direction: column'><table><td><span style='display: inline-block'>";
    assert_eq!(lay_out(&format!("{}a", open.repeat(12))).at("a"), (0, 0, 0));
}

#[test]
fn a_stretched_item_keeps_up_with_a_sibling_that_breaks_have_lengthened() {
    let cards = ["a", "b", "c"].map(|name| format!("<p style='break-inside: avoid'>{}</p>", lines(name, 6))).concat();
    let pages = lay_out(&format!("<div style='display: flex'><div class=r style='width: 50px'/><div>{cards}"));
    assert_eq!([1, 2].map(|page| pages.rects(page, RED)), [[[0, 0, 50, 100]], [[0, 0, 50, 60]]]);
}

#[test]
fn items_that_overflow_their_container_across_pages_push_on_what_follows() {
    let css = "display: flex; flex-direction: column; height: 100px";
    assert_eq!(lay_out(&format!("<div style='{css}'><p>{}</div>end", lines("a", 14))).at("end"), (1, 0, 40));
}

#[test]
fn only_a_column_changes_the_named_page_between_its_items() {
    let items = "<p style='page: cover; width: 100%'>a</p><p>b</p>";
    let pages = |css| lay_out(&format!("<div style='display: flex; {css}'>{items}</div>")).text();
    assert_eq!(pages("flex-wrap: wrap"), ["a b"]);
    assert_eq!(pages("flex-direction: column"), ["a", "b"]);
}

#[test]
fn columns_that_add_up_to_their_row_do_not_wrap() {
    let mut random = fastrand::Rng::with_seed(12);
    for _ in 0..40 {
        let (count, row) = (random.usize(2..13), random.f64() * 20.0 + 55.0);
        let part = [format!("{:.8}%", 100.0 / count as f64), format!("{}mm", row / count as f64)];
        let (width, items) = (&part[random.usize(..2)], "<p>a</p>".repeat(count - 1));
        for (outer, inner) in [("display: flex; flex-wrap: wrap", "flex: none"), ("", "float: left")] {
            let sheet = format!("div {{ {outer}; width: {row}mm }} p {{ {inner}; width: {width} }}");
            let pages = lay_out(&format!("<style>{sheet}</style><div>{items}<p>z</div>"));
            assert_eq!(pages.at("z").2, 0, "{sheet}");
        }
    }
}

#[test]
fn a_nested_container_is_as_tall_as_its_items_come_out() {
    for (item, height) in [("", 30), ("height: 10px; overflow: scroll", 30), ("margin-bottom: 10px", 40)] {
        let nested = format!("<div style='display: flex'><p style='{item}'>a<br>b<br>c</p></div>");
        let pages = lay_out(&format!("<div style='display: flex; flex-direction: column'>{nested}end</div>"));
        assert_eq!(pages.at("end"), (0, 0, height), "{item}");
    }
}

#[test]
fn columns_that_leave_exactly_their_gaps_stay_in_one_row() {
    for (count, gap) in (2..6).flat_map(|count| (1..11).map(move |gap| (count, gap))) {
        let item = format!("<p style='width: calc((100% - {}mm) / {count})'>a</p>", gap * (count - 1));
        let pages =
            lay_out(&format!("<div style='display: flex; flex-wrap: wrap; gap: {gap}mm'>{}", item.repeat(count)));
        assert!(pages.words.iter().all(|word| word.baseline == pages.words[0].baseline), "{count} with {gap}mm");
    }
}
