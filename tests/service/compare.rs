//! `/compare` against closed forms.

use rand::RngExt;
use statrs::function::gamma::ln_gamma;

use crate::support::*;

fn request(distributions: &[Value]) -> Value {
    let arm = |(index, distribution): (usize, &Value)| json!({"name": index.to_string(), "distribution": distribution});
    json!({"arms": distributions.iter().enumerate().map(arm).collect::<Value>()})
}

/// The second arm's figures must match `exact` to 1e-8, and `quantiles` to 1e-6.
#[track_caller]
fn check(server: &Server, pair: [Value; 2], exact: Value, quantiles: Value) {
    let request = request(&pair);
    let arm = &server.ask("/compare", &request)["arms"][1];
    assert_matches(arm, &exact, 1e-8, 1e-12, &request);
    assert_matches(&arm["versus_baseline"], &quantiles, 1e-6, 1e-12, &request);
}

#[test]
fn two_normals() {
    let (server, mut rng) = (Server::new(), seeded(4));
    for _ in 0..60 {
        let [s, t] = [(); 2].map(|()| magnitude(&mut rng, 0.05, 1e9).sqrt().recip());
        let (sd, mean) = (s.hypot(t), magnitude(&mut rng, 0.05, 1e10) * rng.random_range(-1.0..1.0));
        let other = mean + sd * rng.random_range(-7.0..7.0) * if rng.random_ratio(1, 6) { 1e8 } else { 1.0 };
        let (gap, z) = (other - mean, (other - mean) / sd);
        let loss = sd * ((-0.5 * z * z).exp() / std::f64::consts::TAU.sqrt() - z * xsf::ndtr(-z));
        let pair = [(mean, s), (other, t)].map(|(mean, sd)| json!({"family": "normal", "mean": mean, "sd": sd}));
        let reach = 1.959_963_984_540_054 * sd;
        let difference = json!({"difference": {"mean": gap, "median": gap, "interval": [gap - reach, gap + reach]}});
        check(&server, pair, json!({"probability_best": xsf::ndtr(z), "expected_loss": loss}), difference);
    }
}

/// rate·X / (rate·X + rate'·Y) is a Beta variable.
#[test]
fn two_gammas() {
    let (server, mut rng) = (Server::new(), seeded(5));
    for _ in 0..60 {
        let [a, b] = [(); 2].map(|()| magnitude(&mut rng, 0.05, 1e9));
        let r = a * magnitude(&mut rng, 1e-3, 1e3);
        let s = r * b / a * (rng.random_range(-3.0..3.0) * (1.0 / a + 1.0 / b).sqrt().min(1.0)).exp();
        // P(X > Y) for X ~ Gamma(a, r) and Y ~ Gamma(b, s), from the smaller share.
        let exceeds =
            |a: f64, b: f64| if s < r { xsf::betainc(b, a, s / (r + s)) } else { xsf::betaincc(a, b, r / (r + s)) };
        let lift = |p: f64| r / s * xsf::betaincinv(b, a, p) / xsf::betainccinv(a, b, p) - 1.0;
        let pair = [(a, r), (b, s)].map(|(shape, rate)| json!({"family": "gamma", "shape": shape, "rate": rate}));
        let mut exact = json!({"probability_best": 1.0 - exceeds(a, b)});
        // The closed form of the loss cancels when both are narrow.
        if a.min(b) < 1e6 {
            exact["expected_loss"] = json!(a / r * exceeds(a + 1.0, b) - b / s * exceeds(a, b + 1.0));
        }
        check(&server, pair, exact, json!({"lift": {"median": lift(0.5), "interval": [lift(0.025), lift(0.975)]}}));
    }
}

