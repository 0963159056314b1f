//! A table gives the answer that its numbers give as JSON.

use std::sync::Arc;

use arrow_array::types::Int8Type;
use arrow_array::{ArrayRef, BooleanArray, DictionaryArray, Float64Array, Int32Array, RecordBatch, StringViewArray};
use arrow_ipc::CompressionType;
use arrow_ipc::writer::{FileWriter, IpcWriteOptions, StreamWriter};
use rand::RngExt;

use crate::support::*;

const CLEAN: &str = "arm,spend,paid\nb,1200.5,1\na,2.25,0\nb,3,1\na,-4.5,1\nb,7,0\na,1,0\n";

fn by_arm(column: &str) -> Value {
    json!({"arms": {"by": "arm", "data": {"column": column}}})
}

fn expected(server: &Server) -> [Value; 2] {
    let arms = |a: Value, b: Value| json!({"arms": [{"name": "a", "data": a}, {"name": "b", "data": b}]});
    [arms(json!([2.25, -4.5, 1]), json!([1200.5, 3, 7])), arms(json!([0, 1, 0]), json!([1, 1, 0]))]
        .map(|request| server.ask("/compare", &request))
}

#[test]
fn a_file_as_people_save_it_gives_the_clean_answer() {
    let server = Server::new();
    let german = CLEAN.replace(',', ";").replace('.', ",");
    let texts = [
        CLEAN.to_owned(),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', "|"),
        CLEAN.replace(',', " , "),
        CLEAN.replace(',', "    "),
        CLEAN.replace('\n', "\n,,\n\n"),
        CLEAN.replace('\n', ",\"a \"\"note\"\"\nof two lines\"\n"),
        CLEAN.replace("arm,spend,paid", "ARM,Spend, Paid"),
        CLEAN.replace(",1\n", ",TRUE\n").replace(",0\n", ",False\n"),
        CLEAN.replace("1200.5", "\"1,200.5\""),
        format!("\u{feff}{CLEAN}"),
        format!("Spring test, final\n# exported 2024-01-02\n\n{CLEAN}"),
        format!("sep=;\n{german}"),
        german.replace("1200", "1.200"),
        german.replace("1200", "1\u{a0}200"),
    ];
    let utf16 = format!("\u{feff}{german}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let want = expected(&server);
    for table in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let got = ["spend", "paid"].map(|column| server.ask_table("/compare", &table, &by_arm(column)));
        assert_eq!(got, want, "{}", String::from_utf8_lossy(&table));
    }
}

#[test]
fn nothing_is_guessed() {
    let server = Server::new();
    let request = json!({"likelihood": "poisson", "data": {"column": "x"}});
    for (table, words) in [
        ("id;x\n1;1,234\n2;5", &["\"x\"", "line 2", "decimal"][..]),
        ("x\n1.000\n2.000\n980", &["\"x\"", "line 2", "decimal"]),
        ("id,x\na,1.000\nb,980", &["\"x\"", "line 2", "decimal"]),
        ("id,x\n1,2\n2\n3,4", &["\"x\"", "line 3"]),
        ("id,x\n1,2\n2,3,4\n3,4", &["line 3", "quotes"]),
        ("id,x\n1,2\nid,x\n3,4", &["line 3", "repeats the header"]),
        ("x,x\n1,2", &["\"x\" twice"]),
        ("id,x\n\"a\nb\",2\n\n2,NA", &["\"x\"", "line 5", "\"missing\": \"drop\""]),
        ("id,x\n1,2\n2,many", &["\"x\"", "line 3", "\"many\""]),
        ("id,x\n1,2\n2,-1", &["\"x\"", "line 3", "whole number"]),
        ("id,x\n1,2\n2,3\nTotal,5", &["line 4", "total"]),
        ("id,x\n1,2\nTotal,2\nMean,2\n# end", &["line 3", "total"]),
        ("id,x\n\"a,1\nb,2\n\"c,3\nd,4", &["line 2", "never closed"]),
        ("id,y\n1,2", &["no column \"x\"", "\"id\"", "\"y\""]),
        ("PK\x03\x04 sheet", &["save the sheet as CSV"]),
        ("", &["empty"]),
    ] {
        let reply = server.upload("/posterior", table, &request);
        let detail = reply.json()["detail"].as_str().unwrap_or_default().to_owned();
        assert!(reply.status == 422 && words.iter().all(|word| detail.contains(word)), "{table:?}: {detail}");
    }
}

#[test]
fn dropped_rows_are_counted_and_only_used_columns_matter() {
    let server = Server::new();
    let table = "x,unused\n1,\nNA,2\n,3\n4,4\n";
    let request = json!({"likelihood": "poisson", "data": {"column": "x"}, "missing": "drop"});
    let answer = server.ask_table("/posterior", table, &request);
    assert_eq!(answer["posterior"], json!({"family": "gamma", "shape": 5.5, "rate": 2.0}));
    assert_eq!(answer["warnings"][0]["code"], "rows_dropped");
    let row_by_row = json!({"distribution": beta(1.0, 1.0), "x": {"column": "x"}, "missing": "drop"});
    assert_eq!(server.upload("/pdf", table, &row_by_row).json()["pointer"], "/missing");
    let columns = json!([{"name": "x", "type": "number", "missing": 2}, {"name": "unused", "missing": 1}]);
    assert_matches(
        &server.ask_table("/table", table, &json!({})),
        &json!({"rows": 4, "columns": columns}),
        0.0,
        0.0,
        &request,
    );
}

