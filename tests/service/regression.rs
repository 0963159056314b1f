//! Linear regression, its family, and censored lifetimes. `cases.rs` checks its digits.

use bayesd::numeric::random::{Rng, normal};

use crate::support::*;

fn linear(data: Value) -> Value {
    json!({"likelihood": "linear", "data": data})
}

/// Rows of y = 1 + 2·a − b plus noise, with b far from 0 and correlated with a.
fn simulate(rng: &mut Rng, rows: usize) -> [Vec<f64>; 3] {
    let a: Vec<f64> = (0..rows).map(|_| normal(rng)).collect();
    let b: Vec<f64> = a.iter().map(|a| 2000.0 + a + 0.3 * normal(rng)).collect();
    [a.iter().zip(&b).map(|(a, b)| 1.0 + 2.0 * a - b + normal(rng)).collect(), a, b]
}

fn rows([y, a, b]: &[Vec<f64>; 3], range: std::ops::Range<usize>) -> Value {
    linear(json!({"y": y[range.clone()], "x": {"b": b[range.clone()], "a": a[range]}}))
}

#[test]
fn batches_give_what_one_call_gives_and_their_evidences_add_up() {
    let server = Server::new();
    let data = simulate(&mut seeded(0), 9000);
    let first = server.ask("/posterior", &rows(&data, 0..5))["posterior"].take();
    let moved = with(&first, json!({"m": [0, 1, -1]}));
    let mixture = json!({"family": "mixture", "weights": [0.5, 0.5], "components": [first, moved]});
    for prior in [first.clone(), mixture] {
        let update =
            |prior: &Value, range| server.ask("/posterior", &with(&rows(&data, range), json!({"prior": prior})));
        let whole = update(&prior, 5..9000);
        let (mut last, mut evidence) = (json!({"posterior": prior}), 0.0);
        for range in [5..6, 6..6, 6..40, 40..9000] {
            last = update(&last["posterior"], range);
            evidence += number(&last["log_evidence"]);
        }
        let got = json!([last["estimates"]["bayes"], last["estimates"]["map"], evidence]);
        let want = json!([whole["estimates"]["bayes"], whole["estimates"]["map"], whole["log_evidence"]]);
        assert_matches(&got, &want, 1e-9, 0.0, &prior);
    }
}

#[test]
fn the_predictive_is_the_evidence_of_one_more_row_and_its_columns_agree() {
    let server = Server::new();
    let data = simulate(&mut seeded(1), 13);
    let [y, a, b] = data.clone().map(|column| column[12]);
    let first = server.ask("/posterior", &rows(&data, 0..6))["posterior"].take();
    let mixture = json!({"family": "mixture", "weights": [1, 1], "components": [first, with(&first, json!({"b": 9}))]});
    for prior in [first, mixture] {
        let request = with(&rows(&data, 6..12), json!({"prior": prior}));
        let one = server.ask("/posterior", &with(&request, json!({"predict": {"x": {"a": a, "b": b}}})));
        let density = server.ask("/logpdf", &json!({"distribution": one["predictive"]["distribution"], "x": y}));
        let next = server.ask("/posterior", &with(&rows(&data, 12..13), json!({"prior": one["posterior"]})));
        assert_matches(&density["values"], &next["log_evidence"], 1e-9, 0.0, &request);
        let many = server.ask("/posterior", &with(&request, json!({"predict": {"x": {"a": [a, 0], "b": [b, 0]}}})));
        let ends = |names: [&str; 2], row: usize| json!(names.map(|name| many["predictions"][name][row].clone()));
        assert_matches(&ends(["lower", "upper"], 0), &one["predictive"]["summary"]["interval"], 1e-10, 0.0, &request);
        let intercept = &one["summary"]["marginals"]["intercept"]["summary"]["interval"];
        assert_matches(&ends(["mean_lower", "mean_upper"], 1), intercept, 1e-9, 0.0, &request);
    }
}

#[test]
fn an_intercept_alone_is_the_normal_model() {
    let server = Server::new();
    let y = json!([9.8, 10.4, 10.1, 9.6, 10.3]);
    let stated = json!({"family": "multivariate_normal_gamma", "m": [0], "precision": [2], "a": 5, "b": 6});
    for (own, twin, discount) in [(Value::Null, Value::Null, 1.0), (stated, normal_gamma(), 0.7)] {
        let got =
            server.ask("/posterior", &with(&linear(json!({"y": y})), json!({"prior": own, "discount": discount})));
        let want =
            server.ask("/posterior", &json!({"likelihood": "normal", "data": y, "prior": twin, "discount": discount}));
        let renamed: Value = serde_json::from_str(&got.to_string().replace("intercept", "mu")).unwrap();
        for pointer in
            ["/estimates", "/summary/marginals", "/summary/entropy", "/predictive", "/log_evidence", "/warnings"]
        {
            assert_matches(renamed.pointer(pointer).unwrap(), want.pointer(pointer).unwrap(), 1e-12, 0.0, &own);
        }
        let [grid, twin_grid] =
            [got, want].map(|answer| server.ask("/grid", &json!({"distribution": answer["posterior"]})));
        assert_matches(&grid["values"], &twin_grid["values"], 1e-9, 1e-200, &own);
    }
}

