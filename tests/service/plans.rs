//! `/plan` against `/compare` itself.

use bayesd::numeric::random::Rng;
use rand_distr::{Beta, Binomial, Distribution, Gamma, Normal, Poisson};

use crate::support::*;

fn arms(shared: &Value, a: Value, b: Value) -> Value {
    with(shared, json!({"arms": [with(&a, json!({"name": "A"})), with(&b, json!({"name": "B"}))]}))
}

fn trials(successes: u64, trials: u64) -> Value {
    json!({"data": {"successes": successes, "trials": trials}})
}

/// Each arm's share of wins among weighted outcomes.
fn wins(server: &Server, shared: &Value, outcomes: Vec<(f64, [Value; 2])>) -> Value {
    let requests: Vec<Value> = outcomes.iter().map(|(_, [a, b])| arms(shared, a.clone(), b.clone())).collect();
    let answers = server.ask("/compare", &json!(requests));
    let share = |arm: usize| {
        let is_won = |index: &usize| number(&answers[index]["arms"][arm]["probability_best"]) > 0.975;
        (0..outcomes.len()).filter(is_won).map(|index| outcomes[index].0).sum::<f64>()
    };
    json!([{"probability_wins": [share(0)]}, {"probability_wins": [share(1)]}])
}

#[test]
fn small_counts_give_the_sum_over_every_outcome() {
    let server = Server::new();
    let mass = |k: u64, n: u64, p: f64| {
        (0..k).map(|i| (n - i) as f64 / (i + 1) as f64).product::<f64>()
            * p.powi(k as i32)
            * (1.0 - p).powi((n - k) as i32)
    };
    for shared in [json!({}), json!({"prior": beta(2.0, 0.3), "goal": "minimize"})] {
        let outcome = |(j, k): (u64, u64)| (mass(j, 12, 0.3) * mass(k, 24, 0.6), [trials(1 + j, 15), trials(k, 24)]);
        let want = wins(&server, &shared, (0..=12).flat_map(|j| (0..=24).map(move |k| (j, k))).map(outcome).collect());
        let first = with(&trials(1, 3), json!({"assume": 0.3}));
        let request = with(&arms(&shared, first, json!({"assume": 0.6, "weight": 2})), json!({"more": [12]}));
        assert_matches(&server.ask("/plan", &request)["arms"], &want, 1e-9, 1e-13, &request);
    }
}

#[test]
fn a_simulation_through_compare_agrees() {
    const RUNS: usize = 700;
    let server = Server::new();
    let mut rng = seeded(0);
    let mut check = |shared: Value, now: [Value; 2], more: f64, later: &dyn Fn(&mut Rng, usize) -> Value| {
        let outcomes = (0..RUNS).map(|_| (1.0 / RUNS as f64, [0, 1].map(|arm| later(&mut rng, arm)))).collect();
        let want = wins(&server, &shared, outcomes);
        let [a, b] = now;
        let request = with(&arms(&shared, a, b), json!({"more": [more]}));
        // Three and a half standard errors.
        assert_matches(&server.ask("/plan", &request)["arms"], &want, 0.0, 1.75 / (RUNS as f64).sqrt(), &request);
    };

    let seen = [30, 38];
    check(json!({}), seen.map(|k| trials(k, 300)), 20_000.0, &|rng, arm| {
        let chance = Beta::new(seen[arm] as f64 + 0.5, 300.5 - seen[arm] as f64).unwrap().sample(rng);
        trials(seen[arm] + Binomial::new(20_000, chance).unwrap().sample(rng), 20_300)
    });

    // Negative binomial totals, whose variance is five times their mean.
    let rates = [3.0, 3.4];
    let shared = json!({"likelihood": "poisson", "dispersion": 5});
    check(shared, rates.map(|rate| json!({"assume": rate})), 800.0, &|rng, arm| {
        let mean = Gamma::new(800.0 * rates[arm] / 4.0, 4.0).unwrap().sample(rng);
        json!({"data": {"counts": Poisson::new(mean).unwrap().sample(rng), "exposure": 800}})
    });

    let values = [[1.0, 2.5, 0.4], [2.0, 5.0, 1.1]];
    let truths = [(1.0, 1.0), (2.5, 2.0)];
    let now = [0, 1].map(|arm| json!({"data": values[arm], "assume": {"mean": truths[arm].0, "sd": truths[arm].1}}));
    check(json!({}), now, 7.0, &|rng, arm| {
        let new = Normal::new(truths[arm].0, truths[arm].1).unwrap().sample_iter(rng).take(7);
        json!({"data": values[arm].into_iter().chain(new).collect::<Vec<f64>>()})
    });
}

