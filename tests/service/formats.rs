//! Seeds, batches, rounding, Arrow and CSV: every way of asking gives the same numbers.

use std::collections::HashMap;

use arrow_array::cast::AsArray;
use arrow_array::types::Float64Type;
use arrow_ipc::reader::StreamReader;

use crate::support::*;

type Columns = Vec<(String, Vec<f64>)>;

fn json_columns(answer: &Value) -> Columns {
    match answer["values"].as_object() {
        Some(columns) => columns.iter().map(|(name, column)| (name.clone(), numbers(column))).collect(),
        None => vec![("values".to_owned(), numbers(&answer["values"]))],
    }
}

fn arrow_columns(reply: &Reply) -> (Columns, HashMap<String, Value>) {
    assert_eq!(reply.header("content-type"), Some(ARROW));
    let reader = StreamReader::try_new(reply.body.as_slice(), None).unwrap();
    let schema = reader.schema();
    let mut columns: Columns = schema.fields.iter().map(|field| (field.name().clone(), Vec::new())).collect();
    for batch in reader.map(Result::unwrap) {
        for ((_, all), part) in columns.iter_mut().zip(batch.columns()) {
            all.extend(part.as_primitive::<Float64Type>().values());
        }
    }
    (columns, schema.metadata.iter().map(|(key, text)| (key.clone(), serde_json::from_str(text).unwrap())).collect())
}

fn csv_columns(reply: &Reply) -> Columns {
    assert_eq!(reply.header("content-type"), Some("text/csv; charset=utf-8"));
    let text = reply.text();
    let mut columns: Columns =
        text.lines().next().unwrap().split(',').map(|name| (name.to_owned(), Vec::new())).collect();
    for line in text.lines().skip(1) {
        columns.iter_mut().zip(line.split(',')).for_each(|((_, all), cell)| all.push(cell.parse().unwrap()));
    }
    columns
}

#[test]
fn a_seed_gives_the_same_draws_in_any_format_at_any_thread_count() {
    let [one, many] = ["1", "5"].map(|threads| Server::with(&["--threads", threads]));
    let wide = json!({"family": "dirichlet", "alpha": vec![0.3; 700]});
    let examples = one.catalogue("families").into_iter().map(|family| (family["example"].clone(), 20_000));
    for (distribution, n) in examples.chain([(wide, 90), (normal_gamma(), 0)]) {
        let request = json!({"distribution": distribution, "n": n, "seed": u64::MAX});
        let reply = one.post("/sample", &request);
        assert_eq!(
            (reply.header("sample-seed"), reply.json()["seed"].as_u64()),
            (Some("18446744073709551615"), Some(u64::MAX))
        );
        let columns = json_columns(&reply.json());
        assert!(columns.iter().all(|(_, draws)| draws.len() == n) && many.post("/sample", &request).body == reply.body);
        assert!(
            arrow_columns(&many.accepting(ARROW, "/sample", &request))
                == (columns.clone(), [("seed".to_owned(), json!(u64::MAX))].into())
        );
        assert!(csv_columns(&many.accepting("text/csv", "/sample", &request)) == columns, "{distribution}");
        let fewer = json_columns(&many.ask("/sample", &with(&request, json!({"n": n / 3}))));
        assert!(fewer.iter().zip(&columns).all(|((_, first), (_, all))| all.starts_with(first)), "{distribution}");
    }
}

#[test]
fn a_picked_seed_fits_javascript_and_repeats_the_draws() {
    let (server, request) = (Server::new(), json!({"distribution": beta(2.0, 3.0), "n": 4}));
    let answer = server.ask("/sample", &request);
    assert!(answer["seed"].as_u64().unwrap() < 1 << 53);
    assert_eq!(server.ask("/sample", &with(&request, json!({"seed": answer["seed"]}))), answer);
    assert_ne!(server.ask("/sample", &request), answer);
}

#[test]
fn a_grid_is_the_same_in_every_format() {
    let server = Server::new();
    let axes = json!({"mu": {"num": 170}, "lambda": {"start": 0, "stop": 2, "num": 90}});
    let request = json!({"distribution": normal_gamma(), "axes": axes, "log": true, "sweep": {"parameter": "b", "values": [4, 5, 6]}});
    let grid = server.ask("/grid", &request);
    let metadata = ["dims", "axes"].map(|key| (key.to_owned(), grid[key].clone()));
    assert!(arrow_columns(&server.accepting(ARROW, "/grid", &request)) == (json_columns(&grid), metadata.into()));
    let coordinate = |(name, stride): (&str, usize)| {
        let axis = numbers(&grid["axes"][name]);
        (name.to_owned(), (0..3 * 90 * 170).map(|row| axis[row / stride % axis.len()]).collect())
    };
    let want: Columns =
        [("b", 90 * 170), ("lambda", 170), ("mu", 1)].map(coordinate).into_iter().chain(json_columns(&grid)).collect();
    assert!(csv_columns(&server.accepting("text/csv", "/grid", &request)) == want);
}

