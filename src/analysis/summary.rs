//! The summary of a distribution: moments, mode, intervals and, for a joint one, its marginals.

use crate::distribution::{Distribution, Joint, Moments, Operation};
use crate::error::Result;
use crate::json::{ToValue, Value};
use crate::numeric::Tail;
use crate::work::Work;

/// About how many numbers the summary of `distribution` holds, with the distribution itself.
pub fn size(distribution: &Distribution) -> usize {
    20 * distribution.width() + 4 * distribution.extent()
}

/// The summary, with intervals that hold `level`.
pub fn summarize(distribution: &Distribution, level: f64, work: &Work) -> Result<Value> {
    let (moments, support, mode) = match distribution {
        Distribution::Continuous(inner) => (inner.moments(), inner.support(), inner.mode()),
        Distribution::Discrete(inner) => (inner.moments(), inner.support(), Some(inner.mode())),
        Distribution::Joint(joint) => return summarize_joint(joint.as_ref(), level, work),
    };
    let Moments { mean, variance, skewness, excess_kurtosis } = moments;
    let point = if distribution.is_discrete() { Value::Count } else { Value::Real };
    let pair = |ends: [f64; 2]| Value::List(ends.map(point).into());
    let [lower, upper] = Tail::interval(level);
    let [median, low, high] = distribution.quantiles([(0.5, Tail::Lower), lower, upper]);
    let mut fields = Vec::with_capacity(13);
    fields.extend([
        ("mean", mean.to_value()),
        ("variance", variance.map(|variance| variance.value()).to_value()),
        ("sd", moments.sd().to_value()),
        ("skewness", skewness.to_value()),
        ("excess_kurtosis", excess_kurtosis.to_value()),
        ("median", point(median)),
        ("mode", mode.map_or(Value::Null, point)),
        ("support", pair(support)),
        ("level", level.to_value()),
        ("interval", pair([low, high])),
    ]);
    if let Distribution::Continuous(inner) = distribution {
        fields.extend([("hdi", inner.hdi(level).to_value()), ("entropy", inner.entropy().to_value())]);
        fields.extend(inner.ln_normalizer().map(|ln| ("log_normalizer", ln.to_value())));
    }
    Ok(Value::object(fields))
}

/// `{"distribution", "summary"}`.
pub fn describe(distribution: &Distribution, level: f64, work: &Work) -> Result<Value> {
    Ok(Value::object([("distribution", distribution.to_value()), ("summary", summarize(distribution, level, work)?)]))
}

/// An object with one value for each of `names`.
pub fn by_variable(names: &[String], values: impl IntoIterator<Item = Value>) -> Value {
    Value::object(names.iter().cloned().zip(values))
}

fn summarize_joint(joint: &dyn Joint, level: f64, work: &Work) -> Result<Value> {
    let names = joint.variables();
    let marginal = |&variable: &usize| {
        let marginal = joint.marginal(variable)?;
        Ok((marginal.scalar().map(|scalar| scalar.moments()), describe(&marginal, level, work)?))
    };
    let variables: Vec<usize> = (0..names.len()).collect();
    let each = joint.cost(Operation::Summary, 1.0) / names.len() as f64;
    let (moments, marginals): (Vec<_>, Vec<_>) = work.map_runs(&variables, each, marginal)?.into_iter().unzip();
    let moment = |of: fn(&Moments) -> Option<f64>| {
        by_variable(names, moments.iter().map(|all| all.as_ref().and_then(of).to_value()))
    };
    let (mode, point) = (joint.mode(), if joint.is_discrete() { Value::Count } else { Value::Real });
    let mut fields = vec![
        ("mean", moment(|moments| moments.mean)),
        ("variance", moment(|moments| Some(moments.variance?.value()))),
        (
            "mode",
            by_variable(names, variables.iter().map(|&i| mode.as_ref().map_or(Value::Null, |mode| point(mode[i])))),
        ),
    ];
    fields.extend(joint.entropy().map(|entropy| ("entropy", entropy.to_value())));
    fields.push(("marginals", by_variable(names, marginals)));
    for (name, conditional) in joint.conditionals()? {
        fields.push((name, describe(&conditional, level, work)?));
    }
    fields.extend(joint.derived_figures(level));
    Ok(Value::object(fields))
}
