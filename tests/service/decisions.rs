//! Regions of practical equivalence, Bayes factors, pooled estimates and priors from several beliefs.

use crate::support::*;

fn versus(server: &Server, shared: Value, key: &str, [a, b]: [Value; 2]) -> Value {
    let request = with(&shared, json!({"arms": [{"name": "A", key: a}, {"name": "B", key: b}]}));
    server.ask("/compare", &request)["arms"][1]["versus_baseline"].take()
}

#[test]
fn an_interval_as_the_region_holds_its_level() {
    let server = Server::new();
    let data = [json!([1.2, 3.4, 0.8, 2.2, 1.9]), json!([2.5, 4.1, 1.7, 6.0])];
    for likelihood in ["exponential", "lognormal", "uniform"] {
        let shared = json!({"likelihood": likelihood, "level": 0.8, "goal": "minimize"});
        let plain = versus(&server, shared.clone(), "data", data.clone());
        for measure in ["difference", "lift"] {
            let asked = with(&shared, json!({"rope": {measure: plain[measure]["interval"]}}));
            let got = versus(&server, asked.clone(), "data", data.clone());
            assert_matches(&got["rope"], &json!({"below": 0.1, "inside": 0.8, "above": 0.1}), 1e-5, 0.0, &asked);
        }
    }
    // The difference of two uniform variables is triangular.
    let got = versus(
        &server,
        json!({"rope": {"difference": [-0.5, "Infinity"]}}),
        "distribution",
        [(); 2].map(|()| beta(1.0, 1.0)),
    );
    assert_matches(&got["rope"], &json!({"below": 0.125, "inside": 0.875, "above": 0}), 1e-8, 0.0, &got);
}

/// Raw values are scored as a sequence, so no constant differs between the three evidences.
#[test]
fn the_bayes_factor_is_a_ratio_of_evidences() {
    let server = Server::new();
    for model in server.array_models().into_iter().filter(|model| model["quantities"] != json!([])) {
        let example = &model["example"];
        let values = example["data"].as_array().unwrap();
        let evidence =
            |part: &[Value]| number(&server.ask("/posterior", &with(example, json!({"data": part})))["log_evidence"]);
        let (a, b) = values.split_at(4);
        let shared = json!({"likelihood": example["likelihood"], "prior": example["prior"], "dispersion": 1});
        let got = versus(&server, shared, "data", [json!(a), json!(b)]);
        assert_matches(
            &got["log_bayes_factor"],
            &json!(evidence(a) + evidence(b) - evidence(values)),
            0.0,
            1e-11,
            example,
        );
    }
}

#[test]
fn the_bayes_factor_counts_data_as_the_comparison_does() {
    let server = Server::new();
    let factor = |shared: Value, data: [Value; 2]| versus(&server, shared, "data", data)["log_bayes_factor"].take();
    let trials = |scale: u32| [1, 3].map(|k| json!({"successes": k * scale, "trials": 4 * scale}));
    // B(2, 4)·B(4, 2) / B(5, 5) = 630/400.
    for (dispersion, scale) in [(1, 1), (5, 5)] {
        let shared = json!({"prior": beta(1.0, 1.0), "dispersion": dispersion});
        assert_matches(&factor(shared.clone(), trials(scale)), &json!(1.575f64.ln()), 1e-13, 0.0, &shared);
    }
    assert_eq!(factor(json!({"likelihood": "poisson"}), [json!([1, 2]), json!([3, 4])]), Value::Null);
    // Rouder's integral by mpmath, for t = 3 with 20 values an arm.
    for unit in [1.0, 1e-100] {
        let data = [0.0, 3.0 * 0.1f64.sqrt()].map(|mean| json!({"n": 20, "mean": unit * mean, "sd": unit}));
        assert_matches(&factor(json!({}), data), &json!(2.182903917245), 1e-9, 0.0, &json!(unit));
    }
}

/// With equal errors, and τ flat, the overall mean of three estimates tends to a Cauchy variable of
/// scale √(S/3) as the errors vanish.
#[test]
fn precise_estimates_give_the_textbook_overall_mean() {
    let server = Server::new();
    for (offset, unit) in [(0.0, 1.0), (-1e6, 1.0), (0.0, 1e-30)] {
        let means = [-1.0, 0.0, 4.0].map(|x| offset + unit * x);
        let request =
            json!({"likelihood": "normal", "level": 0.5, "groups": {"mean": means, "se": vec![1e-3 * unit; 3]}});
        let [centre, scale] = [offset + unit, unit * (14.0f64 / 3.0).sqrt()];
        let want = json!({"median": centre, "interval": [centre - scale, centre + scale]});
        for path in ["/rank", "/prior"] {
            assert_matches(&server.ask(path, &request)["overall"], &want, 0.0, 1e-3 * unit, &request);
        }
        assert_eq!(server.ask("/rank", &request)["items"]["index"], json!([2, 1, 0]));
    }
}

