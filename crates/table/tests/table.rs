//! The table document, from markup to the text of each format. `tests/office` has other programs read the files.
#![cfg(test)]

use crms_base::{Budget, Limits, Problem, ProblemKind, Result, Warnings};
use crms_table::{Context, Dialect, write_csv, write_ods, write_xlsx};
use jiff::tz::{TimeZone, offset};

const PLAIN: Dialect = Dialect { delimiter: ',', decimal: '.', bom: false, escape_formulas: true, sheet: None };

fn with_context<T>(write: impl FnOnce(Context<'_>) -> T) -> T {
    write(Context {
        time_zone: &TimeZone::fixed(offset(2)),
        budget: &Budget::default(),
        warnings: &Warnings::default(),
    })
}

fn sheet(rows: &str) -> String {
    format!("<workbook><sheet name='S'>{rows}</sheet></workbook>")
}

fn csv(markup: &str, dialect: &Dialect) -> Result<String> {
    with_context(|context| write_csv(markup, dialect, context)).map(|bytes| String::from_utf8(bytes).unwrap())
}

fn xlsx(markup: &str) -> Result<String> {
    with_context(|context| write_xlsx(markup, context)).map(|file| parts(&file))
}

fn ods(markup: &str) -> Result<String> {
    with_context(|context| write_ods(markup, context)).map(|file| parts(&file))
}

/// The text of all parts, each of which must have its checksum and be well-formed.
fn parts(file: &[u8]) -> String {
    let archive = rawzip::ZipArchive::from_slice(file).unwrap();
    let part = |entry: rawzip::ZipFileHeaderRecord<'_>| {
        let mut content = archive.get_entry(entry.wayfinder()).unwrap().data().to_vec();
        if entry.compression_method() == rawzip::CompressionMethod::DEFLATE {
            let packed = std::mem::replace(&mut content, vec![0; entry.uncompressed_size_hint() as usize]);
            let (_, code) =
                zlib_rs::decompress_slice(&mut content, &packed, zlib_rs::InflateConfig { window_bits: -15 });
            assert_eq!(code, zlib_rs::ReturnCode::Ok);
        }
        assert_eq!(rawzip::crc32(&content), entry.crc32());
        let text = String::from_utf8(content).unwrap();
        assert!(entry.file_path().as_bytes() == b"mimetype" || roxmltree::Document::parse(&text).is_ok(), "{text}");
        text
    };
    archive.entries().map(|entry| part(entry.unwrap())).collect()
}

#[test]
fn csv_spells_each_type_and_pads_every_record() {
    let markup = sheet(
        "<row><cell colspan='2' rowspan='2'>a;\"b\"\r\nc</cell><cell type='number'> -0.50 </cell></row>
         <row><cell type='datetime'>2026-12-31T23:30:00Z</cell><cell type='date'>2026-02-01</cell></row><row/>
         <row><cell type='time'>08:05:00+02:00</cell><cell type='boolean'>true</cell><cell type='number'/></row>",
    );
    let german = Dialect { delimiter: ';', decimal: ',', bom: true, ..PLAIN };
    let expected =
        "\u{feff}\"a;\"\"b\"\"\nc\";;-0,50;\r\n;;2027-01-01 01:30:00;2026-02-01\r\n;;;\r\n08:05:00;true;;\r\n";
    assert_eq!(csv(&markup, &german).unwrap(), expected);
}

#[test]
fn csv_text_never_runs() {
    for (text, field) in [("=1", "'=1"), (" @a", "' @a"), ("\0+1", "\"'+1\""), ("a;=1", "\"a;=1\""), ("a-b", "a-b")] {
        let markup = sheet(&format!("<row><cell>{text}</cell><cell type='number'>-1</cell></row>"));
        assert_eq!(csv(&markup, &PLAIN).unwrap(), format!("{field},-1\r\n"));
    }
    let for_programs = Dialect { escape_formulas: false, ..PLAIN };
    assert_eq!(csv(&sheet("<row><cell>=1</cell></row>"), &for_programs).unwrap(), "=1\r\n");
}

