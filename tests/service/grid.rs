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
fn heavy_tails_poles_and_extreme_frames_do_not_flatten_the_plot() {
    let server = Server::new();
    let axis = |request: Value| ends(&server.ask("/grid", &request)["axes"]["x"]);
    assert!(axis(json!({"distribution": {"family": "student_t", "df": 1}}))[1] < 20.0);
    let sweep = json!({"parameter": "scale", "values": [1, 1.2, 1.5, 2, 1e6]});
    assert!(axis(json!({"distribution": {"family": "gamma", "shape": 2, "scale": 1}, "sweep": sweep}))[1] < 50.0);
    let frames = |values: Value| json!({"distribution": {"family": "normal", "mean": 0, "sd": 1}, "sweep": {"parameter": "mean", "values": values}});
    let [low, high] = axis(frames(json!([0, 50, 100])));
    assert!(low < -3.0 && high > 103.0 && axis(frames(json!([0, 1, 2, 1e6])))[1] < 10.0);
    let parts = [0.01, 10.0].map(|sd| json!({"family": "normal", "mean": 0, "sd": sd}));
    let spiked =
        server.ask("/grid", &json!({"distribution": {"family": "mixture", "weights": [1, 1], "components": parts}}));
    assert!(number(&spiked["max"]) > 19.9 && numbers(&spiked["axes"]["x"]).is_sorted());
    let u_shaped = server.ask("/grid", &json!({"distribution": beta(0.5, 0.5)}));
    assert!(numbers(&u_shaped["values"]).iter().all(|value| value.is_finite()));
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
