//! The forms that data takes.

use std::cmp::Ordering;
use std::ops::Range;

use arrow_buffer::ScalarBuffer;

use super::series::Step;
use crate::distribution::{Arguments, Parameter, Spelling, Takes};
use crate::domain::{Domain, Pieces};
use crate::error::{Error, Result, equally_many, show};

/// Observations. Slices that stand together have one item a unit, or one total.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "the forms below describe the fields")]
pub enum Data<'a> {
    /// The values themselves; 0 and 1 for failure and success.
    Values(&'a [f64]),
    /// For each value, its place among the distinct `names`.
    Labels { names: &'a [String], codes: &'a [u32] },
    /// Successes in trials.
    Trials { successes: &'a [f64], trials: &'a [f64] },
    /// Events in an exposure, which is 1 each if there is none; or one count a category.
    Counts { counts: &'a [f64], exposure: Option<&'a [f64]> },
    /// Lifetimes that ended, in the time watched.
    Events { events: &'a [f64], exposure: &'a [f64] },
    /// Lifetimes, each with 1 if it ended and 0 if it was still running.
    Censored { times: &'a [f64], observed: &'a [f64] },
    /// Estimates, each with its standard error.
    Estimates { means: &'a [f64], errors: &'a [f64] },
    /// Outcomes with their named predictors and relative precisions.
    Rows { y: &'a Pieces, x: &'a [(String, Pieces)], weights: Option<&'a Pieces> },
    /// The moments of `n` values.
    Moments { n: f64, mean: Option<f64>, sd: Option<f64> },
    /// The sums of `n` values and of their squares.
    Sums { n: f64, sum: f64, sum_of_squares: f64 },
}

/// Labels that are held as codes.
#[derive(Clone, Debug)]
pub struct Labelled {
    /// The distinct labels.
    pub names: Vec<String>,
    /// For each value, its place among them.
    pub codes: ScalarBuffer<u32>,
}

/// What the items of a data array are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Values {
    /// 0 and 1.
    Binary,
    /// Numbers in a domain.
    Numbers(Domain),
    /// Names.
    Labels,
}

/// A form of data that has named fields.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    /// The fields.
    pub fields: &'static [Parameter],
    /// The data, from their values.
    pub view: fn(&Arguments) -> Data<'_>,
}

/// [`Data::Trials`].
pub const TRIALS: Form = Form {
    fields: &[
        Parameter::column("successes", Domain::Count, "the successes, in all or in each batch"),
        Parameter::column("trials", Domain::Count, "the trials, likewise"),
    ],
    view: |given| Data::Trials { successes: given.vector(0), trials: given.vector(1) },
};

/// [`Data::Counts`] of events.
pub const COUNTS: Form = Form {
    fields: &[
        Parameter::column("counts", Domain::Count, "the events, in all or in each period"),
        Parameter::column("exposure", Domain::NonNegative, "the time or size watched, likewise").or(1.0),
    ],
    view: |given| Data::Counts { counts: given.vector(0), exposure: given.numbers(1) },
};

/// [`Data::Counts`] by category.
pub const CATEGORY_COUNTS: Form = Form {
    fields: &[Parameter::numbers("counts", Domain::Count, "one count a category, in the prior's order")],
    ..COUNTS
};

/// [`Data::Events`].
pub const EVENTS: Form = Form {
    fields: &[
        Parameter::column("events", Domain::Count, "the lifetimes that ended, in all or for each unit"),
        Parameter::column(
            "exposure",
            Domain::NonNegative,
            "the time watched, likewise, with that of units still running",
        ),
    ],
    view: |given| Data::Events { events: given.vector(0), exposure: given.vector(1) },
};

/// [`Data::Censored`].
pub const CENSORED: Form = Form {
    fields: &[
        Parameter::numbers("times", Domain::NonNegative, "how long each unit was watched"),
        Parameter::new("observed", Takes::Outcomes, "whether its lifetime then ended; 0 or false if it is censored"),
    ],
    view: |given| Data::Censored { times: given.vector(0), observed: given.vector(1) },
};