#[test]
fn csv_of_several_sheets_needs_a_name() {
    let sheets = "<sheet name='A'><row><cell>a</cell></row></sheet><sheet name='B/C'><row><cell>b</cell></row></sheet>";
    let markup = format!("<workbook>{sheets}</workbook>");
    let named = |name: &str| Dialect { sheet: Some(name.to_owned()), ..PLAIN };
    assert_eq!(csv(&markup, &PLAIN).unwrap_err().detail, "CSV holds one sheet, and there are 2");
    assert_eq!(csv(&markup, &named("B/C")).unwrap(), "b\r\n");
    assert_eq!(csv(&markup, &named("D")).unwrap_err().detail, "there is no sheet \"D\" to write as CSV");
    assert_eq!(csv(&format!("<workbook csv-sheet='A'>{sheets}</workbook>"), &named("B/C")).unwrap(), "a\r\n");
}

#[test]
fn a_fault_names_its_sheet_row_and_cell() {
    for (cell, why) in [
        ("<cell type='number'>1,5</cell>", "\"1,5\" is not a number"),
        ("<cell type='number'>01067</cell>", "\"01067\" is not a number"),
        ("<cell type='number'>NaN</cell>", "\"NaN\" is not a number"),
        ("<cell type='date'>2026-02-30</cell>", "\"2026-02-30\" is not a date"),
        ("<cell type='time'>25:00</cell>", "\"25:00\" is not a time"),
        ("<cell type='money'/>", "type=\"money\" is not valid"),
        ("<cell bold='true'/>", "<cell> has no attribute \"bold\""),
        ("<cell style='x'/>", "there is no style \"x\""),
        ("<cell format='0 kg'/>", "the number format \"0 kg\" has the letter k outside quotes"),
        ("<cell formula='Other!A1'/>", "there is no sheet \"Other\""),
        ("<cell><b/></cell>", "the element \"b\" does not belong here"),
        ("<cell>&nbsp;</cell>", "the XML is broken: there is no entity &nbsp;"),
    ] {
        let problem = xlsx(&sheet(&format!("<row/><row><cell colspan='2'/>{cell}</row>"))).unwrap_err();
        assert_eq!(problem.to_string(), format!("render-table-invalid: sheet \"S\", row 2, cell C2: {why}"));
    }
}

#[test]
fn only_a_table_document_is_read() {
    let overlap = sheet("<row><cell/><cell rowspan='2'/></row><row><cell colspan='2'/></row>");
    let others =
        ["", "<table/>", "<!DOCTYPE a><workbook/>", "<workbook>", "<workbook/><workbook/>", "<workbook>a</workbook>"];
    for markup in others.into_iter().chain([&*overlap, &sheet("<row/><column/>"), &sheet("<cell/>")]) {
        assert_eq!(ods(markup).unwrap_err().kind, ProblemKind::RenderTableInvalid, "{markup}");
    }
    assert!(xlsx("\u{feff}<?xml version='1.0'?>\r\n<!-- empty --><workbook/>\r\n").unwrap().contains("\"Sheet1\""));
}

#[test]
fn sheet_names_become_legal_and_distinct() {
    let long = "x".repeat(40);
    let names = ["a/b", "A:B", "a-b (2)", "&apos;[q]&apos;", "", "history", &long, &long];
    let written =
        xlsx(&format!("<workbook>{}</workbook>", names.map(|x| format!("<sheet name='{x}'/>")).concat())).unwrap();
    let found: Vec<_> = written.split("<sheet name=\"").skip(1).filter_map(|rest| rest.split('"').next()).collect();
    let second = format!("{} (2)", &long[..27]);
    assert_eq!(found, ["a-b", "A-B (2)", "a-b (2) (2)", "(q)", "Sheet5", "history_", &long[..31], &second]);
}