#[test]
fn a_value_depends_on_neither_its_place_nor_its_company() {
    let server = Server::new();
    for family in server.catalogue("families").iter().filter(|family| family["kind"] != "joint") {
        let base = json!({"distribution": family["example"]});
        let xs = server.ask("/sample", &with(&base, json!({"n": 9001, "seed": 2})))["values"].clone();
        let ps = json!((0..=2000).map(|step| f64::from(step) / 2000.0).collect::<Vec<_>>());
        for (path, key, points) in
            [("/pdf", "x", &xs), ("/logpdf", "x", &xs), ("/cdf", "x", &xs), ("/quantile", "p", &ps)]
        {
            let at = |points: Value| numbers(&server.ask(path, &with(&base, json!({key: points})))["values"]);
            let (all, mut reversed) =
                (at(points.clone()), at(points.as_array().unwrap().iter().rev().cloned().collect()));
            reversed.reverse();
            assert!(all == reversed && at(points[1234].clone()) == [all[1234]], "{path} {base}");
        }
    }
}

#[test]
fn a_batch_is_its_items_answers() {
    let server = Server::new();
    for (path, item) in server.get("/openapi.json").json()["paths"].as_object().unwrap() {
        let Some(examples) = item.pointer("/post/requestBody/content/application~1json/examples") else { continue };
        let requests: Vec<Value> =
            examples.as_object().unwrap().values().map(|example| example["value"].clone()).collect();
        let answers: Vec<Value> = requests.iter().map(|request| server.ask(path, request)).collect();
        for copies in [0, 1, 150] {
            assert!(
                server.ask(path, &json!(vec![requests.clone(); copies].concat()))
                    == json!(vec![answers.clone(); copies].concat()),
                "{path}"
            );
        }
    }
}

#[test]
fn digits_round_results_but_not_axes_or_counts() {
    let server = Server::new();
    let request = json!({"distribution": beta(2.0, 2.0), "axes": {"x": [0.123456, 0.25]}, "digits": 2});
    assert_eq!(
        server.post("/grid", &request).text(),
        r#"{"dims":["x"],"axes":{"x":[0.123456,0.25]},"values":[0.65,1.1],"max":1.1}"#
    );
    assert_eq!(server.accepting("text/csv", "/grid", &request).text(), "x,values\n0.123456,0.65\n0.25,1.1\n");
    let counts = json!({"distribution": {"family": "poisson", "rate": 12345}, "p": [0.5, 1], "digits": 2});
    assert_eq!(server.post("/quantile", &counts).text(), r#"{"values":[12345,"Infinity"]}"#);
}

#[test]
fn digits_spare_the_distributions_that_callers_keep() {
    let request = json!({"likelihood": "normal", "data": [1000.1, 1000.3, 1000.8], "digits": 2});
    let want = json!({"posterior": {"m": 1000.4, "b": 0.13}, "estimates": {"bayes": {"mu": 1000, "lambda": 7.7}}});
    assert_matches(&Server::new().ask("/posterior", &request), &want, 1e-11, 0.0, &request);
}

#[test]
fn a_ranking_comes_as_csv_and_arrow() {
    let server = Server::new();
    let groups = json!({"names": ["=a", "b,c"], "successes": [1, 5], "trials": [2, 6]});
    let request = json!({"likelihood": "binomial", "prior": beta(1.0, 1.0), "groups": groups, "digits": 2});
    let csv = server.accepting("text/csv", "/rank", &request).text();
    assert_eq!(csv, "index,name,mean,lower,upper\n1,\"b,c\",0.75,0.42,0.96\n0,'=a,0.5,0.094,0.91\n");
    let reply = server.accepting(ARROW, "/rank", &request);
    let batch = StreamReader::try_new(reply.body.as_slice(), None).unwrap().next().unwrap().unwrap();
    assert_eq!(batch["name"].as_string::<i32>().value(1), "=a");
    assert_eq!(batch["mean"].as_primitive::<Float64Type>().values(), &[0.75, 0.5]);
}

#[test]
fn a_label_stays_text_in_a_spreadsheet() {
    let distribution =
        json!({"family": "dirichlet", "alpha": [1, 1, 1, 1, 1], "labels": ["=1+1", "a,\"b\"", " @x", "a;-2", "plain"]});
    let reply = Server::new().accepting("text/csv", "/sample", &json!({"distribution": distribution, "n": 0}));
    assert_eq!(reply.text(), "'=1+1,\"a,\"\"b\"\"\",' @x,\"a;'-2\",plain\n");
}

#[test]
fn the_accept_header_is_weighed() {
    let (server, one) = (Server::new(), json!({"distribution": beta(2.0, 2.0), "x": 0.5}));
    for (accept, request, wanted) in [
        ("application/json, text/plain, */*", &one, "application/json"),
        ("text/html,*/*;q=0.8", &one, "application/json"),
        ("application/json;q=0.5, TEXT/CSV", &one, "text/csv"),
        ("text/csv;q=0, */*", &one, "application/json"),
        ("text/html, image/gif, *; q=.2, */*; q=.2", &one, "application/json"),
        ("*/*, text/csv; charset=utf-8", &one, "text/csv"),
        ("application/xml", &one, "application/problem+json"),
        ("text/csv", &json!([one]), "application/problem+json"),
        ("text/csv, application/json;q=0.1", &json!([one]), "application/json"),
    ] {
        let reply = server.accepting(accept, "/pdf", request);
        assert!(reply.header("content-type").unwrap().starts_with(wanted), "{accept}");
        assert_eq!(reply.status, if wanted.contains("problem") { 406 } else { 200 });
    }
}