/// For whole c and d, P(Beta(c, d) > X) = Σ_{i<c} C(c + d − 1, i) · E[X^i · (1 − X)^(c + d − 1 − i)].
#[test]
fn two_betas_one_with_whole_parameters() {
    let (server, mut rng) = (Server::new(), seeded(6));
    for _ in 0..60 {
        let [a, b] = [(); 2].map(|()| magnitude(&mut rng, 0.05, 1e9));
        let (b, [c, d]) =
            (if rng.random() { a * rng.random_range(0.3..3.0) } else { b }, [(); 2].map(|()| rng.random_range(1..40)));
        let n = c + d - 1;
        let term = |i: u32| {
            let ln_choose = ln_gamma(f64::from(n + 1)) - ln_gamma(f64::from(i + 1)) - ln_gamma(f64::from(n - i + 1));
            let factors = (0..i).map(|j| a + f64::from(j)).chain((0..n - i).map(|j| b + f64::from(j)));
            (ln_choose + factors.zip(0..).map(|(x, j)| (x / (a + b + f64::from(j))).ln()).sum::<f64>()).exp()
        };
        check(
            &server,
            [beta(a, b), beta(c.into(), d.into())],
            json!({"probability_best": (0..c).map(term).sum::<f64>()}),
            json!({}),
        );
    }
}

/// P(Beta(a, 1) is the largest) is a/Σa, also when the mass lies below 1e-300 or within 1e-16 of 1.
#[test]
fn poles_at_either_end() {
    let server = Server::new();
    for shapes in [[1e-4, 3e-4, 6e-4], [0.05, 0.1, 0.35]] {
        let total: f64 = shapes.iter().sum();
        let want = json!({"arms": shapes.map(|a| json!({"probability_best": a / total, "expected_loss": total / (total + 1.0) - a / (a + 1.0)}))});
        for request in [
            request(&shapes.map(|a| beta(a, 1.0))),
            with(&request(&shapes.map(|b| beta(1.0, b))), json!({"goal": "minimize"})),
        ] {
            assert_matches(&server.ask("/compare", &request), &want, 1e-9, 0.0, &request);
        }
    }
}

/// The smaller of two Paretos with one minimum is Pareto with the sum of their shapes.
#[test]
fn tails_that_barely_have_a_mean() {
    let (server, mean) = (Server::new(), |shape: f64| shape / (shape - 1.0));
    for [a, b] in [[1.001, 1.01], [1.05, 3.0], [1.5, 1.2]] {
        let pair = [a, b].map(|shape| json!({"family": "pareto", "shape": shape, "minimum": 1}));
        check(
            &server,
            pair,
            json!({"probability_best": a / (a + b), "expected_loss": mean(a) - mean(a + b)}),
            json!({}),
        );
    }
}

#[test]
fn order_changes_nothing_and_chances_sum_to_one() {
    let (server, mut rng) = (Server::new(), seeded(7));
    let arm = |index: usize| {
        let trials = magnitude(&mut rng, 0.5, 1e9).floor();
        json!({"name": index.to_string(), "data": {"successes": (0.1 * trials + rng.random_range(0.0..0.5) * trials.sqrt()).floor(), "trials": trials}})
    };
    let mut arms: Vec<Value> = (0..30).map(arm).collect();
    let ask = |arms: &[Value]| {
        server.ask("/compare", &json!({"likelihood": "binomial", "arms": arms, "baseline": "7"}))["arms"]
            .as_array()
            .unwrap()
            .clone()
    };
    let forward = ask(&arms);
    arms.reverse();
    assert!(forward.iter().eq(ask(&arms).iter().rev()));
    assert!((forward.iter().map(|arm| number(&arm["probability_best"])).sum::<f64>() - 1.0).abs() < 1e-14);
    // Loss plus mean is the expected best, whichever arm it is measured from.
    let best: Vec<f64> = forward.iter().map(|arm| number(&arm["mean"]) + number(&arm["expected_loss"])).collect();
    assert!(best.iter().all(|each| (each - best[0]).abs() < 1e-10), "{best:?}");
}

#[test]
fn warnings_name_their_arm_and_a_baseline_near_zero_has_no_lift() {
    let server = Server::new();
    let arms = json!([{"name": "calm", "data": [2, 3, 2]}, {"name": "wild", "data": [0, 250, 3, 90]}]);
    let answer = server.ask("/compare", &json!({"likelihood": "poisson", "arms": arms, "dispersion": 1}));
    assert_matches(&answer["warnings"], &json!([{"code": "overdispersion", "arm": "wild"}]), 0.0, 0.0, &arms);
    let normals = request(&[1, 2].map(|mean| json!({"family": "normal", "mean": mean, "sd": 1})));
    assert_eq!(server.ask("/compare", &normals)["arms"][1]["versus_baseline"].get("lift"), Some(&Value::Null));
}

