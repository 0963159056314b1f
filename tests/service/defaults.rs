//! What a person would conclude from the default answers.

use bayesd::numeric::random::Rng;
use rand::RngExt;
use rand_distr::{Gamma, Poisson, StandardNormal};

use crate::support::*;

fn pair(likelihood: &Value, data: [Value; 2]) -> Value {
    json!({"likelihood": likelihood, "arms": [{"name": "A", "data": data[0]}, {"name": "B", "data": data[1]}]})
}

fn codes(answer: &Value) -> Vec<&str> {
    answer["warnings"].as_array().unwrap().iter().map(|warning| warning["code"].as_str().unwrap()).collect()
}

/// B's values are twice A's, so each figure of them is: whatever the model, goal or unit.
#[test]
fn doubled_data_wins_with_a_lift_of_one() {
    let server = Server::new();
    for model in server.array_models().iter().filter(|model| model["reference_prior"].is_string()) {
        for name in model["quantities"].as_array().unwrap().iter().filter(|name| *name != "parameter") {
            let quantity = if name == "quantile" { json!({"quantile": 0.9}) } else { name.clone() };
            let is_amount = model["values"] == "numbers";
            let base = numbers(&model["example"]["data"]).repeat(400);
            let ask = |unit: f64, goal: &str| {
                let scaled = |factor: f64| json!(base.iter().map(|x| x * factor).collect::<Vec<_>>());
                let data = match model["likelihood"].as_str().unwrap() {
                    "binomial" => [1000, 2000].map(|successes| json!({"successes": successes, "trials": 9000})),
                    "poisson" => [1000, 2000].map(|counts| json!({"counts": counts, "exposure": 70.0 / unit})),
                    _ if is_amount => [unit, 2.0 * unit].map(scaled),
                    _ => [1.0, 2.0].map(scaled),
                };
                let mut likelihood = model["example"]["likelihood"].clone();
                let known_sd = likelihood.get_mut("sd").map(|sd| *sd = json!(number(sd) * unit * 1e-3));
                let request = with(&pair(&likelihood, data), json!({"quantity": quantity, "goal": goal}));
                let answer = server.ask("/compare", &request);
                let better = if goal == "maximize" { 1 } else { 0 };
                let versus = json!({"probability_better": better, "lift": {"median": 1}});
                let want = json!({"probability_best": better, "versus_baseline": versus});
                let tolerance = if known_sd.is_some() || !is_amount { 2e-3 } else { 1e-6 };
                assert_matches(&answer["arms"][1], &want, tolerance, 1e-9, &json!([likelihood, quantity, goal, unit]));
                answer["arms"][1]["versus_baseline"]["lift"].clone()
            };
            let lift = ask(1.0, "maximize");
            for (unit, goal) in [(1.0, "minimize"), (100.0, "maximize"), (1e-6, "minimize")] {
                assert_matches(&ask(unit, goal), &lift, 1e-6, 0.0, model);
            }
        }
    }
}

/// After much data, each quantity is that figure of the predictive.
#[test]
fn each_quantity_is_the_datas_own() {
    let server = Server::new();
    for model in server.array_models() {
        let example = &model["example"];
        let data = json!(vec![example["data"].as_array().unwrap().clone(); 2000].concat());
        let answer = server.ask("/posterior", &with(example, json!({"data": data, "level": 0.6})));
        let summary = &answer["predictive"]["summary"];
        let arms = ["A", "B"].map(|name| json!({"name": name, "distribution": answer["posterior"]}));
        for name in model["quantities"].as_array().unwrap() {
            let (quantity, want) = match name.as_str().unwrap() {
                "parameter" => (
                    name.clone(),
                    answer["estimates"]["bayes"].get("mu").unwrap_or(&answer["estimates"]["bayes"]).clone(),
                ),
                "quantile" => (json!({"quantile": 0.2}), summary["interval"][0].clone()),
                "mean" if model["likelihood"] == "lognormal" => {
                    let bayes = &answer["estimates"]["bayes"];
                    (name.clone(), json!((number(&bayes["mu"]) + 0.5 / number(&bayes["lambda"])).exp()))
                }
                other => (name.clone(), summary[other].clone()),
            };
            let request = json!({"likelihood": example["likelihood"], "quantity": quantity, "arms": arms});
            let want = json!({"median": want, "probability_best": 0.5});
            assert_matches(&server.ask("/compare", &request)["arms"][1], &want, 1e-3, 0.0, &request);
        }
    }
}

/// From SciPy's noncentral t: the upper tolerance limit of ten values, 2.911 sds above their mean.
#[test]
fn a_normals_quantile_is_a_noncentral_t() {
    let data = json!({"n": 10, "mean": 0, "sd": 1});
    let request =
        with(&pair(&json!("normal"), [data.clone(), data]), json!({"quantity": {"quantile": 0.95}, "level": 0.9}));
    let want = json!({"interval": [1.01729883839294, 2.9109634130781665]});
    assert_matches(&Server::new().ask("/compare", &request)["arms"][0], &want, 1e-9, 0.0, &request);
}