/// [`Data::Estimates`].
pub const ESTIMATES: Form = Form {
    fields: &[
        Parameter::column("mean", Domain::Real, "each group's estimate"),
        Parameter::column("se", Domain::Positive, "its standard error"),
    ],
    view: |given| Data::Estimates { means: given.vector(0), errors: given.vector(1) },
};

/// [`Data::Rows`].
pub const ROWS: Form = Form {
    fields: &[
        Parameter::new("y", Takes::Pieces(Domain::Real), "the outcomes"),
        Parameter::new("x", Takes::Named, "each predictor's column, under its name").optional(),
        Parameter::new("weights", Takes::Pieces(Domain::Positive), "each row's relative precision").optional(),
    ],
    view: |given| match given.pieces(0) {
        Some(y) => Data::Rows { y, x: given.named(1), weights: given.pieces(2) },
        None => Data::Values(&[]),
    },
};

const N: Parameter = Parameter::number("n", Domain::Count, "the number of values");

const VARIANCE: Spelling = Spelling {
    name: "variance",
    meaning: "sd², with n − 1",
    domain: Domain::NonNegative,
    convert: |variance, _| variance.sqrt(),
};

/// [`Data::Moments`].
pub const MOMENTS: Form = Form {
    fields: &[
        N,
        Parameter::number("mean", Domain::Real, "their mean").optional(),
        Parameter::number("sd", Domain::NonNegative, "their standard deviation, with n − 1")
            .spelled(&[VARIANCE])
            .optional(),
    ],
    view: |given| Data::Moments { n: given.number(0), mean: given.optional(1), sd: given.optional(2) },
};

/// [`Data::Sums`].
pub const SUMS: Form = Form {
    fields: &[
        N,
        Parameter::number("sum", Domain::Real, "their sum"),
        Parameter::number("sum_of_squares", Domain::NonNegative, "the sum of their squares"),
    ],
    view: |given| Data::Sums { n: given.number(0), sum: given.number(1), sum_of_squares: given.number(2) },
};

impl<'a> Data<'a> {
    /// The number of values or units.
    pub fn units(self) -> usize {
        match self {
            Self::Values(first) | Self::Trials { successes: first, .. } => first.len(),
            Self::Counts { counts: first, .. } | Self::Events { events: first, .. } => first.len(),
            Self::Censored { times: first, .. } | Self::Estimates { means: first, .. } => first.len(),
            Self::Rows { y, .. } => y.rows(),
            Self::Labels { codes, .. } => codes.len(),
            Self::Moments { .. } | Self::Sums { .. } => 1,
        }
    }

    /// Some of the units of a series. What is no series stays whole.
    pub fn part(self, units: Range<usize>) -> Self {
        let cut = |column: &'a [f64]| &column[units.clone()];
        match self {
            Self::Values(values) => Self::Values(cut(values)),
            Self::Trials { successes, trials } => Self::Trials { successes: cut(successes), trials: cut(trials) },
            Self::Counts { counts, exposure } => Self::Counts { counts: cut(counts), exposure: exposure.map(cut) },
            Self::Events { events, exposure } => Self::Events { events: cut(events), exposure: cut(exposure) },
            Self::Censored { times, observed } => Self::Censored { times: cut(times), observed: cut(observed) },
            whole => whole,
        }
    }

