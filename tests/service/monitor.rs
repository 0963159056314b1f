//! `/monitor` against `/posterior`, its state, and series whose truth is known.

use crate::support::*;

const COLUMNS: [&str; 4] = ["expected", "lower", "upper", "tail"];

fn alarms(server: &Server, request: &Value) -> Vec<usize> {
    numbers(&server.ask("/monitor", request)["alarms"]).iter().map(|&step| step as usize).collect()
}

#[test]
fn at_its_word_each_step_is_the_predictive_of_those_before() {
    let server = Server::new();
    for example in server.scalar_examples() {
        let values = numbers(&example["data"]);
        let reference = json!({"likelihood": example["likelihood"], "data": values});
        for request in [example, reference] {
            let answer = server.ask("/monitor", &with(&request, json!({"discount": 1, "dispersion": 1, "level": 0.8})));
            for (step, &value) in values.iter().enumerate() {
                let got: Vec<&Value> = COLUMNS.iter().map(|column| &answer[column][step]).collect();
                let before = server.post("/posterior", &with(&request, json!({"data": values[..step], "level": 0.8})));
                if before.status != 200 {
                    assert!(got.iter().all(|cell| cell.is_null()), "{request} at {step}");
                    continue;
                }
                let Value::Object(predictive) = before.json()["predictive"].take() else { panic!("{request}") };
                let summary = &predictive["summary"];
                let tail = |x: f64, tail: &str| {
                    let asked = json!({"distribution": predictive["distribution"], "x": x, "tail": tail});
                    number(&server.ask("/cdf", &asked)["values"])
                };
                let smaller = tail(value, "lower").min(tail(value.next_down(), "upper"));
                let expected = if summary["mean"].is_number() { &summary["mean"] } else { &summary["median"] };
                let want = json!([expected, summary["interval"][0], summary["interval"][1], (2.0 * smaller).min(1.0)]);
                assert_matches(&json!(got), &want, 1e-10, 1e-14, &request);
            }
        }
    }
}

#[test]
fn a_dispersion_multiplies_the_variance() {
    // Gamma(20, 2) predicts a mean of 30 and a variance of 75 for an exposure of 3. Four times that is r = 30²/270.
    let server = Server::new();
    let prior = json!({"family": "gamma", "shape": 20, "rate": 2});
    let request =
        json!({"likelihood": "poisson", "prior": prior, "data": {"counts": [80], "exposure": [3]}, "dispersion": 4});
    let wide = json!({"family": "negative_binomial", "r": 900.0 / 270.0, "mean": 30});
    let tail = number(&server.ask("/cdf", &json!({"distribution": wide, "x": 79, "tail": "upper"}))["values"]);
    assert_matches(
        &server.ask("/monitor", &request),
        &json!({"expected": [30], "tail": [2.0 * tail]}),
        1e-11,
        0.0,
        &request,
    );
}

#[test]
fn pieces_give_what_one_call_gives() {
    let server = Server::new();
    let constants = [vec![5.0; 14], vec![9.0, 5.0, 6.0], vec![70.0; 8]].concat();
    let mut requests = vec![json!({"data": constants, "alarm": 0.01})];
    for example in server.scalar_examples() {
        let usual = numbers(&example["data"]);
        let shifted = |value: &f64| if example["likelihood"] == "binomial" { 1.0 } else { 900.0 * (value + 2.0) };
        let values: Vec<f64> = usual.repeat(2).into_iter().chain(usual.iter().map(shifted)).collect();
        requests.push(json!({"likelihood": example["likelihood"], "data": values}));
        requests.push(with(&example, json!({"data": values, "dispersion": 2.5})));
    }
    for request in requests {
        let whole = server.ask("/monitor", &with(&request, json!({"digits": 5})));
        let mut state = server.ask("/monitor", &with(&request, json!({"data": []})))["state"].take();
        for (step, value) in numbers(&request["data"]).into_iter().enumerate() {
            let mut piece = server.ask("/monitor", &json!({"state": state, "data": [value], "digits": 5}));
            for column in COLUMNS {
                assert_eq!(piece[column][0], whole[column][step], "{column} at {step} of {request}");
            }
            assert_eq!(piece["alarms"] == json!([0]), whole["alarms"].as_array().unwrap().contains(&json!(step)));
            state = piece["state"].take();
        }
        assert_eq!(state, whole["state"], "{request}");
    }
}

