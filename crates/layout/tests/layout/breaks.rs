//! Where pages end.

use crate::harness::*;

#[test]
fn orphans_and_widows_move_the_break() {
    let pages = lay_out(&format!("<p>{}</p><p>{}</p><p>{}</p>", lines("a", 9), lines("b", 5), lines("c", 6)));
    assert_eq!(["a8", "b0", "c3", "c4"].map(|word| pages.word(word).page), [0, 1, 1, 2]);
}

#[test]
fn a_box_that_avoids_breaks_moves_whole_unless_no_page_holds_it() {
    let pages = |count| lay_out(&format!("<p>a</p><div style='break-inside: avoid'>{}</div>", lines("b", count)));
    assert_eq!(pages(10).at("b0"), (1, 0, 0));
    assert_eq!(pages(14).at("b13"), (2, 0, 30));
}

#[test]
fn a_heading_stays_with_what_follows() {
    let pages = lay_out(&format!("<p>{}</p><p style='break-after: avoid'>head</p><p>b</p>", lines("a", 9)));
    assert_eq!([pages.at("head"), pages.at("b")], [(1, 0, 0), (1, 0, 10)]);
}

#[test]
fn an_avoided_break_takes_the_last_lines_of_the_box_before() {
    let pages = lay_out(&format!("<p>{}</p><p style='break-before: avoid'>total</p>", lines("a", 10)));
    assert_eq!(pages.text()[1], "a8 a9 total");
}

#[test]
fn a_margin_is_dropped_at_an_unforced_break_and_kept_at_a_forced_one() {
    let pages = lay_out(&format!(
        "<p>{}</p><p style='margin-top: 20px'>b</p><div><p style='margin-top: 20px; break-before: page'>c",
        lines("a", 9)
    ));
    assert_eq!([pages.at("b"), pages.at("c")], [(1, 0, 0), (2, 0, 20)]);
}

#[test]
fn a_margin_that_fills_the_first_page_does_not_push_text_off_it() {
    assert_eq!(lay_out("<p style='margin-top: 150px'>a</p>").at("a"), (1, 0, 0));
}

#[test]
fn millimetres_that_add_up_to_the_page_fit_it() {
    for parts in [3, 7, 8, 11] {
        let labels = format!("<p style='height: {}mm'>a</p>", 297.0 / parts as f32).repeat(parts);
        assert_eq!(lay_out(&format!("<style>@page {{ size: A4 }}</style>{labels}")).sizes.len(), 1, "{parts}");
    }
}

#[test]
fn breaks_at_the_ends_of_the_document_add_no_page() {
    let pages = lay_out(
        "<div></div><p style='break-before: page; break-after: page'>a</p><p style='break-before: page; break-after: page'>b</p>",
    );
    assert_eq!(pages.text(), ["a", "b"]);
}

#[test]
fn a_break_to_a_side_adds_a_blank_page() {
    assert_eq!(lay_out("<p>a</p><p style='break-before: right'>b</p>").text(), ["a", "", "b"]);
}

#[test]
fn a_broken_box_reaches_the_end_of_the_page_and_its_height_goes_on() {
    let pages = lay_out("<p>a</p><div class=r style='height: 120px'></div><p>b</p>");
    assert_eq!(
        (pages.rects(0, RED), pages.rects(1, RED), pages.at("b")),
        (vec![[0, 10, 300, 90]], vec![[0, 0, 300, 30]], (1, 0, 30))
    );
}

#[test]
fn content_that_outgrows_a_fixed_height_across_pages_is_not_overlapped() {
    let pages = lay_out(&format!("<div style='height: 100px'>{}</div><p>end</p>", lines("a", 14)));
    assert_eq!(pages.at("end"), (1, 0, 40));
}

#[test]
fn a_bottom_border_takes_lines_with_it_but_unseen_padding_does_not() {
    let pages = |css| lay_out(&format!("<div style='padding-bottom: 5px; {css}'>{}</div>", lines("a", 10))).text();
    assert_eq!(pages("border-bottom: 1px solid")[1], "a8 a9");
    assert_eq!(pages("").len(), 1);
}

