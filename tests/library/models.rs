//! The models, without any wire format.

use bayesd::analysis::compare::{Arm, Question, compare};
use bayesd::analysis::summary::Summary;
use bayesd::distribution::families::{self, Beta, Categories, Dirichlet, Gamma, NormalGamma, Pareto};
use bayesd::distribution::{Distribution, Member};
use bayesd::model::likelihoods::*;
use bayesd::model::statistics::Statistics;
use bayesd::model::target::Target;
use bayesd::model::update::{Options, ln_evidence};
use bayesd::model::{Conjugate, Data, Likelihood, Prior};
use bayesd::numeric::Tail;
use bayesd::work::Work;
use rand::RngExt;

use crate::{assert_close, seeded};

/// Every number of a distribution whose parameters are plain numbers or vectors.
fn numbers(member: &dyn Member) -> Vec<f64> {
    let arguments = bayesd::distribution::Arguments(member.arguments());
    (0..arguments.0.len()).flat_map(|index| arguments.vector(index).to_vec()).collect()
}

/// The statistics of two parts, merged, give the posterior and the evidence of the whole.
fn check_merging<M: Conjugate>(model: M, prior: Prior<M>, [whole, first, rest]: [Data; 3]) {
    let direct = model.observe(whole).unwrap();
    let merged = model.observe(first).unwrap().merged(&model.observe(rest).unwrap());
    let figures = |seen: &M::Statistics| {
        let evidence = ln_evidence(seen, &prior.clone().into()).unwrap().unwrap();
        [numbers(&seen.posterior(&prior).unwrap()), vec![evidence]].concat()
    };
    for (got, want) in figures(&merged).into_iter().zip(figures(&direct)) {
        assert_close(got, want, 1e-12 * want.abs(), std::any::type_name::<M>());
    }
}

#[test]
fn statistics_merge() {
    let mut rng = seeded(40);
    let beta = || Beta::new(2.0, 3.0).unwrap();
    let gamma = || Gamma::new(2.0, 3.0).unwrap();
    let joint = || NormalGamma::new(1.0, 2.0, 3.0, 4.0).unwrap();
    for cut in [0, 1, 7, 20] {
        let amounts: Vec<f64> = (0..20).map(|_| rng.random_range(0.1..9.0)).collect();
        let counts: Vec<f64> = amounts.iter().map(|x| x.floor()).collect();
        let outcomes: Vec<f64> = counts.iter().map(|k| k % 2.0).collect();
        let offset: Vec<f64> = amounts.iter().map(|x| x + 1e9).collect();
        let [amounts, counts, outcomes, offset] =
            [&amounts, &counts, &outcomes, &offset].map(|all| [all, &all[..cut], &all[cut..]].map(Data::Values));
        check_merging(Binomial, beta(), outcomes);
        check_merging(NegativeBinomial { r: 2.5 }, beta(), counts);
        check_merging(Poisson, gamma(), counts);
        check_merging(Exponential, gamma(), amounts);
        check_merging(Weibull { shape: 1.5 }, gamma(), amounts);
        check_merging(GammaKnownShape { shape: 3.0 }, gamma(), amounts);
        check_merging(NormalKnownMean { mean: 2.0 }, gamma(), amounts);
        check_merging(NormalKnownSd { sd: 2.0 }, families::Normal::new(0.0, 3.0).unwrap(), amounts);
        check_merging(Normal, NormalGamma::new(1e9, 2.0, 3.0, 4.0).unwrap(), offset);
        check_merging(Lognormal, joint(), amounts);
        check_merging(Uniform, Pareto::new(2.0, 3.0).unwrap(), amounts);

        let names = ["a", "b", "c"].map(String::from);
        let codes: Vec<u32> = (0..20).map(|_| rng.random_range(0..3)).collect();
        let prior = Dirichlet::new(Categories::named(&[1.0, 2.0, 3.0], Some(names.clone().into())).unwrap());
        let labelled = [&codes, &codes[..cut], &codes[cut..]].map(|codes| Data::Labels { names: &names, codes });
        check_merging(Categorical { labels: Some(names.clone().into()) }, prior, labelled);
    }
}

#[test]
fn bad_data_is_refused_with_its_place() {
    let prior = Beta::new(1.0, 1.0).unwrap();
    for (data, pointer) in [
        (Data::Values(&[0.0, 0.5]), "/1"),
        (Data::Trials { successes: &[1.0, 9.0], trials: &[5.0, 5.0] }, "/successes/1"),
        (Data::Trials { successes: &[1.0], trials: &[5.0, 5.0] }, "/trials"),
        (Data::Sums { n: 1.0, sum: 1.0, sum_of_squares: 1.0 }, ""),
    ] {
        assert_eq!(Binomial.posterior(&prior, data).unwrap_err().pointer, pointer);
    }
}

/// After one lifetime each, the means are x/G for standard exponential G, and P(B is longer) = y/(x + y).
#[test]
fn two_arms_are_compared() {
    let arm = |lifetime: f64| {
        let posterior = Exponential
            .update(None, Data::Values(&[lifetime]), Options::EXACT, &bayesd::work::Work::default())
            .unwrap()
            .posterior;
        Arm::new(Exponential.estimate(&posterior, Target::Mean).unwrap(), &posterior)
    };
    let readouts = compare(
        &[arm(1.0), arm(3.0)],
        Question { baseline: 0, better: Tail::Upper, level: 0.9, rope: None },
        &Work::default(),
    )
    .unwrap();
    assert_close(readouts[1].probability_best, 0.75, 1e-10, "the chance");
    assert_close(readouts[1].median, 3.0 / std::f64::consts::LN_2, 1e-12, "the median");
    assert_close(readouts[1].versus_baseline.unwrap().lift.unwrap().median, 2.0, 1e-6, "the lift");
    assert_eq!(readouts[1].mean, None);
}

#[test]
fn a_summary_has_typed_fields() {
    let distribution: Distribution = Beta::new(3.0, 2.0).unwrap().into();
    let summary = Summary::new(&distribution, 0.95, &Work::default()).unwrap();
    let summary = summary.scalar().unwrap();
    assert_eq!(summary.mean, Some(0.6));
    assert_eq!(summary.mode.unwrap().value, 2.0 / 3.0);
}