/// As release 0.2.0 wrote it. It must stay readable.
fn stored_state() -> Value {
    json!({
        "format": 1, "likelihood": {"family": "normal", "sd": 3.0},
        "discount": 0.99, "dispersion": null, "alarm": 0.001, "level": 0.95,
        "posterior": {"family": "normal", "mean": 10.0, "sd": 4.0}, "constant": null,
        "scatter": {"ratio": 0.9, "weight": 3.0, "size": 1.0}, "rounding": {"last": 12.0, "gap": 3.0, "ties": false},
        "first": {"values": [9.0, 12.0], "sizes": [1.0, 1.0]}, "run": {"values": [], "sizes": []},
    })
}

#[test]
fn a_state_of_format_1_goes_on() {
    let server = Server::new();
    // The predictive is Normal(10, 5), and 1.959964 its 97.5% point in sds.
    let request = json!({"state": stored_state(), "data": [10.0 + 5.0 * 1.959_964]});
    let want = json!({"expected": [10], "upper": request["data"], "tail": [0.05]});
    assert_matches(&server.ask("/monitor", &request), &want, 1e-6, 0.0, &request);
    let constant = json!({"likelihood": "normal", "posterior": null, "constant": {"value": 4, "times": 30}});
    let request = json!({"state": with(&stored_state(), constant), "data": [4, 5]});
    assert_matches(&server.ask("/monitor", &request), &json!({"tail": [1, 0], "alarms": [1]}), 0.0, 0.0, &request);
}

#[test]
fn a_state_is_checked_like_any_input() {
    let server = Server::new();
    let altered = |fields: Value| json!({"state": with(&stored_state(), fields), "data": [1]});
    let gamma = json!({"family": "gamma", "shape": 1, "rate": 1});
    for (request, pointer) in [
        (altered(json!({"format": 2})), "/state/format"),
        (altered(json!({"discount": 0})), "/state/discount"),
        (altered(json!({"extra": 1})), "/state/extra"),
        (altered(json!({"posterior": gamma})), "/state/posterior"),
        (altered(json!({"constant": {"value": 1, "times": 1}})), "/state/constant/value"),
        (altered(json!({"scatter": {"ratio": -1, "weight": 1, "size": 1}})), "/state/scatter/ratio"),
        (altered(json!({"run": {"values": vec![1; 6], "sizes": vec![1; 6]}})), "/state/run/values"),
        (altered(json!({"run": {"values": [1], "sizes": []}})), "/state/run/sizes"),
        (
            altered(json!({"likelihood": "poisson", "posterior": gamma, "run": {"values": [0.5], "sizes": [1]}})),
            "/state/run/values/0",
        ),
        (with(&altered(json!({})), json!({"likelihood": "poisson"})), "/likelihood"),
        (with(&altered(json!({})), json!({"prior": normal_gamma()})), "/prior"),
    ] {
        let reply = server.post("/monitor", &request);
        assert_eq!((reply.status, reply.json()["pointer"].as_str()), (422, Some(pointer)), "{}", reply.text());
    }
}

#[test]
fn a_spike_does_not_hide_the_next() {
    let server = Server::new();
    for first in [0, 3, 100] {
        let mut values = noise(0, 200);
        values[first] = 1e9;
        values[first + 50] = 8.0;
        assert!(alarms(&server, &json!({"data": values})).contains(&(first + 50)), "after a spike at {first}");
    }
    let clean = [vec![2.0; 40], vec![1000.0], vec![2.0; 40], vec![3.0]].concat();
    assert_eq!(alarms(&server, &json!({"data": clean})), [40, 81]);
}

