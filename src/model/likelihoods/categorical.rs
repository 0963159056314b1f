//! Draws from several categories, with a Dirichlet prior on their shares. The predictive is
//! Dirichlet-multinomial.

use std::collections::HashMap;

use super::prelude::*;
use crate::distribution::families::{Dirichlet, DirichletMultinomial};
use crate::error::{Error, list, show};
use crate::json::{MAX_COUNT, Node};
use crate::model::statistics::Counts;
use crate::numeric::saddle::{ln_multinomial_peak, ln_sequence_peak};

pub static MODEL: Model = Model {
    names: &["categorical", "multinomial"],
    description: "Choices among several categories: votes, ratings, plans.",
    known: &[],
    prior: &families::dirichlet::FAMILY,
    quantity: "the categories' shares",
    reference: None,
    values: Values::Labels,
    summary: &[Parameter::numbers("counts", Domain::Count, "one count a category, in the prior's order")],
    predict: Some(Parameter::number("trials", Domain::Count, "the number of new draws").or(1.0)),
    grouping: None,
    example: r#"{"likelihood": "categorical", "prior": {"family": "dirichlet", "alpha": [2, 2, 2], "labels": ["red", "green", "blue"]}, "data": ["red", "blue", "red", "green", "red", "red", "blue", "red", "green", "red", "blue", "red"]}"#,
    observe,
};

fn observe(input: &Input) -> Result<Observation> {
    let labels = input.prior.and_then(|prior| prior.variables()).unwrap_or_default();
    let counts = if input.data.is_object() {
        totals(input.data.fields(MODEL.summary_names())?.require("counts")?, labels.len())?
    } else {
        sequence(input.data, labels)?
    };
    let n = input.horizon;
    Ok(Observation::new(counts, move |posterior: &Dirichlet| {
        DirichletMultinomial::new(n, posterior.categories.clone())
    }))
}

fn totals(given: Node, categories: usize) -> Result<Counts> {
    let counts = given.numbers(Domain::Count)?;
    if counts.len() != categories {
        return Err(given.invalid(format!(
            "counts has {} values, but the prior has {categories} categories; give one each",
            counts.len()
        )));
    }
    if sum_of(&counts, |k| k) > MAX_COUNT {
        return Err(given.blame(Error::limit("the counts add up to more than 2^53, beyond which they are not exact")));
    }
    Ok(Counts { ln_peak: ln_multinomial_peak(&counts), counts: counts.to_vec() })
}

fn sequence(data: Node, labels: &[String]) -> Result<Counts> {
    let places: HashMap<&str, usize> = labels.iter().map(String::as_str).zip(0..).collect();
    let mut counts = vec![0.0; labels.len()];
    for item in data.items()? {
        // A number stands for the label that spells it, as the default labels do.
        let place = match item.as_text() {
            Some(label) => places.get(label),
            None => item.as_number().and_then(|number| places.get(show(number).as_str())),
        };
        let unknown =
            || item.must_be(&format!("one of the prior's labels: {}", list(labels.iter().map(String::as_str))));
        counts[*place.ok_or_else(unknown)?] += 1.0;
    }
    Ok(Counts { ln_peak: ln_sequence_peak(&counts), counts })
}