#[test]
fn draws_have_the_stated_moments_and_entropy() {
    let server = Server::new();
    let fit = server.ask("/posterior", &rows(&simulate(&mut seeded(2), 40), 0..40));
    let (count, summary) = (20_000.0, &fit["summary"]);
    let draws =
        server.ask("/sample", &json!({"distribution": fit["posterior"], "n": count, "seed": 1}))["values"].take();
    let [a, b] = ["a", "b"].map(|name| {
        let sd = number(&summary["variance"][name]).sqrt();
        numbers(&draws[name]).into_iter().map(|x| (x - number(&summary["mean"][name])) / sd).collect::<Vec<_>>()
    });
    let product = |u: &[f64], v: &[f64]| u.iter().zip(v).map(|(u, v)| u * v).sum::<f64>() / count;
    let logs = numbers(&server.ask("/logpdf", &json!({"distribution": fit["posterior"], "x": draws}))["values"]);
    let got = json!([product(&a, &a), product(&b, &b), product(&a, &b), -logs.iter().sum::<f64>() / count]);
    assert_matches(&got, &json!([1, 1, summary["correlation"][1][2], summary["entropy"]]), 0.0, 0.05, summary);
}

#[test]
fn intervals_hold_the_truth_and_a_true_prior_is_in_no_conflict() {
    let server = Server::new();
    let mut rng = seeded(3);
    let requests: Vec<Value> = (0..1000).map(|_| rows(&simulate(&mut rng, 6), 0..6)).collect();
    let answers = server.ask("/posterior", &json!(requests));
    let holds = |answer: &&Value| {
        let ends = numbers(&answer["summary"]["marginals"]["a"]["summary"]["interval"]);
        (ends[0]..ends[1]).contains(&2.0)
    };
    assert!((925..=975).contains(&answers.as_array().unwrap().iter().filter(holds).count()));
    let data = simulate(&mut rng, 300);
    let firm = server.ask("/posterior", &rows(&data, 0..280))["posterior"].take();
    let warnings = |prior: Value| {
        server.ask("/posterior", &with(&rows(&data, 280..300), json!({"prior": prior})))["warnings"].take()
    };
    assert_eq!(warnings(firm.clone()), json!([]));
    assert_eq!(warnings(with(&firm, json!({"m": [1, -2, -1]})))[0]["code"], "prior_data_conflict");
}

#[test]
fn a_predictor_that_stays_constant_does_not_run_away() {
    let server = Server::new();
    let start = json!({"family": "multivariate_normal_gamma", "m": [0, 0], "precision": [1, 1], "a": 1, "b": 1});
    for flag in [1, 0] {
        let mut answer = json!({"posterior": start});
        for step in 0..450 {
            let row = linear(json!({"y": [step % 2], "x": {"flag": [if step == 0 { 1 } else { flag }]}}));
            let more = json!({"prior": answer["posterior"], "discount": 0.1, "predict": {"x": {"flag": flag}}});
            answer = server.ask("/posterior", &with(&row, more));
        }
        // The shape's floor makes the factor ½, so the last 1 has weight 1 + ¼ + … of 2.
        assert_matches(&answer["predictive"]["distribution"]["loc"], &json!(2.0 / 3.0), 1e-6, 0.0, &answer);
    }
    let vague = with(&start, json!({"precision": [1e-200, 1e-200]}));
    let request = with(&linear(json!({"y": [1, 2, 3], "x": {"a": [1, 1, 1]}})), json!({"prior": vague}));
    assert_matches(
        &server.ask("/posterior", &request)["posterior"],
        &json!({"m": [1, 1], "b": 2}),
        1e-12,
        0.0,
        &request,
    );
}

