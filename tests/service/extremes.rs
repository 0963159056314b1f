//! Parameters from 1e-300 to 1e300 give a coherent answer or a clear refusal: never a panic, a
//! hang or a NaN.

use bayesd::numeric::random::Rng;
use rand::RngExt;

use crate::support::*;

const ROUNDS: usize = 60;

fn extreme(rng: &mut Rng) -> f64 {
    let reach = [1e3, 1e20, 1e300][rng.random_range(0..3)];
    magnitude(rng, 1.0 / reach, reach)
}

/// `example` with each number replaced by an extreme one that its field allows.
fn stretched(example: &Value, key: &str, rng: &mut Rng) -> Value {
    match example {
        Value::Object(fields) => fields.iter().map(|(key, value)| (key.clone(), stretched(value, key, rng))).collect(),
        Value::Array(items) => items.iter().map(|item| stretched(item, key, rng)).collect(),
        Value::Number(_) => json!(match key {
            "n" | "counts" => magnitude(rng, 0.5, 9e15).floor(),
            "p" if rng.random() => 1.0 - magnitude(rng, 1e-16, 1.0),
            "p" => magnitude(rng, 1e-300, 1.0),
            "m" | "loc" | "meanlog" | "lower" if rng.random() => -extreme(rng),
            _ => extreme(rng),
        }),
        other => other.clone(),
    }
}

/// The answer, or none if it is a refusal that gives its reason.
#[track_caller]
fn attempt(server: &Server, path: &str, request: &Value) -> Option<Value> {
    let reply = server.post(path, request);
    let refused = reply.status == 422 && reply.json()["detail"].as_str().unwrap().len() > 20;
    assert!(reply.status == 200 || refused, "{path} {request}: {}", reply.text());
    (!refused).then(|| reply.json())
}

fn check_scalar(server: &Server, distribution: &Value, discrete: bool) -> Result<(), String> {
    let values = |path: &str, more: Value| {
        let reply = server.post(path, &with(&json!({"distribution": distribution}), more));
        if reply.status == 200 {
            Ok(numbers(&reply.json()["values"]))
        } else {
            Err(format!("{path}: {}", reply.text()))
        }
    };
    let finite = |xs: Vec<f64>| xs.into_iter().map(|x| x.clamp(f64::MIN, f64::MAX)).collect::<Vec<_>>();
    let ps = [1e-200, 1e-12, 0.01, 0.3, 0.5];
    for (tail, direction) in [("lower", 1.0), ("upper", -1.0)] {
        let xs = values("/quantile", json!({"p": ps, "tail": tail}))?;
        let scale = distribution["loc"]
            .as_f64()
            .or(distribution["lower"].as_f64())
            .or(distribution["mean"].as_f64())
            .unwrap_or(0.0)
            .abs();
        let slack =
            |x: f64| (1e-9 * x.abs()).max(if discrete { 1.0 } else { 1e-300f64.max(1e-14 * scale) }).min(f64::MAX);
        let beside = |side: f64| finite(xs.iter().map(|&x| x + side * direction * slack(x)).collect());
        let (inner, outer) = (
            values("/cdf", json!({"x": beside(1.0), "tail": tail}))?,
            values("/cdf", json!({"x": beside(-1.0), "tail": tail}))?,
        );
        for (i, &p) in ps.iter().enumerate() {
            let (past_end, past_start) = (xs[i] * direction == f64::INFINITY, xs[i] * direction == f64::NEG_INFINITY);
            if !((past_end || inner[i] >= p * (1.0 - 1e-7)) && (past_start || outer[i] <= p * (1.0 + 1e-7))) {
                return Err(format!(
                    "the {tail} quantile of {p:e} is {:e}, with tails {:e} and {:e} around it",
                    xs[i], outer[i], inner[i]
                ));
            }
        }
        values("/logpdf", json!({"x": finite(xs)}))?;
    }
    let xs = [-1e308, -1.0, 0.0, 5e-324, 1e-305, 1e-100, 1e-9, 0.5, 1.0, 7.0, 1e9, 1e100, 1e308];
    let (lower, upper) = (values("/cdf", json!({"x": xs}))?, values("/cdf", json!({"x": xs, "tail": "upper"}))?);
    let complementary = lower.iter().zip(&upper).all(|(a, b)| *a >= 0.0 && *b >= 0.0 && (a + b - 1.0).abs() < 1e-12);
    if !(complementary && lower.windows(2).all(|pair| pair[0] <= pair[1] * (1.0 + 1e-10) + 1e-300)) {
        return Err(format!("tails {lower:?} and {upper:?}"));
    }
    values("/pdf", json!({"x": xs}))?;
    let (draws, range) =
        (values("/sample", json!({"n": 30, "seed": 1}))?, values("/quantile", json!({"p": [1e-10, 1.0 - 1e-10]}))?);
    let strays =
        |x: &&f64| **x < range[0] - 1e-9 * range[0].abs() - 1e-300 || (**x > range[1] + 1e-9 * range[1].abs() + 1e-300);
    draws.iter().find(strays).map_or(Ok(()), |x| Err(format!("the draw {x:e} is outside {range:?}")))
}

