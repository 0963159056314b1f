//! The `predict` field of `/posterior`, and what it asks for.

use super::prelude::*;
use crate::analysis::predictions;
use crate::analysis::summary::Described;
use crate::distribution::Arguments;
use crate::distribution::families::MultivariateNormalGamma;
use crate::domain::Column;
use crate::model::likelihoods::Linear;
use crate::numeric::gram::Tall;
use crate::work::Work;

/// One number for each new row.
#[derive(Serialize, JsonSchema)]
pub(super) struct Predictions {
    /// The line.
    mean: Streamed<Vec<f64>>,
    /// The interval of a new y.
    lower: Streamed<Vec<f64>>,
    upper: Streamed<Vec<f64>>,
    /// The interval of the line.
    mean_lower: Streamed<Vec<f64>>,
    mean_upper: Streamed<Vec<f64>>,
}

pub(super) enum Asked {
    /// A regression predicts nothing until it is told where.
    Nothing,
    One(Distribution),
    Rows(Arguments),
}

/// The new rows of a regression.
fn design<'a>(posterior: &Distribution, given: &'a Arguments) -> Result<Tall<'a>> {
    let labels = posterior.first().downcast().map_or(&[][..], MultivariateNormalGamma::labels);
    Linear::design(labels, given.named(0), None).map_err(|error| error.within("x").within("predict"))
}

impl Asked {
    pub(super) fn read(
        chosen: &Chosen,
        posterior: &Distribution,
        predict: Option<Node>,
        context: &Context,
    ) -> Result<Self> {
        let given = chosen.read_predict(predict)?;
        if posterior.first().downcast::<MultivariateNormalGamma>().is_none() {
            return chosen.likelihood.predict(posterior, given.optional(0).unwrap_or(1.0)).map(Self::One);
        }
        let Some(x) = predict.and_then(|predict| predict.field("x")) else {
            // Only a model that is all intercept has a row without any predictor.
            let Ok(row) = design(posterior, &given) else { return Ok(Self::Nothing) };
            return predictions::predictive(posterior, &row).map(Self::One);
        };
        let columns = || x.entries().map(|(_, column)| column);
        if columns().any(Node::is_column) {
            context
                .node
                .forbid(&["missing"], "is not for predictions of the table's rows; remove those rows from the table")?;
        }
        let has_rows = columns().any(Node::is_array);
        if let Some(number) = columns().find(|column| has_rows && !column.is_array()) {
            return Err(number.must_be("an array, as the other predictors are"));
        }
        let rows = design(posterior, &given)?;
        if has_rows { Ok(Self::Rows(given)) } else { predictions::predictive(posterior, &rows).map(Self::One) }
    }

    pub(super) fn cost(&self, posterior: &Distribution) -> Cost {
        match self {
            Self::Nothing => Cost::default(),
            Self::One(predictive) => Cost::document(predictive.cost(Operation::Summary, 1), Summary::size(predictive)),
            Self::Rows(given) => {
                let rows = design(posterior, given).map_or(0, |design| design.rows) as f64;
                Cost::table(0.0, 5.0 * rows).after(rows * predictions::cost(posterior)).holding(128.0 * rows)
            }
        }
    }

    pub(super) fn answer(
        self,
        posterior: &Distribution,
        level: f64,
        style: Style,
        work: &Work,
    ) -> Result<(Option<Described>, Option<Predictions>)> {
        match self {
            Self::Nothing => Ok((None, None)),
            Self::One(predictive) => Ok((Some(Described::new(predictive, level, work)?), None)),
            Self::Rows(given) => {
                let rows = predictions::predict(posterior, &design(posterior, &given)?, level, work)?;
                let column = |index: usize| {
                    Streamed::array(Arc::new(rows.iter().map(|row| row[index]).collect::<Column>()), style)
                };
                let [mean, lower, upper, mean_lower, mean_upper] = std::array::from_fn(column);
                Ok((None, Some(Predictions { mean, lower, upper, mean_lower, mean_upper })))
            }
        }
    }
}