#[test]
fn each_refusal_names_its_cause() {
    let server = Server::new();
    let y = json!([1, 2, 4, 3, 6]);
    let x = json!([1, 2, 3, 4, 5]);
    let fitted = linear(json!({"y": y, "x": {"x": x}}));
    let later = |x: Value| {
        with(&linear(json!({"y": y, "x": x})), json!({"prior": server.ask("/posterior", &fitted)["posterior"]}))
    };
    for (request, pointer, words) in [
        (
            linear(json!({"y": y, "x": {"x": x, "z": [0.1, 0.2, 0.3, 0.4, 0.5]}})),
            "/data",
            r#""z" is collinear with "x":"#,
        ),
        (linear(json!({"y": y, "x": {"x": [7, 7, 7, 7, 7]}})), "/data", "constant"),
        (linear(json!({"y": y, "x": {"x": [0, 0, 0, 0, 0]}})), "/data", "zeros"),
        (linear(json!({"y": y, "x": {"lambda": x}})), "/data/x/lambda", "rename"),
        (linear(json!({"y": y, "x": {"x": [1, 2]}})), "/data/x/x", "5"),
        (linear(json!({"y": y, "x": {"x": x}, "weights": [1]})), "/data/weights", "5"),
        (linear(json!({"y": [1, 2], "x": {"x": [1, 3]}})), "/data", "more rows"),
        (linear(json!({"y": [0.3, 0.5, 0.7, 0.9, 1.1], "x": {"x": x}})), "/data", "exact"),
        (later(json!({})), "/data/x", r#""x" is missing"#),
        (later(json!({"x": x, "z": x})), "/data/x/z", r#"no predictor "z""#),
        (with(&fitted, json!({"predict": {"x": {}}})), "/predict/x", r#""x" is missing"#),
        (with(&fitted, json!({"predict": {"x": {"x": 1, "z": 2}}})), "/predict/x/z", r#"no predictor "z""#),
    ] {
        let problem = server.post("/posterior", &request).json();
        assert!(
            problem["pointer"] == pointer && problem["detail"].as_str().unwrap().contains(words),
            "{request}: {problem}"
        );
    }
}

/// A duration is small beside the times that it is the difference of, and so is far above its own rounding.
#[test]
fn a_difference_of_large_columns_is_collinear_with_them() {
    let server = Server::new();
    for count in [20, 3000] {
        let [y, a, b] = simulate(&mut seeded(4), count);
        let start: Vec<f64> = a.iter().map(|a| 1.7e9 + 1e4 * a).collect();
        let end: Vec<f64> = start.iter().zip(&b).map(|(start, b)| start + b).collect();
        let request = linear(json!({"y": y, "x": {"start": start, "end": end, "took": b}}));
        let detail = server.post("/posterior", &request).text();
        assert!(["took", "collinear", "start", "end"].iter().all(|word| detail.contains(word)), "{detail}");
        let prior = json!({"family": "multivariate_normal_gamma", "m": [0, 0, 0, 0], "precision": [1, 1, 1, 1], "a": 1, "b": 1});
        assert_eq!(server.ask("/posterior", &with(&request, json!({"prior": prior})))["estimates"]["mle"], Value::Null);
    }
}

#[test]
fn the_most_coefficients_are_fitted_and_more_are_refused() {
    let server = Server::new();
    let prior = |size: usize| json!({"family": "multivariate_normal_gamma", "m": vec![0; size], "precision": vec![1; size], "a": 1, "b": 1});
    let step = |size: usize| {
        let x: Value = (1..size).map(|index| (format!("x{index}"), json!([1]))).collect();
        with(&linear(json!({"y": [257], "x": x})), json!({"prior": prior(size)}))
    };
    // One row of ones gives each coefficient y / (1 + their number).
    assert_matches(
        &server.ask("/posterior", &step(256))["posterior"]["m"],
        &json!(vec![1; 256]),
        1e-13,
        0.0,
        &json!(256),
    );
    let mixture = json!({"family": "mixture", "weights": vec![1; 200], "components": vec![prior(256); 200]});
    for (path, request) in [("/posterior", step(257)), ("/moments", json!({"distribution": mixture}))] {
        assert_eq!(server.post(path, &request).json()["code"], "limit_exceeded");
    }
}

#[test]
fn a_table_gives_what_its_arrays_give() {
    let server = Server::new();
    let data = simulate(&mut seeded(5), 20_000);
    let table: String =
        (0..20_000).map(|row| format!("{},{},{}\n", data[0][row], data[1][row], data[2][row])).collect();
    let request = linear(json!({"y": {"column": "y"}, "x": {"a": {"column": "a"}, "b": {"column": "b"}}}));
    let got = server.ask_table("/posterior", format!("y,a,b\n{table}"), &request);
    assert_eq!(got, server.ask("/posterior", &rows(&data, 0..20_000)));
}

#[test]
fn a_censored_time_adds_exposure_and_no_event() {
    let server = Server::new();
    let data = json!({"times": [1, 2, 3], "observed": [true, 0, 1]});
    let prior = json!({"family": "gamma", "shape": 1, "rate": 1});
    // ∫ e^−λ · Π density or survival: 2/7³, and 2·2·6/15³.
    for (likelihood, rate, evidence) in
        [(json!("exponential"), 7, 2.0 / 343.0), (json!({"family": "weibull", "shape": 2}), 15, 24.0f64 / 3375.0)]
    {
        let request = json!({"likelihood": likelihood, "prior": prior, "data": data});
        let want = json!({"posterior": {"shape": 3, "rate": rate}, "log_evidence": evidence.ln()});
        assert_matches(&server.ask("/posterior", &request), &want, 1e-14, 0.0, &request);
        let arms = ["A", "B"].map(|name| json!({"name": name, "data": data}));
        let compared = server.ask("/compare", &json!({"likelihood": likelihood, "prior": prior, "arms": arms}));
        assert_matches(
            &compared["arms"][0],
            &json!({"posterior": want["posterior"], "dispersion": 1}),
            0.0,
            0.0,
            &request,
        );
    }
}
