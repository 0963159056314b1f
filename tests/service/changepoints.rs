//! `/changepoints` against every segmentation, and on series whose truth is known.

use rand_distr::{Distribution, Poisson};
use statrs::function::gamma::ln_gamma;

use crate::support::*;

fn part(data: &Value, steps: std::ops::Range<usize>) -> Value {
    match data {
        Value::Object(columns) => {
            columns.iter().map(|(name, column)| (name.clone(), part(column, steps.clone()))).collect()
        }
        values => json!(values.as_array().unwrap()[steps]),
    }
}

/// The answer for seven steps, from `/posterior`'s evidence for each of the 64 segmentations.
fn enumerated(server: &Server, request: &Value, hazard: f64) -> Value {
    let update = |start: usize, end: usize| {
        server.ask("/posterior", &with(request, json!({"data": part(&request["data"], start..end)})))
    };
    let updates: Vec<Vec<Value>> =
        (0..7).map(|start| (start + 1..=7).map(|end| update(start, end)).collect()).collect();
    let of = |pair: &[usize]| &updates[pair[0]][pair[1] - pair[0] - 1];
    let weighed: Vec<(f64, Vec<usize>)> = (0..64)
        .map(|cuts| {
            let bounds: Vec<usize> = (0..=7).filter(|step| (cuts << 1 | 0b1000_0001) >> step & 1 == 1).collect();
            let changes = bounds.len() as i32 - 2;
            let evidence: f64 = bounds.windows(2).map(|pair| number(&of(pair)["log_evidence"]).exp()).product();
            (evidence * hazard.powi(changes) * (1.0 - hazard).powi(6 - changes), bounds)
        })
        .collect();
    let total: f64 = weighed.iter().map(|(weight, _)| weight).sum();
    let chance = |step: usize| {
        weighed.iter().filter(|(_, bounds)| step > 0 && bounds.contains(&step)).map(|(weight, _)| weight / total).sum()
    };
    let (_, best) = weighed.iter().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    let segment = |pair: &[usize]| json!({"start": pair[0], "end": pair[1], "posterior": of(pair)["posterior"]});
    json!({
        "changepoints": best[1..best.len() - 1],
        "segments": best.windows(2).map(segment).collect::<Vec<_>>(),
        "probability": (0..7).map(chance).collect::<Vec<f64>>(),
        "log_evidence": total.ln(),
    })
}

#[test]
fn a_prior_gives_the_sum_over_every_segmentation() {
    let server = Server::new();
    let gamma = json!({"family": "gamma", "shape": 2, "rate": 1});
    let mixed = json!({"family": "mixture", "weights": [1, 3], "components": [beta(1.0, 9.0), beta(4.0, 2.0)]});
    let forms = [
        json!({"likelihood": "binomial", "prior": mixed, "data": {"successes": [1, 0, 2, 0, 9, 7, 8], "trials": [9, 0, 20, 4, 12, 9, 9]}}),
        json!({"likelihood": "poisson", "prior": gamma, "data": {"counts": [1, 0, 2, 0, 9, 7, 8], "exposure": [2, 0, 3.5, 1, 1, 2, 1]}}),
        json!({"likelihood": "exponential", "prior": gamma, "data": {"times": [0.1, 0, 0.3, 4, 9, 9, 5], "observed": [1, 1, 1, 1, 0, 0, 1]}}),
    ];
    for request in server.scalar_examples().into_iter().chain(forms) {
        for hazard in [0.03, 0.6] {
            let asked = with(&request, json!({"data": part(&request["data"], 0..7), "hazard": hazard}));
            let answer = server.ask("/changepoints", &asked);
            assert_matches(&answer, &enumerated(&server, &request, hazard), 1e-10, 1e-14, &asked);
        }
    }
}