/// With much data the rule is the z test, whose power is Φ(shift − 1.96).
#[test]
fn large_tests_have_the_power_of_the_z_test() {
    let server = Server::new();
    let assumed = |likelihood: &str, a: Value, b: Value| {
        arms(&json!({"likelihood": likelihood}), json!({"assume": a}), json!({"assume": b}))
    };
    for (request, gap, variance) in [
        (assumed("binomial", json!(0.5), json!(0.5006)), 6e-4, 0.5),
        (assumed("binomial", json!(0.02), json!(0.0202)), 2e-4, 0.02 * 0.98 + 0.0202 * 0.9798),
        (assumed("poisson", json!(3e-7), json!(3.03e-7)), 3e-9, 6.03e-7),
        (assumed("normal", json!({"mean": 1e6, "sd": 1}), json!({"mean": 1e6 + 0.01, "sd": 3})), 0.01f64, 10.0),
    ] {
        let size = |shift: f64| variance * (shift / gap).powi(2);
        let answer = server.ask("/plan", &with(&request, json!({"more": [size(1.959_964), size(2.959_964)]})));
        assert_matches(&answer["arms"][1]["probability_wins"], &json!([0.5, 0.841_345]), 0.0, 5e-4, &request);
        assert_matches(&answer["needed"], &json!(size(1.959_964 + 0.841_621)), 2e-3, 0.0, &request);
    }
}

#[test]
fn a_lead_that_may_not_last_needs_more_data() {
    let server = Server::new();
    let answer = server.ask("/plan", &arms(&json!({}), trials(100, 1000), trials(130, 1000)));
    let needed = number(&answer["needed"]);
    let curve: Vec<_> = numbers(&answer["more"]).into_iter().zip(numbers(&answer["probability_decided"])).collect();
    assert_eq!(curve[0], (0.0, 1.0));
    assert!(curve.iter().any(|(more, chance)| *more < needed && *chance < 0.8), "{answer}");
    assert!(curve.iter().all(|(more, chance)| *more < needed || *chance > 0.79), "{answer}");
}

#[test]
fn a_settled_test_is_shown_at_sizes_like_its_own() {
    let answer = Server::new().ask("/plan", &arms(&json!({}), trials(120, 2400), trials(250, 2380)));
    assert_eq!((&answer["needed"], &answer["more"][1]), (&json!(0), &json!(500)));
}

#[test]
fn an_arms_own_dispersion_is_held() {
    let server = Server::new();
    let [a, b] = [json!({"data": [3, 19, 1, 12, 0]}), json!({"data": [5, 7, 22, 2, 9]})];
    let request = arms(&json!({"likelihood": "poisson"}), a, b);
    let [plan, compared] = ["/plan", "/compare"].map(|path| server.ask(path, &request));
    assert!(number(&plan["arms"][0]["dispersion"]) > 2.0);
    assert_eq!(plan["arms"][0]["dispersion"], compared["arms"][0]["dispersion"]);
}

#[test]
fn an_impossible_plan_is_told_why() {
    let server = Server::new();
    let known = json!({"assume": 0.1});
    for (shared, other, pointer) in [
        (json!({}), json!({}), "/arms/1"),
        (json!({}), trials(0, 0), "/arms/1"),
        (json!({}), json!({"assume": 10}), "/arms/1/assume"),
        (json!({}), json!({"assume": 0.2, "weight": 0}), "/arms/1/weight"),
        (json!({"threshold": 0.5}), known.clone(), "/threshold"),
        (json!({"power": 1}), known.clone(), "/power"),
        (json!({"more": [10, -1]}), known.clone(), "/more/1"),
        (json!({"likelihood": "normal"}), known.clone(), "/arms/0/assume"),
        (json!({"likelihood": "exponential"}), known.clone(), "/likelihood"),
    ] {
        let request = arms(&shared, known.clone(), other);
        assert_eq!(server.post("/plan", &request).json()["pointer"], pointer, "{request}");
    }
}
