//! Rows that add up others never reach a document, and rows that only look so are never dropped.

use crms_base::Budget;
use crms_records::{Fields, Input, Options, Records};

use crate::workbook::{Workbook, number, row, text};
use crate::{read, read_with, sample};

const INVOICE: &str = "id,name,items.name,items.price";
const ANN: &str = r#"{"name":"Ann","due":1}"#;
const BOB: &str = r#"{"name":"Bob","due":3}"#;

fn letter() -> Fields {
    sample(r#"{"name": "", "due": 1}"#)
}

fn invoices(file: impl AsRef<[u8]>) -> Vec<String> {
    let fields = sample(r#"{"id": "", "name": "", "items": [{"name": "", "count": 1, "price": 1}]}"#);
    read_with(file, &fields, &Options { group_by: Some("id".into()), ..Options::default() })
}

fn doubt(row: u64) -> String {
    format!("row {row} seems to be the sum of other rows")
}

fn formula(formula: &str, value: &str) -> String {
    format!("<c><f>{formula}</f><v>{value}</v></c>")
}

#[test]
fn labelled_sums_are_left_out_and_named() {
    for sum in ["Total,4,", "Total,4.00,EUR", "GRAND TOTAL:,4 €,", "Total général,\"4,00\",", "Zwischensumme,4,"] {
        assert_eq!(read(format!("name,due,\nAnn,1,\nBob,3,\n{sum}\n"), &letter()), [ANN, BOB], "{sum}");
    }
    let file = "name,due\nAnn,1\nAnn Total,1\nBob,3\nBob Total,3\nGrand Total,4\n";
    assert_eq!(read(file, &letter()), [ANN, BOB]);
    let (input, options, budget) = (Input::from_bytes(file.as_bytes()), Options::default(), Budget::default());
    let records = Records::open(&input, &letter(), &options, &budget).unwrap();
    let warnings = Vec::from_iter(records.warnings().iter().map(|it| (&*it.key, &*it.detail)));
    assert_eq!(warnings, [("sum-row-skipped", "these rows add up others and are left out: 3, 5, 6")]);
}

#[test]
fn an_invoice_is_the_same_with_its_sums() {
    let with = |first: &str, second: &str| {
        invoices(format!("{INVOICE}\n1,Ann,Lamp,10\n,,Desk,20\n{first}\n2,Bob,Pen,5\n{second}\n"))
    };
    let clean = with("", "");
    assert!(clean.len() == 2 && clean.iter().all(|payload| payload.starts_with('{')), "{clean:?}");
    assert_eq!(with(",,Total,30", ",,Total,5\n,,Grand total,35"), clean);
    assert_eq!(with("1,Ann,Summe,30", "2,Bob,Summe,5"), clean);
    assert_eq!(with("1 Total,,,30", "2 Total,,,5\nTotal,,,35"), clean);

    for unsure in [",,,30", ",,Total for March,30", ",,Total,35.70"] {
        assert_eq!(with(unsure, ""), [doubt(4), clean[1].clone()], "{unsure}");
    }
    assert_eq!(with("", ",,,35"), [clean[0].clone(), doubt(6)]);
    assert_eq!(with(",,Subtotal,30\n,,VAT,5.70", "")[0], "row 5 stands below the sum in row 4, and may be no data");
}

#[test]
fn a_formula_over_its_own_column_is_a_sum() {
    let sheet = |last: &str| {
        let item = |id, name, price| format!("<row>{}<c/>{}{}</row>", text(id), text(name), number(price, 0));
        let header = row(&Vec::from_iter(INVOICE.split(',')));
        let rows = [header, item("1", "Lamp", "10"), item("2", "Desk", "20"), item("2", "Pen", "5")].concat();
        invoices(Workbook::with(format!("{rows}<row><c/><c/>{last}</row>")).bytes())
    };
    let clean = sheet("");
    for sum in ["SUM(D2:D4)", "SUM($D$2:$D$3,D4)", "SUBTOTAL(9,D2:D4)", "SUBTOTAL(109,Orders[items.price])"] {
        // Neither a stale value nor a missing one hides it.
        for value in ["35", "7", ""] {
            assert_eq!(sheet(&format!("<c/>{}", formula(sum, value))), clean, "{sum} {value}");
        }
    }
    assert_eq!(sheet(&format!("<c/>{}", formula("SUM(D2:D4)*1.19", "41.65")))[1], doubt(5));
    assert_eq!(sheet(&(text("To pay") + &formula("SUM(D2:D4)", "35")))[1], doubt(5));
    for real in ["SUM(E5:G5)", "SUM(D4,E5)", "SUM(Parts!D2:D4)", "SUM(D3:D4)*0.08"] {
        assert!(sheet(&(text("Fee") + &formula(real, "2")))[1].ends_with(r#"{"name":"Fee","price":2}]}"#), "{real}");
    }
}

#[test]
fn a_row_that_may_be_either_fails_by_its_number() {
    let after = |rows: &str| read(format!("name,due\nAnn,1\nBob,3\n{rows}"), &letter()).split_off(2);
    assert_eq!(after("Cy,9\nTo pay,13")[1], doubt(5));
    for unsure in ["Total Energies,4", ",4", "Total,9", "Total:,"] {
        assert_eq!(after(unsure), [doubt(4)], "{unsure}");
    }
    let footer = "row 5 stands below the sum in row 4, and may be no data";
    assert_eq!(after("Total:,4\nExported on Monday,"), [footer]);
    assert_eq!(after("Total:,\nExported on Monday,"), [&doubt(4), footer]);
    assert_eq!(read("name,due\nAnn,1\nTotal,1", &letter()), [ANN, &doubt(3)]);
    assert_eq!(read("name,due\nTotal,4\nAnn,1\nBob,3", &letter()), [&doubt(2), ANN, BOB]);
}

#[test]
fn one_sign_alone_makes_no_sum() {
    let are_documents = |outcomes: Vec<String>, count: usize| {
        assert!(outcomes.len() == count && outcomes.iter().all(|it| it.starts_with('{')), "{outcomes:?}");
    };
    are_documents(read("name,due\nAnn,1\nBob,3\nCy,4\nTotal Energies,5\nSumner,13\nDi,2", &letter()), 6);
    are_documents(read("name,due\nTotal,1\nAnn,2", &letter()), 2);
    are_documents(read("name,loss,due\nAnn,partial,1\nBob,total,3\nCy,total,4", &letter()), 3);
    are_documents(read("id,due\n1,10\n2,10\n3,20", &sample(r#"{"id": 1, "due": 1}"#)), 3);
    let day = |serial, hours| format!("<row>{}{}{}</row>", text("7"), number(serial, 1), number(hours, 0));
    let hours = [row(&["id", "items.name", "items.count"]), day("46471", "4"), day("46472", "4"), day("46473", "8")];
    are_documents(invoices(Workbook::with(hours.concat()).bytes()), 1);
    let read = invoices("id,items.name,items.count,items.price\n1,Soap,1,4\n,Total Care,1,9\n,Comb,2,13");
    assert_eq!(read[0].matches("price").count(), 3, "{read:?}");
}

/// The rows that are in doubt.
fn doubts(outcomes: Vec<String>) -> Vec<u64> {
    let failures = outcomes.iter().filter(|outcome| !outcome.starts_with('{'));
    failures.map(|failure| (1..20).find(|row| doubt(*row) == *failure).expect(failure)).collect()
}

#[test]
fn a_sum_with_an_unknown_label_is_in_doubt_unless_chance_explains_it() {
    for (rows, expected) in [
        ("Ann,10,Bonn\nBob,20,Ulm\nCy,5,Kiel\nTo pay,35,", &[5][..]),
        ("Ann,10,\nBob,20,\nCy,5,\nRazem,35,\nExported on Monday,,", &[5]),
        ("Ann,10,Bonn\nBob,20,Ulm\n合計,30,", &[4]),
        ("Ann,10.25,\nBob,20.50,\nOpen,30.75,", &[4]),
        ("Ann,10.25,Bonn\nBob,20.50,Ulm\nNorth,30.75,\nCy,1,Kiel\nDi,2,Jena\nSouth,3,", &[4, 7]),
        ("Ann,10,\nBob,20,\nCy,30,", &[]),
        ("Ann,19.99,Bonn\nBob,19.99,", &[]),
        ("Ann,10,\nBob,10,\nCy,10,\nThe Millers,30,\nDi,10,", &[]),
        ("Ann,10.25,Bonn\nBob,20.50,Ulm\nCy,1,Kiel\nDi,31.75,Jena", &[]),
    ] {
        let fields = sample(r#"{"name": "", "due": 1, "city": ""}"#);
        assert_eq!(doubts(read(format!("name,due,city\n{rows}"), &fields)), expected, "{rows}");
    }
}

#[test]
fn a_text_that_adds_up_most_documents_is_a_label() {
    let doubts_in = |rows: &str| doubts(invoices(format!("{INVOICE}\n{}", rows.replace('|', "\n,,"))));
    let (ann, bob, cy) = ("1,Ann,Lamp,10|Desk,20", "2,Bob,Pen,5|Ink,2", "3,Cy,Pen,5");
    assert_eq!(doubts_in(&format!("{ann}|To pay,30\n{bob}|To pay,7\n{cy}|To pay,5")), [4, 7, 9]);
    assert_eq!(doubts_in(&format!("{ann}|Goods,30|Tax,5.70\n{bob}|Goods,7|Tax,1.33")), [4, 8]);
    assert_eq!(doubts_in(&format!("{ann}|Chair,30\n{bob}|Paper,7\n{cy}|Ink,5")), [0; 0]);
}

#[test]
fn invoices_with_common_prices_are_not_taken_for_sums() {
    let mut random = fastrand::Rng::with_seed(1);
    let prices = ["5", "10", "15", "20", "25", "50", "4.90", "9.90", "19.90", "9.99", "19.99", "49.95", "125"];
    let mut file = INVOICE.to_owned();
    for id in (0..2000).flat_map(|id| [id; 4]) {
        let article = random.usize(..prices.len());
        file += &format!("\n{id},Ann,Article {article},{}", prices[article]);
    }
    assert_eq!(doubts(invoices(file)), [0; 0]);
}
