//! `/grid`: its values, and the axes that it chooses.

use crate::support::*;

fn ends(axis: &Value) -> [f64; 2] {
    let points = numbers(axis);
    [points[0], points[points.len() - 1]]
}

#[test]
fn automatic_axes_show_every_family() {
    let server = Server::new();
    for family in server.catalogue("families") {
        let grid = server.ask("/grid", &json!({"distribution": family["example"]}));
        let step = |dim: &Value| {
            number(&grid["axes"][dim.as_str().unwrap()][1]) - number(&grid["axes"][dim.as_str().unwrap()][0])
        };
        let values = numbers(&grid["values"]);
        let mass = values.iter().sum::<f64>() * grid["dims"].as_array().unwrap().iter().map(step).product::<f64>();
        assert!((0.97..1.03).contains(&mass), "{} shows {mass} of its mass", family["name"]);
        assert_eq!(number(&grid["max"]), values.iter().copied().fold(0.0, f64::max));
        if family["kind"] == "discrete" {
            assert!(grid["axes"]["x"].as_array().unwrap().iter().all(Value::is_u64), "{grid}");
        }
    }
}

#[test]
fn a_sweep_holds_the_densities_of_its_frames_in_order() {
    let server = Server::new();
    let axes = json!({"mu": {"start": 2, "stop": -2, "num": 131}, "lambda": {"start": 0, "stop": 3, "num": 70}});
    let grid = server.ask("/grid", &json!({"distribution": normal_gamma(), "axes": axes, "log": true, "sweep": {"parameter": "a", "values": [0.5, 2, 40]}}));
    assert_eq!(grid["dims"], json!(["a", "lambda", "mu"]));
    for (frame, row) in [(0, 0), (0, 62), (1, 1), (1, 55), (2, 69)] {
        let x = json!({"mu": grid["axes"]["mu"], "lambda": grid["axes"]["lambda"][row]});
        let distribution = with(&normal_gamma(), json!({"a": grid["axes"]["a"][frame]}));
        assert_eq!(
            grid["values"][frame][row],
            server.ask("/logpdf", &json!({"distribution": distribution, "x": x}))["values"]
        );
    }
}

#[test]
fn every_frame_of_a_sweep_shows() {
    let server = Server::new();
    for (distribution, parameter, values) in [
        (json!({"family": "gamma", "shape": 2, "scale": 1}), "scale", json!([1, 1.2, 1.5, 2, 1e6])),
        (json!({"family": "normal", "mean": 0, "sd": 1}), "mean", json!([0, 1, 2, 1e6])),
        (json!({"family": "poisson", "rate": 1}), "rate", json!([1, 1e5])),
    ] {
        let sweep = json!({"parameter": parameter, "values": values});
        let grid = server.ask("/grid", &json!({"distribution": distribution, "sweep": sweep}));
        for (value, frame) in values.as_array().unwrap().iter().zip(grid["values"].as_array().unwrap()) {
            let alone = server.ask("/grid", &json!({"distribution": with(&distribution, json!({parameter: value}))}));
            let peak = numbers(frame).into_iter().fold(0.0, f64::max);
            assert!(peak > 0.97 * number(&alone["max"]), "{sweep}: {value}");
        }
    }
}

#[test]
fn a_joint_mixtures_narrow_component_shows() {
    let parts = [(1e4, 1e4, 1e4), (0.01, 2.0, 0.1)]
        .map(|(beta, a, b)| with(&normal_gamma(), json!({"beta": beta, "a": a, "b": b})));
    let server = Server::new();
    let mixture = json!({"family": "mixture", "weights": [0.9, 0.1], "components": parts});
    let [mixed, alone] =
        [&mixture, &parts[0]].map(|it| number(&server.ask("/grid", &json!({"distribution": it}))["max"]));
    assert!(mixed > 0.88 * alone);
}

#[test]
fn heavy_tails_are_cut_spikes_show_and_poles_are_avoided() {
    let server = Server::new();
    assert!(
        ends(&server.ask("/grid", &json!({"distribution": {"family": "student_t", "df": 1}}))["axes"]["x"])[1] < 20.0
    );
    let parts = [0.01, 10.0].map(|sd| json!({"family": "normal", "mean": 0, "sd": sd}));
    let spiked =
        server.ask("/grid", &json!({"distribution": {"family": "mixture", "weights": [1, 1], "components": parts}}));
    assert!(number(&spiked["max"]) > 19.9 && numbers(&spiked["axes"]["x"]).is_sorted());
    let around_zero = [json!({"family": "uniform", "lower": -199, "upper": 199}), beta(0.5, 1.0)];
    for distribution in [
        beta(0.5, 0.5),
        json!({"family": "dirichlet", "alpha": [0.5, 0.5, 0.5]}),
        json!({"family": "dirichlet", "alpha": [1, 1, 0.5]}),
        json!({"family": "mixture", "weights": [1, 1], "components": around_zero}),
    ] {
        let grid = server.ask("/grid", &json!({"distribution": distribution}));
        assert!(numbers(&grid["values"]).iter().all(|value| *value < 1e4), "{distribution}");
    }
}

#[test]
fn what_an_axis_leaves_out_is_filled_in() {
    let server = Server::new();
    let axis = |distribution: &Value, x: Value| {
        server.ask("/grid", &json!({"distribution": distribution, "axes": {"x": x}}))["axes"]["x"].clone()
    };
    let poisson = json!({"family": "poisson", "rate": 3});
    assert_eq!(axis(&poisson, json!({"start": 0.5, "stop": 4})), json!([1, 2, 3, 4]));
    assert_eq!(numbers(&axis(&poisson, json!({"num": 30}))), (0..30).map(f64::from).collect::<Vec<_>>());
    assert_eq!(numbers(&axis(&json!({"family": "poisson", "rate": 1e9}), json!({}))).len(), 200);
    assert_eq!(axis(&beta(2.0, 2.0), json!({"start": 0.5, "num": 3})), json!([0.5, 0.75, 1.0]));
    assert_eq!(axis(&beta(2.0, 2.0), json!({"start": -1e308, "stop": 1e308, "num": 3})), json!([-1e308, 0.0, 1e308]));
    let outside = server.ask("/grid", &json!({"distribution": beta(2.0, 2.0), "axes": {"x": [2]}, "log": true}));
    assert_eq!(outside["max"], Value::Null);
}