/// Swapping two arms negates the difference. Its ends lie within 1e-10 of ±1, where a pole meets a pole.
#[test]
fn u_shaped_arms_have_intervals() {
    let (server, mut rng) = (Server::new(), seeded(12));
    for _ in 0..8 {
        let [first, second] = [(); 2].map(|()| beta(magnitude(&mut rng, 0.01, 1.0), magnitude(&mut rng, 0.01, 1.0)));
        let versus = |pair: [&Value; 2]| {
            server.ask("/compare", &request(&pair.map(Value::clone)))["arms"][1]["versus_baseline"].clone()
        };
        let back = &versus([&second, &first])["difference"];
        let negated = json!({"median": -number(&back["median"]), "interval": [-number(&back["interval"][1]), -number(&back["interval"][0])]});
        assert_matches(&versus([&first, &second])["difference"], &negated, 1e-6, 0.0, &json!([first, second]));
    }
}

fn halves(components: [Value; 2]) -> Value {
    json!({"family": "mixture", "weights": [1, 1], "components": components})
}

#[test]
fn densities_that_jump() {
    let server = Server::new();
    let uniforms = |ends: [[u8; 2]; 2]| {
        halves(ends.map(|[lower, upper]| json!({"family": "uniform", "lower": lower, "upper": upper})))
    };
    // The difference's distribution function is piecewise quadratic, and ½ at 0.2.
    check(
        &server,
        [uniforms([[0, 1], [3, 7]]), uniforms([[1, 2], [1, 4]])],
        json!({}),
        json!({"difference": {"median": 0.2}}),
    );
    // The difference of two exponentials has the lower tail exp(500·d)/501.
    let request = with(
        &request(&[500, 1].map(|rate| json!({"family": "gamma", "shape": 1, "rate": rate}))),
        json!({"level": 0.9999}),
    );
    let low = &server.ask("/compare", &request)["arms"][1]["versus_baseline"]["difference"]["interval"][0];
    assert_matches(low, &json!((501.0 * 5e-5f64).ln() / 500.0), 1e-8, 0.0, &request);
}

/// Against a normal far below, only the two gammas tie; those have a pole at 0, inside the support.
#[test]
fn a_pole_inside_a_mixtures_support() {
    let arm = |mean: i32| {
        halves([
            json!({"family": "normal", "mean": mean, "sd": 1}),
            json!({"family": "gamma", "shape": 0.5, "rate": 1}),
        ])
    };
    check(&Server::new(), [arm(-60), arm(-30)], json!({"probability_best": 0.625}), json!({}));
}

#[test]
fn mixtures_of_many_distant_parts_match_their_closed_form() {
    // The difference of two Cauchy variables is a Cauchy whose scale is the sum of theirs.
    let server = Server::new();
    let centres = |offset: f64| (0..24).map(move |k| 300.0 * f64::from(k) + offset);
    let arm = |offset: f64| {
        let parts: Vec<Value> =
            centres(offset).map(|loc| json!({"family": "student_t", "df": 1, "loc": loc})).collect();
        let mixture = json!({"family": "mixture", "weights": vec![1; 24], "components": parts});
        json!({"name": offset.to_string(), "distribution": mixture})
    };
    let below = |x: f64| {
        let gaps = centres(3.0).flat_map(|own| centres(0.0).map(move |base| own - base));
        gaps.map(|gap| 0.5 + ((x - gap) / 2.0).atan() / std::f64::consts::PI).sum::<f64>() / 576.0
    };
    let answer = server.ask("/compare", &json!({"arms": [arm(0.0), arm(3.0)]}));
    let versus = &answer["arms"][1]["versus_baseline"];
    let interval = numbers(&versus["difference"]["interval"]);
    let got = json!([versus["probability_better"], below(interval[0]), below(interval[1])]);
    assert_matches(&got, &json!([1.0 - below(0.0), 0.025, 0.975]), 1e-8, 0.0, versus);
}