#[test]
fn an_integer_that_would_be_rounded_is_text_with_a_warning() {
    for (number, is_text) in [("999999999999999", false), ("1000000000000001", true), ("1e20", false), ("1e999", true)]
    {
        let (markup, warnings) =
            (sheet(&format!("<row><cell type='number'>{number}</cell></row>")), Warnings::default());
        let file = with_context(|context| write_xlsx(&markup, Context { warnings: &warnings, ..context })).unwrap();
        assert!(parts(&file).contains(&if is_text { format!("<t>{number}</t>") } else { format!("<v>{number}</v>") }));
        assert_eq!(warnings.into_vec().len(), usize::from(is_text));
    }
}

#[test]
fn the_limits_of_a_spreadsheet_are_refusals() {
    let refusal = |rows: &str| xlsx(&sheet(rows)).map(drop).map_err(|problem: Problem| problem.to_string());
    let beyond =
        |place: &str, limit: &str| Err(format!("render-limit-exceeded: sheet \"S\", {place}: more than {limit}"));
    let cell = |length| format!("<row><cell>{}</cell></row>", "ä".repeat(length));
    assert_eq!(refusal(&cell(32_767)), Ok(()));
    assert_eq!(refusal(&cell(32_768)), beyond("row 1, cell A1", "32767 characters in a cell"));
    assert_eq!(
        refusal("<row><cell colspan='16384'/><cell/></row>"),
        beyond("row 1, cell XFE1", "16384 columns in a sheet")
    );
    assert_eq!(refusal(&"<row/>".repeat(1_048_577)), beyond("row 1048577", "1048576 rows in a sheet"));
}

#[test]
fn a_short_document_cannot_write_without_end() {
    let markup = sheet("<row><cell colspan='16384' rowspan='1048576'/></row>");
    let budget = Budget::new(Limits { max_output: 20_000, ..Limits::default() });
    with_context(|context| {
        let context = Context { budget: &budget, ..context };
        for outcome in [write_ods(&markup, context), write_csv(&markup, &PLAIN, context)] {
            assert_eq!(outcome.unwrap_err().kind, ProblemKind::RenderOutputTooLarge);
        }
    });
}

#[test]
fn any_text_formula_and_format_gives_a_sound_file_or_a_refusal() {
    let pieces: Vec<&str> =
        "a ä 😀 0 # . , ; : ! ( ) [ ] { } &quot; ' &lt; &amp; _x0041_ \0 \u{b} \u{ffff} \n \t A1 SUM( + \
        E+ / ? % m h s @ \\ $"
            .split(' ')
            .chain([" "])
            .collect();
    let (mut random, mut written) = (fastrand::Rng::with_seed(7), 0);
    for _ in 0..3000 {
        let mut text = || (0..random.usize(..5)).map(|_| pieces[random.usize(..pieces.len())]).collect::<String>();
        let (name, value, content) = (text(), text(), text());
        let attribute = ["formula", "format", "link"][random.usize(..3)];
        let cell = format!("<cell {attribute}=\"{value}\">{content}</cell>");
        let markup = format!("<workbook><sheet name=\"{name}\" footer=\"{name}\"><row>{cell}</row></sheet></workbook>");
        let outcomes = [xlsx(&markup), ods(&markup)].map(|outcome| outcome.map(drop).map_err(|problem| problem.kind));
        assert!(matches!(outcomes, [Ok(()), Ok(())] | [Err(ProblemKind::RenderTableInvalid), Err(_)]), "{markup}");
        written += usize::from(outcomes[0].is_ok());
    }
    assert!(written > 1000, "{written}");
}

/// The values of an attribute on the elements of a name, in text that this crate wrote.
fn values(xml: &str, element: &str, attribute: &str) -> Vec<String> {
    let value = |tag: &str| {
        Some(tag.split('>').next()?.split_once(&format!(" {attribute}=\""))?.1.split('"').next()?.to_owned())
    };
    xml.split(&format!("<{element}")).skip(1).filter_map(value).collect()
}