/// Each step's chance of a change, and the log evidence, by the full recursion for Poisson counts under Gamma(1, 1).
fn exact_counts(counts: &[f64], hazard: f64) -> (Vec<f64>, f64) {
    let forward = |counts: &[f64]| {
        let mut before = vec![0.0];
        for end in 1..=counts.len() {
            let mut events = 0.0;
            let mut terms = Vec::new();
            for start in (0..end).rev() {
                events += counts[start];
                let own = ln_gamma(1.0 + events) - (1.0 + events) * ((1 + end - start) as f64).ln();
                terms.push(before[start] + own + (hazard / (1.0 - hazard)).ln());
            }
            before.push(bayesd::numeric::sum::ln_sum_exp(terms));
        }
        before
    };
    let n = counts.len();
    let (ahead, behind) = (forward(counts), forward(&counts.iter().rev().copied().collect::<Vec<_>>()));
    let chance = |step: usize| if step == 0 { 0.0 } else { (ahead[step] + behind[n - step] - ahead[n]).exp() };
    let constant: f64 = counts.iter().map(|count| ln_gamma(count + 1.0)).sum();
    ((0..n).map(chance).collect(), ahead[n] - hazard.ln() + n as f64 * (-hazard).ln_1p() - constant)
}

#[test]
fn a_long_series_stays_close_to_exact() {
    let mut rng = seeded(0);
    let rates = [2.0, 2.5, 6.0, 1.0, 1.3];
    let counts: Vec<f64> = (0..2500).map(|step| Poisson::new(rates[step / 500]).unwrap().sample(&mut rng)).collect();
    let (probability, ln_evidence) = exact_counts(&counts, 1.0 / 2500.0);
    let request = json!({"likelihood": "poisson", "prior": {"family": "gamma", "shape": 1, "rate": 1}, "data": counts});
    let answer = Server::new().ask("/changepoints", &request);
    assert_matches(&answer["probability"], &json!(probability), 0.0, 0.02, &json!("probability"));
    assert_matches(&answer["log_evidence"], &json!(ln_evidence), 0.0, 0.1, &json!("log_evidence"));
}

#[test]
fn the_default_does_not_depend_on_units() {
    let server = Server::new();
    let shape = |step: usize| if step < 80 { 0.0 } else { 9.0 + 0.2 * (step - 80) as f64 };
    let values: Vec<f64> = noise(0, 160).iter().enumerate().map(|(step, noise)| shape(step) + noise).collect();
    let plain = server.ask("/changepoints", &json!({"data": values}));
    let line = json!({"labels": ["intercept", "index"], "m": [{"between": [-10, -4]}, {"between": [0.18, 0.22]}]});
    let segments = json!([{"posterior": {"family": "normal_gamma"}}, {"posterior": line}]);
    assert_matches(
        &plain,
        &json!({"changepoints": [80], "segments": segments, "log_evidence": null}),
        0.0,
        0.0,
        &plain,
    );
    for (scale, offset) in [(1e-90, 0.0), (-3.7, 1e6), (1e100, -1e101)] {
        let convert = |values: &[f64]| values.iter().map(|value| scale * value + offset).collect::<Vec<f64>>();
        let want = json!({"probability": plain["probability"], "fitted": convert(&numbers(&plain["fitted"]))});
        let answer = server.ask("/changepoints", &json!({"data": convert(&values)}));
        assert_matches(&answer, &want, 1e-6, 0.0, &json!(scale));
    }
}

#[test]
fn clean_series_get_the_plain_answer() {
    let server = Server::new();
    let step = |at: usize, count: usize| (0..count).map(|step| if step < at { 0.0 } else { 0.3 }).collect::<Vec<f64>>();
    let unbroken = [vec![7.0], vec![0.0], vec![5.0; 40], vec![0.0; 300], (0..50).map(f64::from).collect()];
    let broken = [(3, 6), (20, 40), (2900, 3000)].map(|(at, count)| (step(at, count), vec![at]));
    for (values, changes) in unbroken.into_iter().map(|values| (values, vec![])).chain(broken) {
        let request = json!({"data": values});
        let want = json!({"changepoints": changes, "fitted": values});
        assert_matches(&server.ask("/changepoints", &request), &want, 1e-13, 1e-13, &request);
    }
    let spike = [vec![1.0; 50], vec![900.0], vec![1.0; 50]].concat();
    let sawtooth = |period: usize| (0..120).map(|step| (step % period) as f64).collect();
    for values in [vec![1.0, 2.0], spike, sawtooth(2), sawtooth(3), sawtooth(7)] {
        assert_eq!(server.ask("/changepoints", &json!({"data": values}))["changepoints"], json!([]), "{values:?}");
    }
    let counts = [vec![0; 200], vec![4, 6, 5, 3, 7, 5, 4, 6], vec![0; 200]].concat();
    let answer = server.ask("/changepoints", &json!({"likelihood": "poisson", "data": counts}));
    assert_eq!(answer["changepoints"], json!([200, 208]));
}

