//! One battery over every registered family: its example, and the example's numbers scaled down and up.

use std::f64::consts::FRAC_PI_2;

use bayesd::analysis::Rows;
use bayesd::analysis::sample::Sample;
use bayesd::api::read_distribution;
use bayesd::distribution::families::FAMILIES;
use bayesd::distribution::{Continuous, Distribution, Joint};
use bayesd::format::json::{Document, to_vec};
use bayesd::numeric::{Point, Tail};
use bayesd::work::Work;
use serde_json::{Value, json};

use crate::assert_close;

/// Where a sum over counts stops.
const LAST_COUNT: f64 = 4e5;

fn read(text: &str) -> Distribution {
    read_distribution(Document::parse(text.as_bytes(), &Work::default()).unwrap().root()).unwrap()
}

fn text(distribution: &Distribution) -> String {
    String::from_utf8(to_vec(distribution).unwrap()).unwrap()
}

fn scaled(value: &Value, key: &str, factor: f64) -> Value {
    match value {
        Value::Object(fields) => fields.iter().map(|(key, value)| (key.clone(), scaled(value, key, factor))).collect(),
        Value::Array(items) => items.iter().map(|item| scaled(item, key, factor)).collect(),
        Value::Number(x) if key == "n" => json!((x.as_f64().unwrap() * factor).round()),
        Value::Number(x) if !["p", "power", "sdlog", "scale"].contains(&key) => json!(x.as_f64().unwrap() * factor),
        other => other.clone(),
    }
}