fn check_summary(summary: &Value) -> Result<(), String> {
    if let Some(marginals) = summary["marginals"].as_object() {
        return marginals.values().try_for_each(|marginal| check_summary(&marginal["summary"]));
    }
    let (support, interval) = (numbers(&summary["support"]), numbers(&summary["interval"]));
    let ordered =
        |xs: &[f64]| xs.windows(2).all(|pair| pair[0] <= pair[1] || pair[0] - pair[1] <= 1e-9 * pair[0].abs() + 1e-300);
    let inside = |key: &str| summary[key].is_null() || ordered(&[support[0], number(&summary[key]), support[1]]);
    let hdi_holds_mode = summary["hdi"].is_null()
        || summary["mode"].is_null()
        || ordered(&[number(&summary["hdi"][0]), number(&summary["mode"]), number(&summary["hdi"][1])]);
    let coherent = ordered(&[support[0], interval[0], number(&summary["median"]), interval[1], support[1]])
        && inside("mean")
        && inside("mode");
    if coherent && hdi_holds_mode { Ok(()) } else { Err(format!("incoherent summary {summary}")) }
}

#[test]
fn every_family_at_any_size() {
    let (server, mut rng, mut faults) = (Server::new(), seeded(1), Vec::new());
    for family in server.catalogue("families") {
        let mut summaries = 0;
        for _ in 0..ROUNDS {
            let distribution = stretched(&family["example"], "", &mut rng);
            let request = json!({"distribution": distribution});
            let Some(sample) = attempt(&server, "/sample", &with(&request, json!({"n": 0}))) else { continue };
            let mut outcome = if sample["values"].is_object() {
                let draws = server.ask("/sample", &with(&request, json!({"n": 5, "seed": 1})));
                server.ask("/logpdf", &with(&request, json!({"x": draws["values"]})));
                Ok(())
            } else {
                check_scalar(&server, &distribution, family["kind"] == "discrete")
            };
            attempt(&server, "/grid", &request);
            if let Some(summary) = attempt(&server, "/moments", &request) {
                summaries += 1;
                outcome = outcome.and(check_summary(&summary));
            }
            faults.extend(outcome.err().map(|why| format!("{distribution}: {why:.700}")));
        }
        faults.extend(
            (2 * summaries < ROUNDS).then(|| format!("{} is summarized only {summaries} times", family["name"])),
        );
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

/// A subnormal ratio of masses, and an integrand far below the smallest double.
#[test]
fn compound_tails_at_the_edge_of_the_range() {
    let server = Server::new();
    for (r, a, b) in [(1e-229, 2e-285, 2.4e-88), (6e110, 2e-296, 3e-4), (1e-177, 8e-158, 9.0), (1e-150, 2e-268, 0.03)] {
        assert_eq!(
            check_scalar(&server, &json!({"family": "beta_negative_binomial", "r": r, "a": a, "b": b}), true),
            Ok(())
        );
    }
}

#[test]
fn regression_at_any_size() {
    let (server, mut rng) = (Server::new(), seeded(3));
    let example = server.catalogue("models").into_iter().find(|model| model["likelihood"] == "linear").unwrap();
    let mut answers = 0;
    for round in 0..4 * ROUNDS {
        let mut request = stretched(&example["example"], "", &mut rng);
        if round % 2 == 0 {
            let column = json!(vec![1; if round % 4 == 0 { 5 } else { 600 }]);
            let data = json!({"y": column, "x": {"dose": column}, "weights": column});
            request = with(&request, json!({"data": stretched(&data, "", &mut rng)}));
        }
        if round % 3 == 0 {
            request["prior"].take();
        }
        let Some(answer) = attempt(&server, "/posterior", &request) else { continue };
        answers += 1;
        assert!(!answer.to_string().contains("NaN"), "{request}");
        assert_eq!(server.ask("/moments", &json!({"distribution": answer["posterior"]})), answer["summary"]);
    }
    assert!(answers > ROUNDS / 4, "{answers}");
}

#[test]
fn every_model_at_any_size() {
    let (server, mut rng) = (Server::new(), seeded(2));
    for model in server.array_models() {
        let mut answers = 0;
        for _ in 0..ROUNDS {
            let (example, values) = (&model["example"], model["values"].as_str().unwrap());
            let mut request = stretched(example, "", &mut rng);
            request["data"] = match values {
                "numbers" => json!(request["data"].as_array().unwrap()[..rng.random_range(0..4)]),
                "counts" => stretched(&json!([1, 1]), "counts", &mut rng),
                _ => example["data"].clone(),
            };
            let Some(answer) = attempt(&server, "/posterior", &request) else { continue };
            answers += 1;
            check_summary(&answer["summary"])
                .and(check_summary(&answer["predictive"]["summary"]))
                .unwrap_or_else(|why| panic!("{request}: {why}"));
            assert!(values == "numbers" || number(&answer["log_evidence"]) < 1e-9, "{request}: a probability above 1");
        }
        assert!(5 * answers >= ROUNDS, "{} answers only {answers} times", model["example"]);
    }
}

#[test]
fn decisions_at_any_size() {
    let (server, mut rng) = (Server::new(), seeded(3));
    for family in server.catalogue("families").iter().filter(|family| family["kind"] == "continuous") {
        let mut answers = 0;
        for _ in 0..ROUNDS / 4 {
            let arms = ["a", "b"]
                .map(|name| json!({"name": name, "distribution": stretched(&family["example"], "", &mut rng)}));
            if let Some(answer) = attempt(&server, "/compare", &json!({"arms": arms})) {
                let [a, b] = [0, 1].map(|arm| number(&answer["arms"][arm]["probability_best"]));
                assert!((a + b - 1.0).abs() < 1e-12 && a >= 0.0 && b >= 0.0, "{arms:?}");
                answers += 1;
            }
        }
        assert!(answers >= 2, "{} is compared only {answers} times", family["name"]);
    }
    let mut answers = [0; 3];
    for _ in 0..ROUNDS {
        let family = ["beta", "gamma", "normal"][rng.random_range(0..3)];
        let requests = [
            ("/prior", json!({"family": family, "quantiles": [{"p": 1, "x": 1}, {"p": 1, "x": 1}]})),
            ("/prior", json!({"family": family, "mean": 1, "sd": 1})),
            ("/rank", json!({"likelihood": "poisson", "groups": {"counts": [1, 1, 1], "exposure": [1, 1, 1]}})),
        ];
        for (count, (path, request)) in answers.iter_mut().zip(requests) {
            *count += usize::from(attempt(&server, path, &stretched(&request, "", &mut rng)).is_some());
        }
    }
    assert!(answers.iter().all(|count| 10 * count >= ROUNDS), "too few are answered: {answers:?}");
}