#[test]
fn of_nested_boxes_that_avoid_breaks_the_outer_gives_way() {
    let html = format!(
        "<style>div {{ break-inside: avoid }}</style><div><p>{}</p><div>{}</div></div>",
        lines("a", 7),
        lines("b", 6)
    );
    assert_eq!(lay_out(&html).at("b0"), (1, 0, 0));
}

#[test]
fn inline_blocks_taller_than_a_page_are_sliced_between_their_lines() {
    let column = |name, css| {
        format!(
            "<p class=r style='display: inline-block; vertical-align: top; width: 50%; {css}'>{}</p>",
            lines(name, 14)
        )
    };
    let pages = lay_out(&format!("<p>top</p>{}{}<p>end</p>", column("a", ""), column("b", "padding-top: 5px")));
    assert_eq!(
        [pages.at("a8"), pages.at("b7"), pages.at("b8"), pages.at("a9")],
        [(0, 0, 90), (0, 150, 85), (1, 150, 0), (1, 0, 5)]
    );
    assert_eq!(pages.at("end"), (1, 0, 60));
}

#[test]
fn floats_break_beside_each_other() {
    let column =
        |name| format!("<p style='float: left; width: 50%'>{}</p>", lines(name, if name == "a" { 12 } else { 25 }));
    let pages = lay_out(&format!("{}{}<p style='clear: both'>end</p>", column("a"), column("b")));
    assert_eq!([pages.at("a11"), pages.at("b24"), pages.at("end")], [(1, 0, 10), (2, 150, 40), (2, 0, 50)]);
}

#[test]
fn floats_that_wait_for_later_pages_keep_their_order() {
    let floats = |range: std::ops::Range<usize>| {
        String::from_iter(range.map(|n| format!("<p style='float: left; width: 100px; height: 50px'>f{n}</p>")))
    };
    let text = "<p style='height: 100px'></p>";
    let pages = lay_out(&format!("{}{text}{text}{}<p style='clear: left'>end", floats(0..30), floats(30..35)));
    for n in 0..35 {
        assert_eq!(pages.at(&format!("f{n}")), (n as usize / 6, n % 3 * 100, n % 6 / 3 * 50));
    }
    assert_eq!(pages.at("end"), (6, 0, 0));
}

#[test]
fn an_absolute_box_that_runs_off_the_paper_goes_on() {
    let pages = lay_out(&format!("<p style='position: absolute; top: 50px; left: 30px'>{}</p>", lines("a", 12)));
    assert_eq!([pages.at("a4"), pages.at("a11")], [(0, 30, 90), (1, 30, 60)]);
}

#[test]
fn empty_space_that_overflows_a_sheet_does_not_reach_the_next_page() {
    let sheet = "<div style='height: 100px; position: relative'><p style='height: 100%; padding: 10px'>a</p>
        <p style='position: absolute; bottom: 0'>foot</p></div>";
    assert_eq!(lay_out(&sheet.repeat(2)).text(), ["a foot", "a foot"]);
    assert_eq!(
        lay_out("<div style='height: 100px'><p class=r style='height: 130px'>").rects(1, RED),
        [[0, 0, 300, 30]]
    );
}

#[test]
fn a_line_break_can_end_the_page() {
    for side in ["before", "after"] {
        assert_eq!(lay_out(&format!("<p>a<br clear=all style='page-break-{side}: always'>b")).at("b"), (1, 0, 0));
    }
}

#[test]
fn a_line_that_no_page_holds_follows_a_float_to_the_next_page() {
    let float = "<p style='float: left; break-inside: avoid'>a<br>a<br>a<br>a<br>a</p>";
    let tall = format!("<div style='display: inline-block'>{}</div>", lines("b", 12));
    assert_eq!(lay_out(&format!("<p style='height: 60px'>x</p>{float}{tall}")).at("b0"), (1, 6, 0));
}
