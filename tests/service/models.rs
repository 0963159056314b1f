//! One battery over every registered model, under its example prior and under a mixture prior.

use crate::support::*;

/// Each model's example request, and the same with a two-part mixture as its prior.
fn requests(server: &Server) -> Vec<Value> {
    let both = |model: Value| {
        let example = &model["example"];
        let shifted =
            server.ask("/posterior", &with(example, json!({"data": example["data"].as_array().unwrap()[..3]})));
        let mixture =
            json!({"family": "mixture", "weights": [0.7, 0.3], "components": [example["prior"], shifted["posterior"]]});
        [example.clone(), with(example, json!({"prior": mixture}))]
    };
    server.array_models().into_iter().flat_map(both).collect()
}

fn ln_pdf(server: &Server, distribution: &Value, x: &Value) -> f64 {
    numbers(&server.ask("/logpdf", &json!({"distribution": distribution, "x": x}))["values"]).iter().sum()
}

/// One datum as a point of the predictive: a label is a row of counts.
fn as_point(datum: &Value, answer: &Value) -> Value {
    let Some(label) = datum.as_str() else { return datum.clone() };
    let labels = answer["estimates"]["bayes"].as_object().unwrap().keys();
    labels.map(|name| (name.clone(), u8::from(name == label))).collect()
}

/// ln p(data | θ), from the likelihood's own family.
fn ln_likelihood(server: &Server, request: &Value, theta: &Value) -> f64 {
    let (likelihood, data) = (&request["likelihood"], &request["data"]);
    let known = if likelihood.is_object() { likelihood.clone() } else { json!({"family": likelihood}) };
    let prior = request["prior"].pointer("/components/0").unwrap_or(&request["prior"]);
    let unknown = match (known["family"].as_str().unwrap(), prior["family"].as_str().unwrap()) {
        ("categorical", _) => {
            return data.as_array().unwrap().iter().map(|label| number(&theta[label.as_str().unwrap()]).ln()).sum();
        }
        ("binomial", _) => json!({"n": 1, "p": theta}),
        ("geometric", _) => json!({"family": "negative_binomial", "r": 1, "p": theta}),
        ("weibull", _) => json!({"scale": number(theta).powf(-1.0 / number(&known["shape"]))}),
        ("lognormal", _) => json!({"meanlog": theta["mu"], "sdlog": number(&theta["lambda"]).powf(-0.5)}),
        ("uniform", _) => json!({"lower": 0, "upper": theta}),
        ("normal", "gamma") => json!({"precision": theta}),
        (_, "normal_gamma") => json!({"mean": theta["mu"], "precision": theta["lambda"]}),
        (_, "normal_inverse_gamma") => json!({"mean": theta["mu"], "variance": theta["variance"]}),
        (_, "inverse_gamma") => json!({"variance": theta}),
        (_, "normal") => json!({"mean": theta}),
        (_, "beta") => json!({"p": theta}),
        _ => json!({"rate": theta}),
    };
    ln_pdf(server, &with(&known, unknown), data)
}

#[test]
fn bayes_identity_holds_and_no_estimate_beats_its_own_criterion() {
    let server = Server::new();
    for request in requests(&server) {
        let answer = server.ask("/posterior", &request);
        let [bayes, map, mle] = ["bayes", "map", "mle"].map(|name| &answer["estimates"][name]);
        for theta in [bayes, map] {
            let (likelihood, posterior) =
                (ln_likelihood(&server, &request, theta), ln_pdf(&server, &answer["posterior"], theta));
            let evidence = likelihood + ln_pdf(&server, &request["prior"], theta) - posterior;
            assert_matches(&answer["log_evidence"], &json!(evidence), 1e-12, 0.0, &request);
            assert!(likelihood <= ln_likelihood(&server, &request, mle) + 1e-12, "{request}");
            assert!(posterior <= ln_pdf(&server, &answer["posterior"], map), "{request}");
        }
    }
}

#[test]
fn two_batches_equal_one() {
    let server = Server::new();
    for request in requests(&server) {
        let (whole, data) = (server.ask("/posterior", &request), request["data"].as_array().unwrap());
        for cut in [0, 1, 4, data.len()] {
            let first = server.ask("/posterior", &with(&request, json!({"data": data[..cut]})));
            let second =
                server.ask("/posterior", &with(&request, json!({"prior": first["posterior"], "data": data[cut..]})));
            assert_matches(&second["posterior"], &whole["posterior"], 1e-12, 0.0, &request);
            let evidence = number(&first["log_evidence"]) + number(&second["log_evidence"]);
            assert_matches(&json!(evidence), &whole["log_evidence"], 1e-12, 0.0, &request);
            if cut == 0 {
                assert_matches(
                    &first,
                    &json!({"posterior": request["prior"], "log_evidence": 0, "estimates": {"mle": null}}),
                    0.0,
                    0.0,
                    &request,
                );
            }
        }
    }
}

#[test]
fn the_predictive_is_a_ratio_of_evidences() {
    let server = Server::new();
    for request in requests(&server) {
        let data = request["data"].as_array().unwrap();
        for next in [0, 2, 4, data.len() - 1] {
            let [before, after] =
                [next, next + 1].map(|end| server.ask("/posterior", &with(&request, json!({"data": data[..end]}))));
            let predicted = ln_pdf(&server, &before["predictive"]["distribution"], &as_point(&data[next], &before));
            assert_matches(
                &json!(predicted),
                &json!(number(&after["log_evidence"]) - number(&before["log_evidence"])),
                0.0,
                1e-12,
                &request,
            );
        }
    }
}