fn members() -> Vec<Distribution> {
    let mixtures = [
        r#"[{"family": "poisson", "rate": 3}, {"family": "binomial", "n": 40, "p": 0.5}]"#,
        r#"[{"family": "normal", "mean": 1, "sd": 1}, {"family": "student_t", "df": 30, "loc": 2}]"#,
        r#"[{"family": "normal_gamma", "m": 0, "beta": 2, "a": 5, "b": 6}, {"family": "normal_gamma", "m": 1, "beta": 3, "a": 9, "b": 5}]"#,
        r#"[{"family": "dirichlet", "alpha": [4, 3, 5]}, {"family": "dirichlet", "alpha": [6, 3, 3]}]"#,
        r#"[{"family": "dirichlet_multinomial", "n": 9, "alpha": [9, 3, 1]}, {"family": "dirichlet_multinomial", "n": 9, "alpha": [2, 5, 8]}]"#,
    ];
    let mixtures =
        mixtures.map(|components| format!(r#"{{"family": "mixture", "weights": [2, 3], "components": {components}}}"#));
    let examples = FAMILIES.iter().map(|family| family.example.to_owned()).chain(mixtures);
    let sizes = |example: String| {
        [0.3, 1.0, 60.0].map(|factor| read(&scaled(&serde_json::from_str(&example).unwrap(), "", factor).to_string()))
    };
    examples.flat_map(sizes).collect()
}

/// ∫ g·f between two lower-tail probabilities, by the tanh-sinh rule, which the library does not use.
/// The quantiles only cut the range into smooth pieces.
fn integral(density: &dyn Continuous, [from, to]: [f64; 2], g: impl Fn(f64) -> f64) -> f64 {
    let cuts = [0.0, 1e-9, 1e-3, 0.1, 0.25, 0.4, 0.5, 0.6, 0.75, 0.9, 0.999, 1.0 - 1e-9, 1.0]
        .map(|p: f64| density.quantile(p.clamp(from, to), Tail::Lower).value());
    // A tail too heavy for a mean spans hundreds of decades.
    let decades = (-99..=99).map(|step| 1e3f64.powi(step)).filter(|x| cuts[0] < *x && *x < cuts[12]);
    let mut cuts: Vec<f64> = decades.filter(|_| density.moments().mean == Some(f64::INFINITY)).chain(cuts).collect();
    cuts.sort_by(f64::total_cmp);
    let piece = |low: f64, high: f64| {
        let node = |t: f64| {
            let (grow, slope) = ((FRAC_PI_2 * t.sinh()).exp(), FRAC_PI_2 * t.cosh());
            let (near, width) = (1.0 / (1.0 + grow.max(1.0 / grow).powi(2)), high - low);
            let (x, weight) = match (low.is_finite(), high.is_finite()) {
                (true, true) => (
                    if t < 0.0 { Point::new(low, width * near) } else { Point::new(high, -width * near) },
                    2.0 * width * near * (1.0 - near) * slope,
                ),
                (true, false) => (Point::new(low, grow * (1.0 + low.abs())), grow * slope * (1.0 + low.abs())),
                _ => (Point::new(high, -grow * (1.0 + high.abs())), grow * slope * (1.0 + high.abs())),
            };
            let mass = (density.ln_pdf(x) + weight.ln()).exp();
            if mass.is_normal() { mass * g(x.value()) } else { 0.0 }
        };
        (-288..=288).map(|step| node(f64::from(step) / 64.0) / 64.0).sum::<f64>()
    };
    cuts.windows(2).filter(|ends| ends[0] < ends[1]).map(|ends| piece(ends[0], ends[1])).sum()
}

/// E[g(X)] over the part of the support up to the quantile `to`.
fn expectation(distribution: &Distribution, to: f64, g: impl Fn(f64) -> f64) -> f64 {
    match distribution {
        Distribution::Continuous(density) => integral(density.as_ref(), [0.0, to], g),
        Distribution::Discrete(counts) => (0..=distribution.quantile(to, Tail::Lower).min(LAST_COUNT) as u32)
            .map(f64::from)
            .map(|k| counts.ln_pdf(k).exp() * g(k))
            .sum(),
        Distribution::Joint(_) => unreachable!(),
    }
}

fn tail(distribution: &Distribution, x: f64, tail: Tail) -> f64 {
    let mut out = [0.0];
    distribution.tail_into(&[x], tail, &mut out);
    out[0]
}

fn scalars() -> impl Iterator<Item = Distribution> {
    members().into_iter().filter(|member| member.scalar().is_some())
}

fn joints() -> impl Iterator<Item = (std::sync::Arc<dyn Joint>, Distribution)> {
    members().into_iter().filter_map(|member| {
        if let Distribution::Joint(joint) = &member { Some((joint.clone(), member)) } else { None }
    })
}

#[test]
fn the_canonical_form_round_trips() {
    for member in members() {
        assert_eq!(text(&read(&text(&member))), text(&member));
    }
}

#[test]
fn the_density_sums_to_one_and_the_cdf_is_its_integral() {
    for member in scalars() {
        // No double reaches the last of a log-t's mass, nor any sum the last of a power tail's.
        let unreachable = tail(&member, if member.is_discrete() { LAST_COUNT } else { 1e297 }, Tail::Upper);
        for p in [0.01, 0.3, 0.8, 1.0] {
            let x = member.quantile(p, Tail::Lower);
            assert_close(
                expectation(&member, p, |_| 1.0),
                tail(&member, x, Tail::Lower),
                1e-10 + 2.0 * unreachable,
                text(&member),
            );
            assert_close(tail(&member, x, Tail::Lower) + tail(&member, x, Tail::Upper), 1.0, 1e-15, text(&member));
        }
    }
}

#[test]
fn the_quantile_inverts_the_cdf() {
    for member in scalars() {
        for (p, side) in
            [1e-25, 1e-6, 0.02, 0.5, 0.77, 0.9999].into_iter().flat_map(|p| [(p, Tail::Lower), (p, Tail::Upper)])
        {
            if let Distribution::Continuous(density) = &member {
                assert_close(density.tails(density.quantile(p, side)).get(side), p, 1e-11 * p, text(&member));
                continue;
            }
            let k = member.quantile(p, side);
            let [at, before] = [k, k - 1.0].map(|k| side.direction() * (tail(&member, k, side) - p));
            assert!(at >= -1e-13 * p && before < 1e-13 * p, "{p} {side:?} gives {k}: {}", text(&member));
            if p > 1e-9 && at != before {
                assert_eq!(member.quantile(tail(&member, k, side), side), k, "{}", text(&member));
            }
        }
    }
}

#[test]
fn moments_and_entropy_match_quadrature() {
    for member in scalars() {
        let moments = member.scalar().unwrap().moments();
        // Quadrature cannot reach a moment that barely exists.
        let far = if member.is_discrete() { LAST_COUNT } else { member.quantile(1e-40, Tail::Upper) };
        let beyond = tail(&member, far, Tail::Upper).max(1e-40);
        let (Some(mean), Some(sd)) = (moments.mean, moments.sd().filter(|sd| sd.is_finite())) else { continue };
        let wanted = [Some(0.0), Some(1.0), moments.skewness, moments.excess_kurtosis.map(|excess| excess + 3.0)];
        for (order, want) in (1..).zip(wanted).filter(|(order, _)| beyond * ((far - mean) / sd).powi(*order) < 1e-11) {
            let got = expectation(&member, 1.0, |x| ((x - mean) / sd).powi(order));
            assert_close(got, want.unwrap(), 1e-8 * got.abs().max(1.0), format!("order {order} of {}", text(&member)));
        }
        if let Distribution::Continuous(density) = &member {
            let ln_pdf = |x: f64| Some(density.ln_pdf(x.into())).filter(|ln| ln.is_finite()).unwrap_or(0.0);
            assert_close(-expectation(&member, 1.0, ln_pdf), density.entropy().unwrap(), 1e-9, text(&member));
        }
    }
}

#[test]
fn nothing_is_denser_than_the_mode_or_shorter_than_the_hdi() {
    for member in scalars() {
        let xs: Vec<f64> = (1..400).map(|step| member.quantile(f64::from(step) / 400.0, Tail::Lower)).collect();
        let mode = match &member {
            Distribution::Continuous(density) => density.mode(),
            Distribution::Discrete(counts) => Some(counts.mode()),
            Distribution::Joint(_) => None,
        };
        let Some(mode) = mode else { continue };
        let mut heights = vec![0.0; xs.len() + 1];
        member.ln_pdf_into(&[&[mode], &xs[..]].concat(), &mut heights);
        assert!(heights.iter().all(|height| *height <= heights[0] + 1e-12), "{}", text(&member));
        let Distribution::Continuous(density) = &member else { continue };
        for (level, steps) in [(0.1, 40), (0.9, 360)] {
            let Some([low, high]) = density.hdi(level) else { continue };
            assert_close(
                tail(&member, high, Tail::Lower) - tail(&member, low, Tail::Lower),
                level,
                1e-9,
                text(&member),
            );
            assert!(
                xs.windows(steps + 1).all(|run| run[steps] - run[0] >= (high - low) * (1.0 - 1e-9)),
                "{}",
                text(&member)
            );
        }
    }
}

fn draws(distribution: &Distribution, count: usize) -> Vec<f64> {
    let sample =
        Sample { distribution: distribution.clone(), count, seed: rand::RngExt::random(&mut crate::seeded(1)) };
    let mut values = vec![0.0; count * sample.width()];
    sample.fill(0, &mut values);
    values
}

/// The Dvoretzky–Kiefer–Wolfowitz bound, which holds for counts too, at a false-alarm rate of 1e-6.
#[track_caller]
fn assert_fits(mut draws: Vec<f64>, distribution: &Distribution) {
    draws.sort_by(f64::total_cmp);
    let n = draws.len() as f64;
    // A draw that underflowed stands for all the mass below it.
    for &x in draws
        .iter()
        .step_by(draws.len() / 200)
        .filter(|x| x.is_finite() && (x.abs() > 1e-300 && **x != 1.0 || distribution.is_discrete()))
    {
        let share = draws.partition_point(|&draw| draw <= x) as f64 / n;
        assert_close(share, tail(distribution, x, Tail::Lower), (7.3 / n).sqrt(), text(distribution));
    }
}

#[test]
fn draws_fit_their_distribution() {
    let awkward = [
        r#"{"family": "gamma", "shape": 0.001, "rate": 1}"#,
        r#"{"family": "gamma", "shape": 1e18, "rate": 3}"#,
        r#"{"family": "beta", "a": 0.001, "b": 0.002}"#,
        r#"{"family": "student_t", "df": 0.01}"#,
        r#"{"family": "poisson", "rate": 5e11}"#,
        r#"{"family": "poisson", "rate": 1e15}"#,
        r#"{"family": "binomial", "n": 1e12, "p": 0.3}"#,
        r#"{"family": "binomial", "n": 9e15, "p": 0.7}"#,
        r#"{"family": "binomial", "n": 9e15, "p": 3e-16}"#,
        r#"{"family": "binomial", "n": 1e12, "p": 2e-11}"#,
        r#"{"family": "negative_binomial", "r": 0.01, "mean": 1e6}"#,
        r#"{"family": "beta_binomial", "n": 1e7, "a": 0.1, "b": 0.2}"#,
        r#"{"family": "beta_negative_binomial", "r": 2, "a": 0.3, "b": 2}"#,
    ];
    for member in scalars().chain(awkward.map(read)) {
        assert_fits(draws(&member, 40_000), &member);
    }
    for (joint, member) in joints() {
        let rows = draws(&member, 20_000);
        for variable in 0..member.width() {
            assert_fits(
                rows.chunks(member.width()).map(|row| row[variable]).collect(),
                &joint.marginal(variable).unwrap(),
            );
        }
    }
}

#[test]
fn tiny_dirichlet_draws_sum_to_one() {
    for row in draws(&read(r#"{"family": "dirichlet", "alpha": [1e-4, 1e-4, 1e-4, 1e-300]}"#), 5000).chunks(4) {
        assert_close(row.iter().sum(), 1.0, 1e-15, format!("{row:?}"));
    }
}

/// The first variable is integrated out, by a sum or by the midpoint rule over its conditional range.
#[test]
fn a_joint_density_integrates_to_its_marginal() {
    for (joint, member) in
        joints().filter(|(joint, _)| joint.is_discrete() || joint.mode().is_some_and(|mode| mode[1] > 0.1))
    {
        let marginal = joint.marginal(1).unwrap();
        for second in [0.2, 0.7].map(|p| marginal.quantile(p, Tail::Lower)) {
            let [low, high] = joint.total().map_or([-12.0, 75.0], |total| [0.0, total - second]);
            let (step, shift) = if joint.is_discrete() { (1.0, 0.0) } else { ((high - low) / 40_000.0, 0.5) };
            let xs: Vec<f64> = (0..).map(|i| low + step * (f64::from(i) + shift)).take_while(|x| *x <= high).collect();
            let (mut heights, mut want) = (vec![0.0; xs.len()], [0.0]);
            joint.ln_pdf_along(&xs, &[second], &mut heights);
            marginal.ln_pdf_into(&[second], &mut want);
            assert_close((step * heights.iter().map(|ln| ln.exp()).sum::<f64>()).ln(), want[0], 1e-5, text(&member));
        }
    }
}

#[test]
fn joint_draws_have_the_entropy_and_none_is_denser_than_the_mode() {
    for (joint, member) in joints() {
        let mut heights = vec![0.0; 20_000];
        member.ln_pdf_into(&draws(&member, heights.len()), &mut heights);
        if let Some(entropy) = joint.entropy() {
            assert_close(-heights.iter().sum::<f64>() / 20_000.0, entropy, 0.08, text(&member));
        }
        if let Some(top) = joint.mode().map(|mode| joint.ln_pdf(&mode)) {
            assert!(heights.iter().all(|height| *height <= top + 1e-12), "{}", text(&member));
        }
    }
}

#[test]
fn a_mixture_has_a_mode_and_an_hdi_only_where_they_are_single() {
    let density = |weights: &str, components: &str| match read(&format!(
        r#"{{"family": "mixture", "weights": {weights}, "components": {components}}}"#
    )) {
        Distribution::Continuous(density) => density,
        _ => unreachable!(),
    };
    let apart = r#"[{"family": "normal", "mean": -20, "sd": 1}, {"family": "normal", "mean": 20, "sd": 1}]"#;
    let (even, uneven) = (density("[1, 1]", apart), density("[1, 999]", apart));
    assert_eq!((even.mode(), even.hdi(0.9)), (None, None));
    assert_close(even.quantile(0.5, Tail::Lower).value(), 0.0, 1e-12, "the median in a gap");
    assert_close(uneven.mode().unwrap(), 20.0, 1e-11, "the higher peak");
    assert_close(uneven.hdi(0.999 * 0.95).unwrap()[1], 21.959_963_984_540_054, 1e-9, "the heavy part alone");
    let gap = density(
        "[1, 1]",
        r#"[{"family": "uniform", "lower": 0, "upper": 1}, {"family": "uniform", "lower": 2, "upper": 3}]"#,
    );
    assert_close(gap.quantile(0.5, Tail::Lower).value(), 1.0, 1e-12, "the smallest median");
    assert_close(gap.ln_pdf(1.0.into()).exp(), 0.5, 1e-15, "the end of a part");
    let hump = density(
        "[1, 1]",
        r#"[{"family": "normal", "mean": 1e12, "sd": 1}, {"family": "normal", "mean": 1000000000001, "sd": 1}]"#,
    );
    assert_close(hump.hdi(0.95).unwrap().iter().sum::<f64>(), 2e12 + 1.0, 1e-2, "a symmetric hump far from 0");
    let plateau = density(
        "[3, 1]",
        r#"[{"family": "uniform", "lower": 0, "upper": 2}, {"family": "pareto", "shape": 3, "minimum": 2}]"#,
    );
    assert_eq!((plateau.mode(), plateau.hdi(0.5)), (None, None));
    assert_close(plateau.ln_pdf(2.0.into()).exp(), 0.375, 1e-15, "the joint of two parts counts once");
    assert_close(plateau.hdi(1.0 - 0.25 / 8.0).unwrap()[1], 4.0, 1e-9, "past the plateau");
}
