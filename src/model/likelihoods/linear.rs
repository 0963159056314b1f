//! Linear regression: y = w·x plus normal noise of precision lambda·weight. The predictive is Student-t.

use super::prelude::*;
use crate::distribution::families::{MAX_COEFFICIENTS, MultivariateNormalGamma, check_labels, default_labels};
use crate::distribution::{Takes, derived};
use crate::domain::Pieces;
use crate::error::{Error, at_most, equally_many, list, quote};
use crate::model::data::label_order;
use crate::model::statistics::Fit;
use crate::numeric::gram::Tall;
use crate::work::Work;

/// The label of the constant term.
const INTERCEPT: &str = "intercept";

/// The registry entry.
pub static MODEL: Model = Model {
    names: &["linear"],
    description: "Measurements that follow a straight line in some predictors, with normal noise.",
    known: &[Parameter::new(INTERCEPT, Takes::Flag, "whether there is a constant term; true if left out").optional()],
    prior: &families::multivariate_normal_gamma::FAMILY,
    parameter: "the coefficients",
    reference: Some("1/lambda"),
    example: r#"{"likelihood": "linear", "prior": {"family": "multivariate_normal_gamma", "labels": ["intercept", "dose"], "m": [0, 0], "precision": [0.01, 0.01], "a": 1, "b": 1}, "data": {"y": [2.1, 3.9, 6.4, 7.6, 10.3, 11.8, 14.5, 15.7], "x": {"dose": [1, 2, 3, 4, 5, 6, 7, 8]}}, "predict": {"x": {"dose": 10}}}"#,
    targets: &[],
    values: Linear::VALUES,
    forms: &[data::ROWS],
    predict: &[Parameter::new("x", Takes::Named, "the new predictors, as numbers or as columns")],
    build: |known, variables| {
        let labels = variables.and_then(<[String]>::split_last).map(|(_, labels)| labels.into());
        Box::new(Linear { has_intercept: known.flag(0).unwrap_or(true), labels })
    },
    ..PLAIN
};

/// Measurements that follow a line.
#[derive(Clone, Debug)]
pub struct Linear {
    /// Whether there is a constant term.
    pub has_intercept: bool,
    /// The prior's labels; without a prior they are the data's.
    pub labels: Option<Arc<[String]>>,
}

impl Linear {
    /// The prior's labels. If it has named none, they are the intercept and then the sorted columns.
    fn labels(&self, x: &[(String, Pieces)]) -> Result<Arc<[String]>> {
        let names: Vec<String> = x.iter().map(|(name, _)| name.clone()).collect();
        if let Some(name) = names.iter().find(|name| [INTERCEPT, "lambda"].contains(&name.as_str())) {
            let detail = format!("the name {} is the model's own; rename that column", quote(name));
            return Err(Error::invalid(detail).within(name));
        }
        let sorted = label_order(&names).into_iter().map(|index| names[index].clone());
        let own: Arc<[String]> = self.has_intercept.then(|| INTERCEPT.to_owned()).into_iter().chain(sorted).collect();
        if own.is_empty() {
            return Err(Error::invalid("without an intercept there must be a predictor"));
        }
        at_most(MAX_COEFFICIENTS, own.len(), "coefficients")?;
        check_labels(&own).map_err(|_| Error::invalid("a predictor's name may have 256 bytes; shorten it"))?;
        let labels = self.labels.clone().filter(|labels| *labels != default_labels(own.len())).unwrap_or(own);
        match (self.has_intercept, labels.iter().any(|label| label == INTERCEPT)) {
            (true, false) => Err(Error::invalid(format!(
                r#"the prior has the labels {} and no "intercept"; add it, or send {{"family": "linear", "intercept": false}}"#,
                list(labels.iter().map(String::as_str))
            ))),
            (false, true) => {
                Err(Error::invalid(r#"the prior has an "intercept", and the likelihood has none; make them agree"#))
            }
            _ => Ok(labels),
        }
    }

    /// The column of each label, with none for the intercept, and their length, which must be that of `y`.
    pub fn design<'a>(labels: &[String], x: &'a [(String, Pieces)], y: Option<&Pieces>) -> Result<Tall<'a>> {
        let predictors = || list(labels.iter().map(String::as_str).filter(|label| *label != INTERCEPT));
        let first = y.map(|y| ("y", y.rows())).or(x.first().map(|(name, column)| (name.as_str(), column.rows())));
        let first = first.unwrap_or(("", 1));
        for (name, column) in x {
            if name == INTERCEPT || !labels.contains(name) {
                let detail = format!(
                    "the model has no predictor {}; remove it. Its predictors are [{}]",
                    quote(name),
                    predictors()
                );
                return Err(Error::invalid(detail).within(name));
            }
            equally_many(first, (name, column.rows()))?;
        }
        let column = |label: &String| match x.iter().find(|(name, _)| name == label) {
            None if label != INTERCEPT => Err(Error::invalid(format!(
                "the predictor {} is missing; the model needs {}",
                quote(label),
                predictors()
            ))),
            found => Ok(found.map(|(_, column)| column)),
        };
        Ok(Tall { rows: first.1, columns: labels.iter().map(column).collect::<Result<_>>()?, weights: None })
    }
}

impl Conjugate for Linear {
    type Statistics = Fit;
    const VALUES: Values = Values::Numbers(Domain::Real);

    fn reduce(&self, data: Data<'_>) -> Result<Fit> {
        self.reduce_within(data, &Work::default())
    }

    fn reduce_within(&self, data: Data<'_>, work: &Work) -> Result<Fit> {
        let Data::Rows { y, x, weights } = data else {
            return Err(Error::invalid(r#"a regression's data is {"y": […], "x": {NAME: […]}}"#));
        };
        let labels = self.labels(x).map_err(|error| error.within("x"))?;
        let mut rows = Tall { weights, ..Self::design(&labels, x, Some(y)).map_err(|error| error.within("x"))? };
        equally_many(("y", y.rows()), ("weights", weights.unwrap_or(y).rows()))?;
        rows.columns.push(Some(y));
        let ln_weights = sum(weights.iter().flat_map(|weights| weights.iter()).map(|piece| sum_of(piece, f64::ln)));
        Ok(Fit { n: y.rows() as f64, factor: rows.factor(work)?, labels, ln_weights })
    }

    /// Of a model that has only its intercept.
    fn predictive(&self, posterior: &MultivariateNormalGamma, _: f64) -> Result<Distribution> {
        derived("the predictive", posterior.student_t(posterior.m()[0], posterior.root()[0][0].recip().hypot(1.0)))
    }
}