#[test]
fn a_cell_that_is_written_like_the_one_above_is_read_like_any_other() {
    let tags =
        ["<cell", "<cell colspan='2'", "<cell type='number' format='0.0'", "<cell link='#A1'", "<cell formula='A1>2'"];
    let contents = [
        "/>",
        "></cell>",
        ">1</cell>",
        "> 2\r\n</cell >",
        ">&#51;4</cell>",
        ">5<!-- -->6</cell>\n",
        "><![CDATA[7]]></cell>",
    ];
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..100 {
        let (mut alike, mut distinct) = (String::new(), String::new());
        for row in 0..20 {
            let cells: Vec<_> = (0..random.usize(..4))
                .map(|_| (random.choice(tags).unwrap(), random.choice(contents).unwrap()))
                .collect();
            for (markup, spaces) in [(&mut alike, 0), (&mut distinct, row)] {
                let cells: String = cells
                    .iter()
                    .flat_map(|(tag, content)| [tag.to_string(), " ".repeat(spaces), content.to_string()])
                    .collect();
                *markup += &if cells.is_empty() { "<row/>".to_owned() } else { format!("<row>{cells}</row>") };
            }
        }
        assert_eq!(xlsx(&sheet(&alike)).unwrap(), xlsx(&sheet(&distinct)).unwrap(), "{alike}");
    }
    assert!(xlsx(&sheet("<row><cell>a</cell></row><row/><cell>a</cell>")).is_err());
}

#[test]
fn a_caption_widens_only_an_only_column() {
    let caption = format!("<row><cell>{}</cell></row>", "0".repeat(40));
    let table = format!("{caption}<row><cell>0123456789</cell><cell/></row>{caption}");
    assert_eq!(values(&xlsx(&sheet(&table)).unwrap(), "col", "width"), ["12", "8"]);
    assert_eq!(values(&xlsx(&sheet(&caption)).unwrap(), "col", "width"), ["42"]);
}

#[test]
fn a_row_is_as_high_as_its_merged_text_needs() {
    let words = "0123456789 ".repeat(5);
    for (row, heights) in [
        (format!("<row><cell colspan='2' style='w'>{words}</cell></row>"), &["39"][..]),
        (format!("<row><cell colspan='2' rowspan='2' style='w'>{words}</cell></row>"), &["26"]),
        (format!("<row height='20'><cell colspan='2' style='w'>{words}</cell></row>"), &["20"]),
        ("<row><cell colspan='2'>a\nb</cell><cell>a\nb\nc\nd</cell></row>".to_owned(), &["52"]),
        (format!("<row><cell style='w'>{words}</cell></row><row><cell colspan='2' style='w'>a</cell></row>"), &[]),
    ] {
        let columns = "<column width='12'/>".repeat(2);
        let markup = format!("<workbook><style name='w' wrap='true'/><sheet>{columns}{row}</sheet></workbook>");
        assert_eq!(values(&xlsx(&markup).unwrap(), "row", "ht"), heights, "{row}");
    }
}

#[test]
fn a_formula_without_a_value_gets_the_format_and_the_room_of_its_type() {
    let written = xlsx(&sheet("<row><cell type='date' formula='TODAY()'/></row>")).unwrap();
    assert_eq!(
        (values(&written, "numFmt", "formatCode"), values(&written, "col", "width")),
        (vec!["yyyy-mm-dd".to_owned()], vec!["11".to_owned()])
    );
}

#[test]
fn a_format_with_a_decimal_comma_is_refused() {
    let write = |format: &str| xlsx(&sheet(&format!("<column format='{format}'/>")));
    for format in ["#.##0,00 €", "0,00", "0,0%", "#.##0,000", "# ##0,00"] {
        assert!(write(format).unwrap_err().detail.contains("decimal comma"), "{format}");
    }
    for format in ["#,##0.00", "#,##,##0", "0.0,,", "#,##0,", "d, mmm", "#,#.0"] {
        assert!(write(format).is_ok(), "{format}");
    }
}