    /// Each unit as a value that a predictive can score.
    pub fn steps(self) -> Result<impl ExactSizeIterator<Item = Step> + 'a> {
        let (values, sizes) = match self {
            Self::Values(values) => (values, None),
            Self::Trials { successes, trials } => (successes, Some(trials)),
            Self::Counts { counts, exposure } => (counts, exposure),
            _ => {
                return Err(Error::invalid(
                    "lifetimes that may not have ended cannot be scored; give whole lifetimes in an array, \
                     or count the events with the poisson likelihood's counts and exposure",
                ));
            }
        };
        let step = move |(unit, &value): (usize, &f64)| Step { value, size: sizes.map_or(1.0, |sizes| sizes[unit]) };
        Ok(values.iter().enumerate().map(step))
    }

    /// The values, for a model that takes no other form.
    pub fn values(self) -> Result<&'a [f64]> {
        if let Self::Values(values) = self { Ok(values) } else { Err(Self::wrong_form()) }
    }

    pub(super) fn wrong_form() -> Error {
        Error::invalid("this likelihood does not take data of this form")
    }

    /// Refuses numbers outside their domains, and slices of unequal length.
    pub(super) fn check(self, values: Values) -> Result<()> {
        let (form, columns): (Form, &[&[f64]]) = match (self, values) {
            (Self::Values(given), Values::Numbers(domain)) => return domain.check_all(given),
            (Self::Values(given), _) => {
                return Domain::Count.check_all(given).and(Domain::Probability.check_all(given));
            }
            (Self::Labels { .. }, _) => return Ok(()),
            (Self::Rows { y, x, weights }, _) => {
                let reals = x.iter().map(|(_, column)| column).chain([y]).map(|column| (column, Domain::Real));
                let mut columns = reals.chain(weights.map(|weights| (weights, Domain::Positive)));
                return columns
                    .try_for_each(|(column, domain)| column.iter().try_for_each(|piece| domain.check_all(piece)));
            }
            (Self::Censored { times, observed }, _) => {
                Self::Values(observed).check(Values::Binary).map_err(|error| error.within("observed"))?;
                (CENSORED, &[times, observed])
            }
            (Self::Estimates { means, errors }, _) => (ESTIMATES, &[means, errors]),
            (Self::Trials { successes, trials }, _) => (TRIALS, &[successes, trials]),
            (Self::Counts { counts, exposure }, _) => (COUNTS, &[counts, exposure.unwrap_or(counts)]),
            (Self::Events { events, exposure }, _) => (EVENTS, &[events, exposure]),
            (Self::Moments { n, mean, sd }, _) => (MOMENTS, &[&[n], &[mean.unwrap_or(0.0)], &[sd.unwrap_or(0.0)]]),
            (Self::Sums { n, sum, sum_of_squares }, _) => (SUMS, &[&[n], &[sum], &[sum_of_squares]]),
        };
        form.fields.iter().zip(columns).try_for_each(|(field, column)| {
            equally_many((form.fields[0].name, columns[0].len()), (field.name, column.len()))?;
            field
                .takes
                .domain()
                .map_or(Ok(()), |domain| domain.check_all(column))
                .map_err(|error| error.within(field.name))
        })
    }

    /// Refuses more successes than trials, and events in no exposure.
    pub fn check_possible(self) -> Result<()> {
        let first =
            |a: &[f64], b: &[f64], is_wrong: fn(f64, f64) -> bool| a.iter().zip(b).position(|(a, b)| is_wrong(*a, *b));
        let error = match self {
            Self::Trials { successes, trials } => first(successes, trials, |k, n| k > n).map(|index| {
                let rule = format!("at most its {} trials", show(trials[index]));
                Error::item(index, &show(successes[index]), rule).within("successes")
            }),
            Self::Counts { counts, exposure: Some(exposure) } => first(counts, exposure, |k, t| k > 0.0 && t == 0.0)
                .map(|index| Error::item(index, "0", "above 0, because events were counted in it").within("exposure")),
            _ => None,
        };
        error.map_or(Ok(()), Err)
    }
}

/// The places of `names` in sorted order: as numbers if they all are, and otherwise as text.
pub fn label_order(names: &[String]) -> Vec<usize> {
    let numbers: Option<Vec<f64>> = names.iter().map(|name| name.parse().ok()).collect();
    let by_number = |i: usize, j: usize| numbers.as_ref().map_or(Ordering::Equal, |all| all[i].total_cmp(&all[j]));
    let mut order: Vec<usize> = (0..names.len()).collect();
    order.sort_unstable_by(|&i, &j| by_number(i, j).then_with(|| names[i].cmp(&names[j])));
    order
}