#[test]
fn a_long_file_is_read_whole_across_its_pieces() {
    let server = Server::new();
    let mut rng = seeded(0);
    let values: Vec<f64> = (0..150_000).map(|_| rng.random_range(-1e3..1e3)).collect();
    let rows: String = values.iter().map(|x| format!("\"two\nlines\",{x}\n")).collect();
    let answer = server.ask_table("/table", format!("note,x\n{rows}"), &json!({"numbers": [{"column": "x"}]}));
    assert!(numbers(&answer["numbers"][0]) == values);
    let late = server.upload("/table", format!("note,x\n{rows}a,b\n"), &json!({"numbers": [{"column": "x"}]}));
    assert!(late.text().contains("line 300002"), "{}", late.text());
}

/// The batch in two pieces, as a stream and as a file.
fn encode(batch: &RecordBatch, compression: Option<CompressionType>) -> [Vec<u8>; 2] {
    let options = IpcWriteOptions::default().try_with_compression(compression).unwrap();
    let mut stream = StreamWriter::try_new_with_options(Vec::new(), &batch.schema(), options.clone()).unwrap();
    let mut file = FileWriter::try_new_with_options(Vec::new(), &batch.schema(), options).unwrap();
    for piece in [batch.slice(0, 2), batch.slice(2, batch.num_rows() - 2)] {
        stream.write(&piece).unwrap();
        file.write(&piece).unwrap();
    }
    [stream.into_inner().unwrap(), file.into_inner().unwrap()]
}

fn arrow_tables() -> Vec<Vec<u8>> {
    let arms = ["b", "a", "b", "a", "b", "a"];
    let paid = [1, 0, 1, 1, 0, 0];
    let spend: ArrayRef = Arc::new(Float64Array::from(vec![1200.5, 2.25, 3.0, -4.5, 7.0, 1.0]));
    let kinds: [(ArrayRef, ArrayRef); 2] = [
        (Arc::new(DictionaryArray::<Int8Type>::from_iter(arms)), Arc::new(Int32Array::from(paid.to_vec()))),
        (
            Arc::new(StringViewArray::from_iter_values(arms)),
            Arc::new(BooleanArray::from(paid.map(|x| x == 1).to_vec())),
        ),
    ];
    let batches = kinds.map(|(arm, paid)| {
        RecordBatch::try_from_iter([("arm", arm), ("spend", spend.clone()), ("paid", paid)]).unwrap()
    });
    let compressions = [None, Some(CompressionType::LZ4_FRAME), Some(CompressionType::ZSTD)];
    batches.iter().flat_map(|batch| compressions.into_iter().flat_map(|kind| encode(batch, kind))).collect()
}

#[test]
fn arrow_of_every_kind_gives_the_clean_answer() {
    let server = Server::new();
    let want = expected(&server);
    for table in arrow_tables() {
        assert_eq!(["spend", "paid"].map(|column| server.ask_table("/compare", &table, &by_arm(column))), want);
    }
}

#[test]
fn a_damaged_table_is_answered_or_refused() {
    let server = Server::with(&["--log", "error"]);
    let mut rng = seeded(1);
    for whole in arrow_tables().into_iter().chain([CLEAN.into()]) {
        for _ in 0..60 {
            let mut table = whole.clone();
            let at = rng.random_range(0..table.len());
            if rng.random_ratio(1, 5) {
                table.truncate(at)
            } else {
                table[at] = rng.random()
            }
            let reply = server.upload("/compare", &table, &by_arm("spend"));
            assert!([200, 422].contains(&reply.status), "byte {at}: {}", reply.text());
        }
    }
}

#[test]
fn limits_hold_for_what_a_table_unpacks_to() {
    let server = Server::with(&["--max-body-bytes", "100000"]);
    let zeros: ArrayRef = Arc::new(Float64Array::from(vec![0.0; 50_000]));
    let [small, _] = encode(&RecordBatch::try_from_iter([("x", zeros)]).unwrap(), Some(CompressionType::ZSTD));
    let wide: String = (0..=10_000).map(|index| format!("c{index},")).collect();
    for table in [small, format!("{wide}\n{}", "1,".repeat(10_001)).into_bytes()] {
        assert_eq!(server.upload("/table", table, &json!({})).json()["code"], "limit_exceeded");
    }
    assert_eq!(server.upload("/table", "1\n".repeat(60_000), &json!({})).status, 413);
}

#[test]
fn a_bad_first_row_is_not_taken_for_the_header() {
    let server = Server::new();
    for (table, name, rows) in [
        ("speed\n85O\n740\n900", "speed", 3),
        ("arm,won\na,yes\nb,1\na,1", "arm", 3),
        ("answer\nno\nNA\nNA", "answer", 3),
        ("$5\n6", "column 1", 2),
        ("NA\n1\n2", "column 1", 3),
        ("Scale readings\nweight\n1\n2", "weight", 2),
        ("Spring test, final\narm,won,day\na,1,2\nb,0,3", "arm", 2),
    ] {
        let answer = server.ask_table("/table", table, &json!({}));
        assert_eq!((&answer["columns"][0]["name"], &answer["rows"]), (&json!(name), &json!(rows)), "{table:?}");
    }
}

#[test]
fn a_comma_inside_an_amount_with_a_unit_parts_no_columns() {
    let server = Server::new();
    for table in
        ["share\r\n12,5%\r\n7,0%\r\n100,0%\r\n", "share\n$1,200\n$3,400\n$900\n", "share\n1,5 kg\n2,25 kg\n3,0 kg\n"]
    {
        let want = json!({"rows": 3, "columns": [{"name": "share"}]});
        assert_matches(&server.ask_table("/table", table, &json!({})), &want, 0.0, 0.0, &json!(table));
    }
}