#[test]
fn raw_data_equals_its_summary() {
    let server = Server::new();
    let ln_factorial = |n: f64| (2..=n as u32).map(|k| f64::from(k).ln()).sum::<f64>();
    for model in server.array_models().iter().filter(|model| model["summary"] != json!([])) {
        let request = &model["example"];
        let data = request["data"].as_array().unwrap();
        let (n, values) = (data.len() as f64, data.iter().filter_map(Value::as_f64).collect::<Vec<_>>());
        let total: f64 = values.iter().sum();
        let orderings =
            |counts: &[f64]| ln_factorial(counts.iter().sum()) - counts.iter().map(|&k| ln_factorial(k)).sum::<f64>();
        // A total's mass counts every way to reach it, which the evidence must show.
        let (summary, ln_ways) = match (
            model["summary"][0]["name"].as_str().unwrap(),
            model["values"].as_str().unwrap(),
        ) {
            ("successes", _) => (json!({"successes": total, "trials": n}), orderings(&[total, n - total])),
            ("counts", "labels") => {
                let count = |label: &Value| data.iter().filter(|item| *item == label).count() as f64;
                let counts: Vec<f64> = request["prior"]["labels"].as_array().unwrap().iter().map(count).collect();
                (json!({"counts": counts}), orderings(&counts))
            }
            ("counts", _) => (json!({"counts": total, "exposure": n}), total * n.ln() - orderings(&values)),
            ("times", _) => (json!({"times": values, "observed": vec![true; values.len()]}), 0.0),
            ("events", _) => (json!({"events": n, "exposure": total}), 0.0),
            _ => (
                json!({"n": n, "mean": total / n, "variance": values.iter().map(|x| (x - total / n).powi(2)).sum::<f64>() / (n - 1.0)}),
                0.0,
            ),
        };
        let raw = server.ask("/posterior", request);
        let want = with(&raw, json!({"log_evidence": number(&raw["log_evidence"]) + ln_ways}));
        assert_matches(&server.ask("/posterior", &with(request, json!({"data": summary}))), &want, 1e-11, 0.0, request);
    }
}

#[test]
fn the_reference_prior_does_not_depend_on_units() {
    let server = Server::new();
    for (unit, offset) in [(1.0, 0.0), (2f64.powi(-400), 0.0), (2f64.powi(400), 0.0), (1.0, 1e15)] {
        let request = json!({"likelihood": "normal", "data": ([1.0, 2.0, 4.0, 9.0].map(|x| offset + x * unit))});
        let want = json!({"posterior": {"m": offset + 4.0 * unit, "beta": 4, "a": 1.5, "b": 19.0 * unit * unit}, "log_evidence": null});
        assert_matches(&server.ask("/posterior", &request), &want, 1e-15, 0.0, &request);
    }
}

#[test]
fn discount_weakens_the_prior() {
    let server = Server::new();
    for (likelihood, prior, want) in [
        (json!("normal"), normal_gamma(), json!({"m": 0, "beta": 0.5, "a": 1.25, "b": 1.5})),
        (
            json!({"family": "normal", "sd": 1}),
            json!({"family": "normal", "mean": 3, "sd": 2}),
            json!({"mean": 3, "sd": 4}),
        ),
        (json!("categorical"), json!({"family": "dirichlet", "alpha": [8, 1, 0.1]}), json!({"alpha": [8, 1, 0.1]})),
        (json!("categorical"), json!({"family": "dirichlet", "alpha": [8, 1, 6]}), json!({"alpha": [4, 0.5, 3]})),
        (
            json!({"family": "normal", "mean": 0}),
            json!({"family": "inverse_gamma", "shape": 8, "scale": 4}),
            json!({"shape": 2, "scale": 1}),
        ),
        (
            json!("binomial"),
            json!({"family": "mixture", "weights": [1, 1], "components": [beta(8.0, 4.0), beta(1.0, 9.0)]}),
            json!({"weights": [0.5, 0.5], "components": [beta(2.0, 1.0), beta(0.5, 4.5)]}),
        ),
    ] {
        let request = json!({"likelihood": likelihood, "prior": prior, "data": [], "discount": 0.25});
        assert_matches(&server.ask("/posterior", &request)["posterior"], &want, 0.0, 0.0, &request);
    }
}

/// Under the posterior of many copies of the example, the example is no surprise and its scaled twin is.
#[test]
fn conflict_is_flagged_only_when_there_is_one() {
    let server = Server::new();
    for model in server.array_models() {
        let (request, data) = (&model["example"], model["example"]["data"].as_array().unwrap());
        let firm =
            server.ask("/posterior", &with(request, json!({"data": vec![data.clone(); 30].concat()})))["posterior"]
                .clone();
        let odd: Vec<Value> = match model["values"].as_str().unwrap() {
            "numbers" | "counts" => data.iter().map(|x| json!(20.0 * number(x))).collect(),
            _ => vec![data[0].clone(); 40],
        };
        let conflicts = |data: &[Value]| {
            let answer = server.ask("/posterior", &with(request, json!({"prior": firm, "data": data})));
            answer["warnings"].as_array().unwrap().iter().any(|warning| warning["code"] == "prior_data_conflict")
        };
        assert!(!conflicts(data) && conflicts(&odd), "{request}");
    }
}