/// Against a Pareto with no mean, only its own loss is finite: ∫ (1 − x^−½)·x^−2 from 1.
#[test]
fn a_loss_is_null_only_where_it_is_infinite() {
    let arms = [0.5, 2.0].map(
        |shape| json!({"name": shape.to_string(), "distribution": {"family": "pareto", "shape": shape, "minimum": 1}}),
    );
    let want = json!([{"mean": null, "expected_loss": 1.0 / 3.0}, {"mean": 2, "expected_loss": null}]);
    assert_matches(&Server::new().ask("/compare", &json!({"arms": arms}))["arms"], &want, 1e-8, 0.0, &json!(arms));
}

fn bursty(count: usize, rng: &mut Rng) -> Value {
    let draw = |_| {
        let rate: f64 = rng.sample(Gamma::new(1.0, 5.0).unwrap());
        rng.sample(Poisson::new(rate).unwrap())
    };
    (0..count).map(draw).collect()
}

#[test]
fn identical_bursty_arms_seldom_give_a_winner() {
    let (server, mut rng) = (Server::new(), seeded(14));
    for count in [10, 200] {
        let requests: Value =
            (0..400).map(|_| pair(&json!("poisson"), [(); 2].map(|()| bursty(count, &mut rng)))).collect();
        let answers = server.ask("/compare", &requests);
        let has_winner = |answer: &&Value| (number(&answer["arms"][0]["probability_best"]) - 0.5).abs() > 0.475;
        let winners = answers.as_array().unwrap().iter().filter(has_winner).count();
        assert!((7..=40).contains(&winners), "{winners} of 400, with {count} values an arm");
    }
}

#[test]
fn single_trials_censored_times_and_calm_counts_are_not_dispersed() {
    let server = Server::new();
    for (likelihood, data) in [
        ("binomial", json!({"successes": [1, 0, 0], "trials": [1, 1, 1]})),
        ("exponential", json!({"events": [1, 0, 1, 1], "exposure": [0.1, 90, 0.2, 0.1]})),
        ("poisson", json!([4, 5, 4, 5])),
        ("uniform", json!([0.1, 0.1, 90])),
    ] {
        let answer = server.ask("/compare", &pair(&json!(likelihood), [data.clone(), data]));
        assert_eq!(answer["arms"][0]["dispersion"], 1.0, "{likelihood}");
    }
}

#[test]
fn a_quantile_of_misshapen_values_is_doubted() {
    let (server, mut rng) = (Server::new(), seeded(15));
    let data = [(); 2].map(|()| (0..300).map(|_| rng.sample::<f64, _>(StandardNormal).exp()).collect::<Value>());
    for (likelihood, quantity, want) in [("normal", "median", 2), ("lognormal", "median", 0), ("normal", "mean", 0)] {
        let answer =
            server.ask("/compare", &with(&pair(&json!(likelihood), data.clone()), json!({"quantity": quantity})));
        assert_eq!(codes(&answer), vec!["poor_fit"; want], "{likelihood} {quantity}");
    }
}

#[test]
fn a_conflict_needs_a_prior_that_disagrees_and_matters() {
    let server = Server::new();
    let rare = json!({"likelihood": "binomial", "data": {"successes": 0, "trials": 1e9}});
    let wrong_spread = json!({"likelihood": "normal", "prior": normal_gamma(), "data": [-0.001, 0.002, 0.0, 0.001]});
    for (request, want) in [(with(&rare, json!({"prior": beta(1.0, 1.0)})), 0), (rare, 0), (wrong_spread, 1)] {
        assert_eq!(codes(&server.ask("/posterior", &request)), vec!["prior_data_conflict"; want], "{request}");
    }
}

#[test]
fn an_arm_without_data_is_said_to_have_none() {
    let answer = Server::new().ask("/compare", &pair(&json!("binomial"), [json!([0, 1]), json!([])]));
    assert_matches(&answer["warnings"], &json!([{"code": "no_data", "arm": "B"}]), 0.0, 0.0, &answer);
}

/// The roots of tail = tail, from 60-digit arithmetic.
#[test]
fn a_quantile_in_a_gap_is_where_the_tails_balance() {
    let server = Server::new();
    let normals = [(0, 1), (400, 3)].map(|(mean, sd)| json!({"family": "normal", "mean": mean, "sd": sd}));
    let counts = [1, 1000].map(|rate| json!({"family": "poisson", "rate": rate}));
    for (weights, components, want) in [([0.3, 0.7], normals, 99.99364576676925), ([0.5, 0.5], counts, 144.0)] {
        let request = json!({"distribution": {"family": "mixture", "weights": weights, "components": components}, "p": weights[0]});
        assert_matches(&server.ask("/quantile", &request)["values"], &json!(want), 1e-10, 0.0, &request);
    }
}

/// Each part's own mode lies on a face, where the other part has no density.
#[test]
fn a_joint_mixtures_mode_is_its_highest_peak() {
    let server = Server::new();
    let parts =
        [[1, 9, 9], [9, 1, 9], [9, 9, 1], [1, 30, 30]].map(|alpha| json!({"family": "dirichlet", "alpha": alpha}));
    let faint = [0.5, 30.0].map(|a| with(&normal_gamma(), json!({"a": a})));
    for (weights, components) in [(json!([3, 2, 2, 1]), json!(parts)), (json!([9, 1]), json!(faint))] {
        let mixture = json!({"distribution": {"family": "mixture", "weights": weights, "components": components}});
        let height = server.ask("/pdf", &with(&mixture, json!({"x": server.ask("/moments", &mixture)["mode"]})));
        assert!(number(&height["values"]) >= number(&server.ask("/grid", &mixture)["max"]), "{mixture}");
    }
}
