//! Bad input gets a problem document that says where and why; input saved another way, the same answer.

use crate::support::*;

#[track_caller]
fn assert_problem(reply: &Reply, status: u16, code: &str, pointer: &str, says: &str) {
    let problem = reply.json();
    assert_eq!(reply.header("content-type"), Some("application/problem+json"));
    assert_matches(&problem, &json!({"status": status, "code": code, "pointer": pointer}), 0.0, 0.0, &problem);
    assert!(
        reply.status == status && problem["title"].is_string() && problem["detail"].as_str().unwrap().contains(says),
        "{problem}"
    );
}

/// Lines of route, body, pointer and words of the message. `BETA` and `JOINT` stand for distributions.
fn refusals(status: u16, code: &str, table: &str) {
    let server = Server::new();
    for line in table.trim().lines() {
        let line = line.replace("BETA", &beta(1.0, 1.0).to_string()).replace("JOINT", &normal_gamma().to_string());
        let [path, body, pointer, says] = line.split('|').map(str::trim).collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        assert_problem(&server.send("POST", path, &[], body.as_bytes()), status, code, pointer, says);
    }
}

#[test]
fn text_that_is_not_json() {
    refusals(
        400,
        "malformed_json",
        r#"
        /pdf |                      | | empty
        /pdf | {"x": [1, 2,]}       | | line 1, column 13: a trailing comma
        /pdf | {"x": 1,}            | | trailing comma
        /pdf | {"é": 1 // why}      | | column 9: a comment
        /pdf | {'x': 1}             | | quotation mark
        /pdf | {“x”: 1}             | | quotation mark
        /pdf | {x: 1}               | | without double quotes
        /pdf | {"x": [1, NaN]}      | | missing value
        /pdf | {"x": -Infinity}     | | write the string
        /pdf | {"x": 1e999}         | | beyond 1.8e308
        /pdf | {"x": .5}            | | 0.5
        /pdf | {"log": True}        | | true or false
        /pdf | {} {}                | | one array
        "#,
    );
}

#[test]
fn requests_that_cannot_be_answered() {
    refusals(
        422,
        "invalid_request",
        r#"
        /pdf | 3 | | must be an object
        /pdf | {"distribution": BETA} | /x | missing
        /pdf | {"distribution": BETA, "x": 1, "x": 2} | /x | repeated
        /pdf | {"distribution": BETA, "x": 1, "a/b~": 2} | /a~1b~0 | "distribution", "x", "digits"
        /pdf | {"distribution": BETA, "x": [1, "0.5"]} | /x/1 | without quotes
        /pdf | {"distribution": BETA, "x": [[1]]} | /x/0 | x[0] is an array
        /pdf | {"distribution": BETA, "x": 1, "digits": 18} | /digits | 1 to 17
        /pdf | {"distribution": {"family": "cauchy"}, "x": 1} | /distribution/family | "student_t"
        /pdf | {"distribution": {"family": "gamma", "shape": 2}, "x": 1} | /distribution/rate | "rate", "scale"
        /pdf | {"distribution": {"family": "normal_gamma", "alpha": 2}, "x": 1} | /distribution/alpha | b the rate
        /pdf | {"distribution": {"family": "normal", "mean": "Infinity", "sd": 1}, "x": 1} | /distribution/mean | finite
        /pdf | {"distribution": {"family": "uniform", "lower": 2, "upper": 1}, "x": 1} | /distribution/upper | above lower
        /pdf | {"distribution": {"family": "dirichlet", "alpha": [1, 1], "labels": ["a", "a"]}, "x": 1} | /distribution/labels/1 | repeated
        /pdf | {"distribution": {"family": "mixture", "weights": [1, 1], "components": [BETA, JOINT]}, "x": 1} | /distribution/components/1 | all continuous
        /pdf | {"distribution": JOINT, "x": {"mu": [1, 2], "lambda": [1]}} | /x/lambda | equally many
        /cdf | {"distribution": JOINT, "x": 1} | /distribution | marginals
        /quantile | {"distribution": BETA, "p": [0.5, 95]} | /p/1 | from 0 to 1
        /moments | {"distribution": BETA, "level": 95} | /level | 0.95 for 95%
        /sample | {"distribution": BETA, "n": 2.5} | /n | whole number
        /sample | {"distribution": BETA, "n": 2, "seed": -1} | /seed | whole number
        /grid | {"distribution": BETA, "axes": {"mu": [1]}} | /axes/mu | "x"
        /grid | {"distribution": BETA, "axes": {"x": {"num": 0}}} | /axes/x/num | at least one
        /grid | {"distribution": BETA, "sweep": {"parameter": "c", "values": [1]}} | /sweep/parameter | "a"
        /grid | [{"distribution": BETA}, {"distribution": BETA, "sweep": {"parameter": "a", "values": [1, -1]}}] | /1/sweep/values/1 | a is -1
        /grid | {"distribution": {"family": "dirichlet", "alpha": [1, 1, 1, 1]}} | /distribution | marginals
        /posterior | {"likelihood": "binomial", "data": [0, 2]} | /data/1 | successes
        /posterior | {"likelihood": "binomial", "data": {"successes": [1, 9], "trials": [5, 5]}} | /data/successes/1 | at most its 5 trials
        /posterior | {"likelihood": "poisson", "data": {"counts": 2, "exposure": 0}} | /data/exposure | above 0
        /posterior | {"likelihood": "poisson", "data": []} | /data | give a prior
        /posterior | {"likelihood": "normal", "data": [3, 3, 3]} | /data | give a prior
        /posterior | {"likelihood": "normal", "data": {"n": 5, "mean": 1}} | /data/sd | "variance"
        /posterior | {"likelihood": "normal", "data": [1, 2], "predict": {"trials": 2}} | /predict | leave it out
        /posterior | {"likelihood": "weibull", "data": [1]} | /likelihood | "shape"
        /posterior | {"likelihood": {"family": "normal", "mean": 0, "sd": 1}, "data": [1]} | /likelihood | keep one
        /posterior | {"likelihood": "exponential", "data": []} | /data | at least one value
        /posterior | {"likelihood": "lognormal", "prior": JOINT, "data": [1, 0]} | /data/1 | above 0
        /posterior | {"likelihood": "uniform", "prior": {"family": "pareto", "shape": 1, "minimum": 1}, "data": [], "discount": 0.5} | /discount | no rule
        /compare | {"arms": [{"name": "a", "distribution": BETA}, {"name": "a", "distribution": BETA}]} | /arms/1/name | different
        /posterior | {"likelihood": "normal", "data": {"n": 3, "sum": 30, "sum_of_squares": 2}} | /data/sum_of_squares | no n values
        /posterior | {"likelihood": "poisson", "data": [1], "dispersion": 0.5} | /dispersion | 1 or more
        /posterior | {"likelihood": "categorical", "data": ["a", "a"]} | /data | two different labels
        /compare | {"likelihood": "poisson", "arms": [{"name": "a", "distribution": BETA}, {"name": "b"}]} | /arms/0/distribution | posterior is not conjugate
        /compare | {"likelihood": "poisson", "quantity": "median", "arms": [{"name": "a"}, {"name": "b"}]} | /quantity | no median
        /compare | {"arms": [{"name": "a", "data": {"counts": 3}}, {"name": "b"}]} | /arms/0/data/counts | No likelihood is named
        /compare | {"arms": [{"name": "a", "distribution": {"family": "poisson", "rate": 1}}, {"name": "b"}]} | /arms/0/distribution | continuous
        /compare | {"prior": BETA, "arms": [{"name": "a", "distribution": BETA}, {"name": "b", "distribution": BETA}]} | /prior | leave it out
        /prior | {"family": "beta", "mean": 0.2, "sd": 0.4} | /sd | under
        /prior | {"family": "gamma", "quantiles": [{"p": 0.1, "x": 5}, {"p": 0.9, "x": 2}]} | /quantiles | larger x
        /prior | {"family": "beta", "quantiles": [{"p": 0.1, "x": 5}, {"p": 0.9, "x": 20}]} | /quantiles/0/x | below 1
        /prior | {"likelihood": "binomial", "groups": {"successes": [3], "trials": [9]}} | /groups | give a prior
        /prior | {"likelihood": "binomial", "groups": {"successes": [9, 9], "trials": [9, 9]}} | /groups | both successes and failures
        /rank | {"likelihood": "poisson", "groups": {"counts": [0, 0]}} | /groups | give a prior
        /rank | {"likelihood": "lognormal", "groups": {}} | /likelihood | "binomial", "poisson"
        /rank | {"likelihood": "poisson", "groups": {"counts": [1, 2], "names": ["a"]}} | /groups/names | one each
        "#,
    );
}

#[test]
fn every_limit_refuses() {
    let copies = |item: &str, count: usize| vec![item; count].join(",");
    let table = [
        format!("/pdf | {} | | 32 levels", "[".repeat(100_000)),
        format!("/moments | [{}] | | 10000", copies("{}", 10_001)),
        format!(r#"/sample | [{}] | | --max-values"#, copies(r#"{"distribution": JOINT, "n": 1e7}"#, 3)),
        r#"/sample | {"distribution": BETA, "n": 1e300} | | --max-values"#.to_owned(),
        r#"/grid | {"distribution": BETA, "sweep": {"parameter": "a", "values": {"start": 1, "stop": 2, "num": 1e18}}} | /sweep/values | frames"#.to_owned(),
        format!(r#"/compare | {{"arms": [{}]}} | /arms | 200"#, copies("{}", 201)),
        format!(r#"/rank | {{"likelihood": "poisson", "groups": {{"counts": [{}]}}}} | /groups/counts | 1000000"#, copies("1", 1_000_001)),
        format!(r#"/moments | {{"distribution": {{"family": "dirichlet", "alpha": [{}]}}}} | /distribution/alpha | categories"#, copies("1", 20_001)),
        format!(r#"/moments | {{"distribution": {{"family": "mixture", "weights": [], "components": [{}]}}}} | /distribution/components | 200"#, copies("BETA", 201)),
    ];
    refusals(422, "limit_exceeded", &table.join("\n"));
    let strict = Server::with(&["--max-body-bytes", "200", "--max-work-seconds", "0.01"]);
    assert_problem(&strict.send("POST", "/pdf", &[], &vec![b' '; 3 << 20]), 413, "body_too_large", "", "200 bytes");
    assert_problem(
        &strict.post("/sample", &json!({"distribution": beta(1.0, 1.0), "n": 1e7})),
        422,
        "limit_exceeded",
        "",
        "--max-work-seconds",
    );
    let lifetimes = json!({"likelihood": {"family": "weibull", "shape": 2}, "data": vec![1.5; 100_000]});
    let hurried = Server::with(&["--max-work-seconds", "0.001"]);
    assert_problem(&hurried.post("/posterior", &lifetimes), 422, "limit_exceeded", "", "--max-work-seconds");
    let chunked = format!(
        "POST /pdf HTTP/1.1\r\nHost: x\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n\r\n100\r\n{}\r\n0\r\n\r\n",
        " ".repeat(256)
    );
    assert!(read_rest(strict.open(&chunked)).starts_with("HTTP/1.1 413"));
}

#[test]
fn wrong_paths_and_methods() {
    let server = Server::new();
    assert_problem(&server.get("/nope"), 404, "not_found", "", "/posterior");
    assert_problem(&server.post("/metrics", &json!({})), 405, "method_not_allowed", "", "GET");
    let reply = server.get("/pdf");
    assert_problem(&reply, 405, "method_not_allowed", "", "POST");
    assert_eq!(reply.header("allow"), Some("POST"));
}

#[test]
fn files_as_people_save_them_give_the_same_answer() {
    let server = Server::new();
    let clean = r#"{"likelihood":"categorical","prior":{"family":"dirichlet","alpha":[1,2],"labels":["é","b"]},"data":{"counts":[10,3]}}"#;
    let loose = "\u{feff}{\r\n\t\"data\": {\"counts\": [1e1, 3.0]},\r\n\t\"level\": null,\r\n\t\"prior\": {\"labels\": [\"\\u00e9\", \"b\"], \
                 \"alpha\": [1, 2], \"family\": \"Dirichlet\"},\r\n\t\"likelihood\": \"Multinomial\"\r\n}\r\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| loose.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let want = server.send("POST", "/posterior", &[], clean.as_bytes());
    assert_eq!(want.json()["posterior"]["alpha"], json!([11.0, 5.0]));
    for body in [loose.as_bytes().to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(server.send("POST", "/posterior", &[("content-type", "text/plain")], &body).text(), want.text());
    }
    assert_problem(
        &server.send("POST", "/posterior", &[], b"{\n\"\xe9\": 1}"),
        400,
        "malformed_json",
        "",
        "line 2, column 2: bytes that are not UTF-8",
    );
}