#[test]
fn a_small_step_shows_beside_a_huge_one() {
    let level = |step: usize| [0.0, 1e4, 1e4 + 8.0][step / 70];
    let values: Vec<f64> = noise(1, 210).iter().enumerate().map(|(step, noise)| level(step) + noise).collect();
    assert_eq!(Server::new().ask("/changepoints", &json!({"data": values}))["changepoints"], json!([70, 140]));
}

#[test]
fn outliers_autocorrelation_and_bursts_are_seldom_changes() {
    let server = Server::new();
    let series = |run: u64| {
        let white = noise(run, 200);
        let remember = |last: &mut f64, noise: &f64| Some(*last + noise).inspect(|now| *last = 0.6 * now);
        let spiked: Vec<f64> = white.iter().map(|&noise| if noise > 2.0 { 50.0 } else { noise }).collect();
        let bursty: Vec<f64> = white.iter().map(|noise| (20.0 * (0.7 * noise).exp()).round()).collect();
        [
            json!({"data": white.iter().scan(0.0, remember).collect::<Vec<_>>()}),
            json!({"data": spiked}),
            json!({"data": bursty, "likelihood": "poisson"}),
        ]
    };
    let answers = server.ask("/changepoints", &(0..30).flat_map(series).collect());
    let false_changes = answers.as_array().unwrap().iter().filter(|answer| answer["changepoints"] != json!([])).count();
    assert!(false_changes <= 7, "{false_changes} of 90");
}

#[test]
fn every_scalar_model_finds_a_change_without_a_prior() {
    let server = Server::new();
    for example in server.scalar_examples() {
        let usual = numbers(&example["data"]).repeat(6);
        let changed = |value: &f64| if example["likelihood"] == "binomial" { 1.0 } else { 40.0 * (value + 2.0) };
        let values: Vec<f64> = usual.iter().copied().chain(usual.iter().map(changed)).collect();
        let request = json!({"likelihood": example["likelihood"], "data": values});
        let answer = server.ask("/changepoints", &request);
        assert_matches(&answer["changepoints"], &json!([usual.len()]), 0.0, 1.0, &request);
    }
}

#[test]
fn what_is_no_series_is_refused() {
    let server = Server::new();
    for route in ["/changepoints", "/monitor"] {
        for (request, pointer, cause) in [
            (json!({"data": [1, 2, null, 4]}), "/data/2", "missing value"),
            (json!({"data": {"n": 3, "mean": 1, "sd": 1}}), "/data", "summary"),
            (json!({"likelihood": "categorical", "data": ["a", "b"]}), "/data", "one number a step"),
            (
                json!({"likelihood": "binomial", "data": {"successes": [1, 5], "trials": [4, 4]}}),
                "/data/successes/1",
                "at most",
            ),
        ] {
            let problem = server.post(route, &request).json();
            assert_eq!(problem["pointer"], pointer, "{problem}");
            assert!(problem["detail"].as_str().unwrap().contains(cause), "{problem}");
        }
        for table in ["day,sales\n1,5\n2,\n3,4\n", "sales\r\n5\r\n\r\n4\r\n\r\n"] {
            let gap = server.upload(route, table, &json!({"data": {"column": "sales"}}));
            assert!(gap.status == 422 && gap.text().contains("line 3"), "{}", gap.text());
        }
    }
}
