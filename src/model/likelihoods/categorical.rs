//! Draws from several categories, with a Dirichlet prior on their shares. The predictive is
//! Dirichlet-multinomial.

use std::collections::{HashMap, HashSet};

use super::prelude::*;
use crate::distribution::families::{Dirichlet, DirichletMultinomial, MAX_CATEGORIES, MAX_LABEL_BYTES};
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
    reference: Some("Dirichlet(½, …) over the data's labels"),
    values: Values::Labels,
    summary: &[Parameter::numbers("counts", Domain::Count, "one count a category, in the prior's order")],
    predict: Some(Parameter::number("trials", Domain::Count, "the number of new draws").or(1.0)),
    grouping: None,
    example: r#"{"likelihood": "categorical", "prior": {"family": "dirichlet", "alpha": [2, 2, 2], "labels": ["red", "green", "blue"]}, "data": ["red", "blue", "red", "green", "red", "red", "blue", "red", "green", "red", "blue", "red"]}"#,
    observe,
    targets: &[],
    estimator: |_, posterior, _| quantity::of(posterior),
};

fn observe(input: &Input) -> Result<Observation> {
    let totals_field =
        input.data.is_object().then(|| input.data.fields(MODEL.summary_names())?.require("counts")).transpose()?;
    let labels: Arc<[String]> = match (input.prior.and_then(|prior| prior.variables()), totals_field) {
        (Some(labels), _) => labels.into(),
        (None, Some(counts)) => {
            (0..counts.items_up_to(MAX_CATEGORIES, "categories")?.len()).map(|index| index.to_string()).collect()
        }
        (None, None) => seen_labels(input.data)?.into(),
    };
    if labels.len() < 2 {
        return Err(input
            .data
            .invalid("the reference prior needs two different labels; give a prior that lists them all"));
    }
    let counts = match totals_field {
        Some(counts) => totals(counts, labels)?,
        None => sequence(input.data, labels)?,
    };
    let n = input.horizon;
    Ok(Observation::new(counts, move |posterior: &Dirichlet| {
        DirichletMultinomial::new(n, posterior.categories.clone())
    }))
}

/// The data's labels in order: as numbers if they all are, and otherwise as text.
fn seen_labels(data: Node) -> Result<Vec<String>> {
    let mut seen = HashSet::new();
    for item in data.items()? {
        let label = item.as_text().map(std::borrow::Cow::from).or_else(|| Some(show(item.as_number()?).into()));
        let label = label.filter(|label| label.len() <= MAX_LABEL_BYTES);
        seen.insert(label.ok_or_else(|| item.must_be(&format!("a label of at most {MAX_LABEL_BYTES} bytes")))?);
        if seen.len() > MAX_CATEGORIES {
            return Err(
                data.blame(Error::limit(format!("there are more than {MAX_CATEGORIES} different labels; send fewer")))
            );
        }
    }
    let mut labels: Vec<String> = seen.into_iter().map(Into::into).collect();
    labels.sort_unstable();
    if labels.iter().all(|label| label.parse::<f64>().is_ok()) {
        labels.sort_by(|a, b| a.parse::<f64>().unwrap_or(0.0).total_cmp(&b.parse().unwrap_or(0.0)));
    }
    Ok(labels)
}

fn totals(given: Node, labels: Arc<[String]>) -> Result<Counts> {
    let categories = labels.len();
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
    Ok(Counts { ln_peak: ln_multinomial_peak(&counts), counts: counts.to_vec(), labels })
}

fn sequence(data: Node, labels: Arc<[String]>) -> Result<Counts> {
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
    Ok(Counts { ln_peak: ln_sequence_peak(&counts), counts, labels })
}
