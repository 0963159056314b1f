//! `/prior` and `/rank`.

use bayesd::numeric::random::Rng;
use rand::RngExt;
use rand_distr::{Beta, Binomial, Gamma, Poisson};

use crate::support::*;

fn binomial_groups(count: usize, a: f64, b: f64, rng: &mut Rng) -> Value {
    let mut group = |_| {
        let (trials, chance) = (magnitude(rng, 5.0, 2000.0) as u64, rng.sample(Beta::new(a, b).unwrap()));
        (rng.sample(Binomial::new(trials, chance).unwrap()), trials)
    };
    let (successes, trials): (Vec<u64>, Vec<u64>) = (0..count).map(&mut group).unzip();
    json!({"successes": successes, "trials": trials})
}

#[test]
fn a_known_prior_is_recovered_from_simulated_groups() {
    let (server, mut rng) = (Server::new(), seeded(8));
    for (a, b) in [(0.4, 0.7), (5.0, 20.0), (30.0, 300.0)] {
        let request = json!({"likelihood": "binomial", "groups": binomial_groups(20_000, a, b, &mut rng)});
        assert_matches(&server.ask("/prior", &request)["prior"], &beta(a, b), 0.1, 0.0, &json!([a, b]));
    }
    for (shape, rate) in [(0.3, 0.01), (4.0, 2.0), (50.0, 8.0)] {
        let mut group = |_| {
            let exposure = magnitude(&mut rng, 1.0, 100.0);
            let mean: f64 = exposure * rng.sample(Gamma::new(shape, 1.0 / rate).unwrap());
            (rng.sample(Poisson::new(mean.max(1e-12)).unwrap()), exposure)
        };
        let (counts, exposure): (Vec<f64>, Vec<f64>) = (0..20_000).map(&mut group).unzip();
        let request = json!({"likelihood": "poisson", "groups": {"counts": counts, "exposure": exposure}});
        assert_matches(
            &server.ask("/prior", &request)["prior"],
            &json!({"shape": shape, "rate": rate}),
            0.1,
            0.0,
            &json!([shape, rate]),
        );
    }
}

#[test]
fn a_prior_from_quantiles_has_them() {
    let (server, mut rng) = (Server::new(), seeded(9));
    for round in 0..300 {
        let family = ["beta", "gamma", "normal"][round % 3];
        let ps = [magnitude(&mut rng, 1e-6, 0.6), 1.0 - magnitude(&mut rng, 1e-6, 0.39)];
        let (low, ratio) = (magnitude(&mut rng, 1e-9, 1e3), 1.0 + magnitude(&mut rng, 1e-4, 1e4));
        let xs = [low, low * ratio].map(|x| if family == "beta" { x / (1.0 + x) } else { x });
        let request = json!({"family": family, "quantiles": [{"p": ps[1], "x": xs[1]}, {"p": ps[0], "x": xs[0]}]});
        let prior = &server.ask("/prior", &request)["prior"];
        assert_matches(
            &server.ask("/cdf", &json!({"distribution": prior, "x": xs}))["values"],
            &json!(ps),
            1e-7,
            0.0,
            &request,
        );
    }
}

#[test]
fn three_of_three_does_not_top_a_long_record() {
    let (server, mut rng) = (Server::new(), seeded(10));
    let mut groups = binomial_groups(300, 96.0, 304.0, &mut rng);
    for (name, values) in [("successes", [3, 200]), ("trials", [3, 650])] {
        groups[name].as_array_mut().unwrap().splice(0..0, values.map(Value::from));
    }
    let order = numbers(&server.ask("/rank", &json!({"likelihood": "binomial", "groups": groups}))["items"]["index"]);
    let place = |index: f64| order.iter().position(|&found| found == index);
    assert!(place(1.0) < place(0.0));
}

#[test]
fn a_ranking_is_each_groups_posterior_in_order() {
    let (server, mut rng) = (Server::new(), seeded(11));
    let groups = with(
        &binomial_groups(120, 2.0, 9.0, &mut rng),
        json!({"names": (0..120).map(|index| format!("\"{index}\"")).collect::<Value>()}),
    );
    let mixture = json!({"family": "mixture", "weights": [0.5, 0.5], "components": [beta(2.0, 30.0), beta(9.0, 20.0)]});
    for (prior, by) in [(beta(2.0, 9.0), "mean"), (beta(2.0, 9.0), "lower"), (mixture, "upper")] {
        let one = |index: usize| {
            let data = json!({"successes": groups["successes"][index], "trials": groups["trials"][index]});
            let summary = &server
                .ask("/posterior", &json!({"likelihood": "binomial", "prior": prior, "data": data, "level": 0.8}))["summary"];
            json!({"index": index, "name": groups["names"][index], "mean": summary["mean"], "lower": summary["interval"][0], "upper": summary["interval"][1]})
        };
        let mut rows: Vec<Value> = (0..120).map(one).collect();
        rows.sort_by(|a, b| number(&b[by]).total_cmp(&number(&a[by])));
        let column = |name| (name, rows[..50].iter().map(|row| row[name].clone()).collect::<Value>());
        let request =
            json!({"likelihood": "binomial", "prior": prior, "groups": groups, "by": by, "top": 50, "level": 0.8});
        let want: Value = ["index", "name", "mean", "lower", "upper"].map(column).into_iter().collect();
        assert_matches(&server.ask("/rank", &request)["items"], &want, 1e-13, 0.0, &request);
    }
}

#[test]
fn the_intervals_of_a_few_groups_hold_their_level() {
    let (server, mut rng) = (Server::new(), seeded(13));
    let mut inside = 0;
    for _ in 0..150 {
        let truth = [(); 5].map(|()| rng.sample(Beta::new(4.0, 4000.0).unwrap()));
        let successes = truth.map(|chance| rng.sample(Binomial::new(10_000, chance).unwrap()));
        let groups = json!({"successes": successes, "trials": ([10_000; 5])});
        let items = &server.ask("/rank", &json!({"likelihood": "binomial", "groups": groups}))["items"];
        let [index, lower, upper] = ["index", "lower", "upper"].map(|name| numbers(&items[name]));
        inside += (0..5).filter(|&row| (lower[row]..=upper[row]).contains(&truth[index[row] as usize])).count();
    }
    assert!((685..=742).contains(&inside), "{inside} of 750");
}
