//! Draws from several categories, with a Dirichlet prior on their shares. The predictive is
//! Dirichlet-multinomial.

use super::prelude::*;
use crate::distribution::families::{Dirichlet, DirichletMultinomial, MAX_CATEGORIES, MAX_LABEL_BYTES};
use crate::domain::MAX_COUNT;
use crate::error::{Error, at_most, list, quote};
use crate::model::data::label_order;
use crate::model::statistics::Counts;
use crate::numeric::saddle::{ln_multinomial_peak, ln_sequence_peak};
use std::collections::HashMap;

/// The registry entry.
pub static MODEL: Model = Model {
    names: &["categorical", "multinomial"],
    description: "Choices among several categories: votes, ratings, plans.",
    prior: &families::dirichlet::FAMILY,
    parameter: "the categories' shares",
    reference: Some("Dirichlet(½, …) over the data's labels"),
    example: r#"{"likelihood": "categorical", "prior": {"family": "dirichlet", "alpha": [2, 2, 2], "labels": ["red", "green", "blue"]}, "data": ["red", "blue", "red", "green", "red", "red", "blue", "red", "green", "red", "blue", "red"]}"#,
    targets: &[],
    values: Categorical::VALUES,
    forms: &[data::CATEGORY_COUNTS],
    predict: &[Parameter::number("trials", Domain::Count, "the number of new draws").or(1.0)],
    build: |_, labels| Box::new(Categorical { labels: labels.map(Into::into) }),
    ..PLAIN
};

/// Choices among categories.
#[derive(Clone, Debug)]
pub struct Categorical {
    /// The prior's labels; without a prior they are the data's.
    pub labels: Option<Arc<[String]>>,
}

impl Conjugate for Categorical {
    type Statistics = Counts;
    const VALUES: Values = Values::Labels;

    fn reduce(&self, data: Data<'_>) -> Result<Counts> {
        let seen = match data {
            Data::Labels { names, codes } => self.sequence(names, codes)?,
            Data::Counts { counts, .. } => self.totals(counts).map_err(|error| error.within("counts"))?,
            _ => return Err(Data::wrong_form()),
        };
        if seen.labels.len() < 2 {
            return Err(Error::invalid(
                "the reference prior needs two different labels; give a prior that lists them all",
            ));
        }
        Ok(seen)
    }

    fn predictive(&self, posterior: &Dirichlet, trials: f64) -> Result<Distribution> {
        Ok(DirichletMultinomial::new(trials, posterior.categories.clone())?.into())
    }
}

impl Categorical {
    fn totals(&self, counts: &[f64]) -> Result<Counts> {
        let given = counts.len();
        let categories = self.labels.as_ref().map_or(given, |labels| labels.len());
        if given != categories {
            return Err(Error::invalid(format!(
                "counts has {given} values, but the prior has {categories} categories; give one each"
            )));
        }
        at_most(MAX_CATEGORIES, given, "categories")?;
        if sum_of(counts, |k| k) > MAX_COUNT {
            return Err(Error::limit("the counts add up to more than 2^53, beyond which they are not exact"));
        }
        let labels = self.labels.clone().unwrap_or_else(|| (0..given).map(|index| index.to_string()).collect());
        Ok(Counts { ln_peak: ln_multinomial_peak(counts), counts: counts.to_vec(), labels })
    }

    fn sequence(&self, names: &[String], codes: &[u32]) -> Result<Counts> {
        let labels = self
            .labels
            .clone()
            .unwrap_or_else(|| label_order(names).into_iter().map(|code| names[code].clone()).collect());
        at_most(MAX_CATEGORIES, labels.len(), "different labels")?;
        let usable = labels.iter().zip(0..).filter(|(label, _)| label.len() <= MAX_LABEL_BYTES);
        let place_of: HashMap<&String, usize> = usable.collect();
        let places: Vec<Option<&usize>> = names.iter().map(|name| place_of.get(name)).collect();
        let rule = || match self.labels {
            Some(_) => format!("one of the prior's labels: {}", list(labels.iter().map(String::as_str))),
            None => format!("a label of at most {MAX_LABEL_BYTES} bytes"),
        };
        let mut counts = vec![0.0; labels.len()];
        for (index, &code) in codes.iter().enumerate() {
            let unknown = || Error::item(index, &quote(&names[code as usize]), rule());
            counts[*places[code as usize].ok_or_else(unknown)?] += 1.0;
        }
        Ok(Counts { ln_peak: ln_sequence_peak(&counts), counts, labels })
    }
}