/// Identical groups have little spread, so the population's mean is about their pooled rate's posterior.
#[test]
fn the_overall_rate_of_many_equal_groups_is_their_pooled_rate() {
    let server = Server::new();
    let request = json!({"likelihood": "poisson", "groups": {"counts": vec![1; 100], "exposure": vec![1; 100]}});
    let pooled = server.ask("/moments", &json!({"distribution": {"family": "gamma", "shape": 100, "rate": 100}}));
    let want = json!({"median": pooled["median"], "interval": pooled["interval"]});
    assert_matches(&server.ask("/rank", &request)["overall"], &want, 3e-3, 0.0, &request);
}

fn beliefs(server: &Server, distribution: &Value, p: &[f64]) -> Value {
    let xs = numbers(&server.ask("/quantile", &json!({"distribution": distribution, "p": p}))["values"]);
    p.iter().zip(xs).map(|(p, x)| json!({"p": p, "x": x})).collect()
}

#[test]
fn the_closest_prior_is_closer_than_its_neighbours() {
    let server = Server::new();
    let (p, x) = ([0.1, 0.5, 0.6, 0.9], [0.02, 0.03, 0.08, 0.1]);
    let quantiles: Vec<Value> = p.iter().zip(x).map(|(p, x)| json!({"p": p, "x": x})).collect();
    let loss = |prior: &Value| {
        let reached = numbers(&server.ask("/cdf", &json!({"distribution": prior, "x": x}))["values"]);
        reached.iter().zip(p).map(|(reached, p)| (reached - p).powi(2)).sum::<f64>()
    };
    for (family, names) in [("beta", ["a", "b"]), ("gamma", ["shape", "rate"]), ("normal", ["mean", "sd"])] {
        let answer = server.ask("/prior", &json!({"family": family, "quantiles": quantiles}));
        assert_eq!(answer["warnings"][0]["code"], "poor_fit");
        let prior = &answer["prior"];
        for (name, factor) in names.into_iter().flat_map(|name| [(name, 0.999), (name, 1.001)]) {
            assert!(loss(prior) < loss(&with(prior, json!({name: factor * number(&prior[name])}))), "{prior}");
        }
    }
}

/// A normal through the first two misses the last by 0.1, and any wider one does worse.
#[test]
fn skewed_beliefs_get_the_best_of_several_fits() {
    let quantiles = [(0.1, 1), (0.5, 2), (0.9, 100)].map(|(p, x)| json!({"p": p, "x": x}));
    let request = json!({"family": "normal", "quantiles": quantiles});
    let want = json!({"mean": 2, "sd": 1.0 / 1.281_551_565_5});
    assert_matches(&Server::new().ask("/prior", &request)["prior"], &want, 1e-6, 0.0, &request);
}

#[test]
fn a_normal_gamma_is_found_again_from_its_own_quantiles() {
    let server = Server::new();
    let truth = json!({"family": "normal_gamma", "m": 170, "beta": 0.3, "a": 1.5, "b": 80});
    let marginals = server.ask("/moments", &json!({"distribution": truth}))["marginals"].take();
    let p = [0.05, 0.4, 0.9];
    let lambda = beliefs(&server, &marginals["lambda"]["distribution"], &p);
    let of_sd = |belief: &Value| json!({"p": 1.0 - number(&belief["p"]), "x": number(&belief["x"]).powf(-0.5)});
    let sigma: Vec<Value> = lambda.as_array().unwrap().iter().map(of_sd).collect();
    let mu = beliefs(&server, &marginals["mu"]["distribution"], &p);
    let request = json!({"family": "normal_gamma", "mu": {"quantiles": mu}, "sigma": {"quantiles": sigma}});
    assert_matches(&server.ask("/prior", &request), &json!({"prior": truth, "warnings": []}), 1e-7, 0.0, &request);
    let crossed = with(&request, json!({"sigma": {"quantiles": [{"p": 0.1, "x": 5}, {"p": 0.9, "x": 2}]}}));
    assert_eq!(server.post("/prior", &crossed).json()["pointer"], "/sigma/quantiles");
}