#[test]
fn after_a_lasting_shift_it_settles() {
    let server = Server::new();
    let level = |step: usize| if step < 100 { 100.0 } else { 10_000.0 };
    let mut values: Vec<f64> =
        noise(1, 200).iter().enumerate().map(|(step, z)| (level(step) + 10.0 * z).round()).collect();
    values[160] += 900.0;
    for likelihood in ["normal", "poisson"] {
        let raised = alarms(&server, &json!({"likelihood": likelihood, "data": values}));
        assert!((100..106).chain([160]).all(|step| raised.contains(&step)) && raised.len() <= 9, "{raised:?}");
    }
}

#[test]
fn a_modest_shift_moves_what_is_expected() {
    let server = Server::new();
    let has_followed = |run: &u64| {
        let values: Vec<f64> =
            noise(*run, 70).iter().enumerate().map(|(step, z)| z + 4.0 * f64::from(step >= 50)).collect();
        number(&server.ask("/monitor", &json!({"data": values}))["expected"][69]) > 3.0
    };
    assert!((0..30).filter(has_followed).count() >= 21);
}

#[test]
fn after_an_outage_of_any_length_the_next_is_seen() {
    let server = Server::new();
    let usual = [96, 104, 99, 110, 92, 101, 107, 95, 100, 103];
    let incidents = (1..=20).map(|length| vec![0; length]).chain([vec![900, 3000, 1500, 700, 400, 250]]);
    for incident in incidents {
        for (likelihood, before) in [("normal", 10), ("poisson", 10), ("normal", 0), ("poisson", 0)] {
            let values = [usual.repeat(before), incident.clone(), usual.repeat(4), vec![40]].concat();
            let raised = alarms(&server, &json!({"likelihood": likelihood, "data": values}));
            assert_eq!(raised.last(), Some(&(values.len() - 1)), "{likelihood} after {before} and {incident:?}");
        }
    }
}

#[test]
fn rounding_and_flat_stretches_are_no_fault() {
    let server = Server::new();
    let rounded: Vec<f64> = noise(3, 2000).iter().map(|z| (20.0 + 0.3 * z).round()).collect();
    assert!(alarms(&server, &json!({"data": rounded})).len() <= 10);
    let flat = [vec![1, 2], vec![3; 3000], vec![9]].concat();
    assert_eq!(alarms(&server, &json!({"data": flat, "discount": 0.5})), [3002]);
    assert!(!server.post("/monitor", &json!({"likelihood": "poisson", "data": vec![0; 9]})).text().contains("-0"));
}

#[test]
fn bursty_counts_raise_few_alarms_where_plain_poisson_raises_many() {
    let server = Server::new();
    let counts: Vec<f64> = noise(2, 3000).iter().map(|z| (1000.0 * (0.3 * z).exp()).round()).collect();
    let request = json!({"likelihood": "poisson", "data": counts});
    assert!(alarms(&server, &request).len() <= 12);
    assert!(alarms(&server, &with(&request, json!({"dispersion": 1}))).len() > 1500);
}

#[test]
fn a_step_without_a_predictive_is_missing_in_every_format() {
    let server = Server::new();
    let request = json!({"data": [1, 2, 1.5], "digits": 3});
    // Two values predict a Cauchy about 1.5 with scale √¾, whose 97.5% point is 12.706 scales away.
    assert_eq!(server.ask("/monitor", &request)["upper"], json!([null, null, 12.5]));
    let csv = server.accepting("text/csv", "/monitor", &request).text();
    assert_eq!(csv, "expected,lower,upper,tail\n,,,\n,,,\n1.5,-9.5,12.5,1.0\n");
    let arrow = server.accepting(ARROW, "/monitor", &request).body;
    let batch = arrow_ipc::reader::StreamReader::try_new(arrow.as_slice(), None).unwrap().next().unwrap().unwrap();
    assert!(batch.columns().iter().all(|column| column.null_count() == 2));
    assert!(batch.schema().metadata().contains_key("state"));
}
