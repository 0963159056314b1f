//! Multivariate Normal-Gamma: N(w | m, (lambda·RᵀR)⁻¹) · Gamma(lambda | shape a, rate b), for the
//! coefficients w of a regression. R·(w − m) is as many standard Normal-Gamma variables with one lambda.

use std::sync::{Arc, OnceLock};

use statrs::consts::{LN_SQRT_2PI, LN_SQRT_2PIE};

use super::prelude::*;
use super::{Gamma, NormalGamma, StudentT, check_labels, default_labels, normal_gamma};
use crate::distribution::joint::shares_of;
use crate::distribution::{Arguments, Sigma, Takes, derived};
use crate::error::{Error, at_most, equally_many, quote, show};
use crate::numeric::Twofold;
use crate::numeric::sum::{length, sum};
use crate::numeric::triangle::Triangle;

/// The most coefficients of one distribution.
pub const MAX_COEFFICIENTS: usize = 256;

/// The registry entry.
pub static FAMILY: Family = Family {
    name: "multivariate_normal_gamma",
    aliases: &[],
    kind: Kind::Joint,
    description: "A regression's coefficients w and its noise's precision lambda: N(w | m, (lambda·RᵀR)⁻¹) · Gamma(lambda | shape a, rate b). Give R as root, or RᵀR as precision.",
    parameters: &[
        Parameter::new("labels", Takes::Labels, "the coefficients' names; \"0\", \"1\", … if left out").optional(),
        Parameter::numbers("m", Domain::Real, "their centres"),
        Parameter::new("root", Takes::Matrix, "the upper-triangular R, by rows").optional(),
        Parameter::new("precision", Takes::Matrix, "RᵀR or its diagonal, in place of root").substitute(),
        normal_gamma::PARAMETERS[2],
        normal_gamma::PARAMETERS[3],
    ],
    example: r#"{"family": "multivariate_normal_gamma", "labels": ["slope"], "m": [1], "root": [[4]], "a": 5, "b": 6}"#,
    build,
};

/// A distribution over named coefficients and `lambda`.
#[derive(Clone, Debug)]
pub struct MultivariateNormalGamma {
    /// The labels, and then `lambda`.
    variables: Arc<[String]>,
    m: Vec<f64>,
    root: Vec<Vec<f64>>,
    /// With m 0 and beta 1.
    standard: NormalGamma,
    ln_determinant: f64,
    /// R⁻¹ by rows.
    inverse: OnceLock<Vec<Vec<f64>>>,
}

fn build(given: &Arguments) -> Result<Distribution> {
    let m = given.vector(1);
    at_most(MAX_COEFFICIENTS, m.len(), "coefficients").map_err(|error| error.within("m"))?;
    let root = match (given.matrix(2), given.matrix(3)) {
        (Some(root), None) => root.to_vec(),
        (None, Some(precision)) => {
            equally_many(("m", m.len()), ("precision", precision.len()))?;
            root_of(precision).map_err(|error| error.within("precision"))?
        }
        (Some(_), _) => {
            return Err(Error::invalid("root and precision give the same matrix; keep one").within("precision"));
        }
        (None, _) => return Err(Error::invalid("the matrix is missing; give root or precision").within("root")),
    };
    let labels = given.labels(0).unwrap_or_else(|| default_labels(m.len()));
    Ok(MultivariateNormalGamma::new(&labels, m.to_vec(), root, given.number(4), given.number(5))?.into())
}

fn root_of(precision: &[Vec<f64>]) -> Result<Vec<Vec<f64>>> {
    let size = precision.len();
    let scale = |index: usize| precision[index][index].sqrt();
    let mut pairs = (0..size).flat_map(|row| (0..row).map(move |column| (row, column)));
    let is_lopsided = |&(i, j): &(usize, usize)| (precision[i][j] - precision[j][i]).abs() > 1e-9 * scale(i) * scale(j);
    if let Some((row, column)) = pairs.find(is_lopsided) {
        let detail =
            format!("precision must be symmetric, but its entries [{row}][{column}] and [{column}][{row}] differ");
        return Err(Error::invalid(detail));
    }
    let root = Triangle::factor(size, |row, column| precision[row][column].into());
    if let Some(row) = (0..size).find(|&row| root.at(row, row) == 0.0) {
        return Err(Error::invalid(format!(
            "precision must be positive definite, and from row {row} on it is not; for a vague prior use a small positive diagonal"
        )));
    }
    Ok(rounded(&root, size))
}

fn rounded(triangle: &Triangle, size: usize) -> Vec<Vec<f64>> {
    (0..size).map(|row| triangle.row(row)[..size].iter().map(|cell| cell.high + 0.0).collect()).collect()
}

/// Refuses what is not upper-triangular and invertible. A row's sign does not change RᵀR, and is made positive.
fn normalize(root: &mut [Vec<f64>]) -> Result<()> {
    let size = root.len();
    for (index, row) in root.iter_mut().enumerate() {
        let at = |error: Error| error.within(&index.to_string());
        equally_many(("root", size), ("row", row.len())).and(Domain::Real.check_all(row)).map_err(at)?;
        if let Some(column) = row[..index].iter().position(|cell| *cell != 0.0) {
            return Err(at(Error::item(column, &show(row[column]), "0, since root is upper-triangular")));
        } else if row[index] == 0.0 {
            return Err(at(Error::item(index, "0", "another number, since it is on the diagonal")));
        }
        let sign = row[index].signum();
        row.iter_mut().for_each(|cell| *cell = sign * *cell + 0.0);
    }
    Ok(())
}

impl MultivariateNormalGamma {
    /// Checks the parameters.
    pub fn new(labels: &[String], m: Vec<f64>, mut root: Vec<Vec<f64>>, a: f64, b: f64) -> Result<Self> {
        if m.is_empty() || !Domain::Real.contains_all(&m) {
            return Err(Error::invalid("m must hold one or more finite numbers").within("m"));
        }
        equally_many(("m", m.len()), ("labels", labels.len()))?;
        equally_many(("m", m.len()), ("root", root.len()))?;
        check_labels(labels).map_err(|error| error.within("labels"))?;
        if let Some(index) = labels.iter().position(|label| label == "lambda") {
            return Err(
                Error::item(index, &quote("lambda"), "another name; that is the noise's precision").within("labels")
            );
        }
        normalize(&mut root).map_err(|error| error.within("root"))?;
        Ok(Self {
            variables: labels.iter().cloned().chain(["lambda".to_owned()]).collect(),
            ln_determinant: sum(root.iter().enumerate().map(|(index, row)| row[index].ln())),
            standard: NormalGamma::new(0.0, 1.0, a, b)?,
            inverse: OnceLock::new(),
            m,
            root,
        })
    }

    /// The member whose [`factor`](Self::factor) is this, apart from its last row.
    pub fn from_factor(labels: &[String], factor: &Triangle, a: f64, b: f64) -> Result<Self> {
        Self::new(labels, factor.least_squares(), rounded(factor, labels.len()), a, b)
    }

    /// The rows \[R | R·m\] and one of zeros: data that says as much about the coefficients.
    pub fn factor(&self) -> Triangle {
        Triangle::augmented(&self.root, &self.m)
    }

    /// The coefficients' names.
    pub fn labels(&self) -> &[String] {
        &self.variables[..self.m.len()]
    }

    /// The coefficients' centres.
    pub fn m(&self) -> &[f64] {
        &self.m
    }

    /// R, by rows.
    pub fn root(&self) -> &[Vec<f64>] {
        &self.root
    }

    /// The marginal of lambda.
    pub fn precision(&self) -> &Gamma {
        &self.standard.precision
    }

    /// ln |R|.
    pub fn ln_determinant(&self) -> f64 {
        self.ln_determinant
    }

    /// The Student-t about `centre` whose variance at a given lambda is `spread`² / lambda.
    pub fn student_t(&self, centre: f64, spread: f64) -> Result<StudentT> {
        let scale = Wide::from(spread) / self.precision().mean().sqrt();
        StudentT::new(2.0 * self.precision().shape, centre, scale.value())
    }

    /// In twice the precision, since R may be ill-conditioned.
    fn inverse(&self) -> &[Vec<f64>] {
        self.inverse.get_or_init(|| self.factor().inverse(self.m.len()))
    }

    /// The member whose log density is the weighted mean of the parts', up to a constant.
    fn blend(parts: &[(f64, &Self)]) -> Option<Self> {
        let labels = parts.first()?.1.labels();
        let mut factor = Triangle::zero(labels.len() + 1);
        for (share, part) in parts {
            let mut own = part.factor();
            own.scale_columns(|_| share.sqrt().into());
            factor.merge(&own);
        }
        let mean = |of: fn(&Gamma) -> f64| sum(parts.iter().map(|(share, part)| share * of(part.precision())));
        let b = mean(Gamma::rate) + 0.5 * factor.at(labels.len(), labels.len()).powi(2);
        Self::from_factor(labels, &factor, mean(Gamma::shape), b).ok()
    }
}

impl Member for MultivariateNormalGamma {
    fn family(&self) -> &'static Family {
        &FAMILY
    }

    fn arguments(&self) -> Vec<Argument> {
        vec![
            Argument::Labels(self.labels().into()),
            Argument::Numbers(self.m.clone().into()),
            Argument::Matrix(self.root.clone()),
            Argument::Absent,
            Argument::Number(self.precision().shape),
            Argument::Number(self.precision().rate),
        ]
    }

    fn cost(&self, operation: Operation, count: f64) -> f64 {
        let size = self.m.len() as f64;
        let each = match operation {
            Operation::Summary => 3.0 * operation.usual_cost() + 500.0 * size + size.powi(3),
            _ => operation.usual_cost() + size * (8.0 + 2.0 * size),
        };
        each * count
    }
}

impl Joint for MultivariateNormalGamma {
    fn variables(&self) -> &[String] {
        &self.variables
    }

    fn ln_pdf(&self, point: &[f64]) -> f64 {
        let (&lambda, coefficients) = point.split_last().unwrap_or((&0.0, &[]));
        let offsets: Vec<Twofold> =
            coefficients.iter().zip(&self.m).map(|(&w, &m)| Twofold::exact_sum(w, -m)).collect();
        let standardized = |(index, row): (usize, &Vec<f64>)| {
            row[index..]
                .iter()
                .zip(&offsets[index..])
                .map(|(&cell, &offset)| offset * cell.into())
                .sum::<Twofold>()
                .high
        };
        let distance = length(&self.root.iter().enumerate().map(standardized).collect::<Vec<_>>());
        let others = (self.m.len() - 1) as f64;
        let ln_others = if others == 0.0 { 0.0 } else { others * (0.5 * lambda.ln() - LN_SQRT_2PI) };
        // `max` drops the NaN of a point outside the support.
        (self.standard.ln_pdf(&[distance, lambda]) + ln_others + self.ln_determinant).max(f64::NEG_INFINITY)
    }

    fn ln_pdf_along(&self, xs: &[f64], rest: &[f64], out: &mut [f64]) {
        if self.m.len() > 1 {
            return map_into(xs, out, |x| self.ln_pdf(&[&[x], rest].concat()));
        }
        let standardized: Vec<f64> = xs.iter().map(|x| (x - self.m[0]) * self.root[0][0]).collect();
        self.standard.ln_pdf_along(&standardized, rest, out);
        out.iter_mut().for_each(|slot| *slot += self.ln_determinant);
    }

    fn draw(&self, rng: &mut Rng, row: &mut [f64]) {
        let lambda = self.precision().draw_wide(rng);
        let root_lambda = lambda.sqrt();
        let size = self.m.len();
        row[..size].fill_with(|| random::normal(rng));
        for (index, inverse) in self.inverse().iter().enumerate() {
            let offset: f64 = inverse[index..].iter().zip(&row[index..]).map(|(cell, z)| cell * z).sum();
            row[index] = self.m[index] + (Wide::from(offset.abs()) / root_lambda).value().copysign(offset);
        }
        row[size] = lambda.value();
    }

    fn marginal(&self, variable: usize) -> Result<Distribution> {
        let Some(&centre) = self.m.get(variable) else { return Ok(self.precision().clone().into()) };
        derived("a coefficient's marginal", self.student_t(centre, length(&self.inverse()[variable])))
    }

    fn mode(&self) -> Option<Vec<f64>> {
        let Gamma { shape, rate, .. } = self.precision();
        let lambda = (shape + (0.5 * self.m.len() as f64 - 1.0)).max(0.0) / rate;
        Some(self.m.iter().copied().chain([lambda]).collect())
    }

    fn climb(&self, shares: &[(f64, &dyn Joint)], _: &[f64]) -> Vec<Vec<f64>> {
        Self::blend(&shares_of(shares)).and_then(|blend| blend.mode()).into_iter().collect()
    }

    fn entropy(&self) -> Option<f64> {
        let size = self.m.len() as f64;
        Some(self.precision().entropy_with(1.0 - 0.5 * size) - self.ln_determinant + size * LN_SQRT_2PIE)
    }

    fn location(&self) -> Option<usize> {
        (self.m.len() == 1).then_some(0)
    }

    fn plot_guide(&self, variable: usize) -> Result<Distribution> {
        let Some(&centre) = self.m.get(variable) else { return self.marginal(variable) };
        let sd = Wide::from(length(&self.inverse()[variable])) / self.precision().mean().sqrt();
        derived("a coefficient's normal at E[lambda]", super::Normal::new(centre, sd.value()))
    }

    fn sigma(&self, level: f64) -> Option<Sigma> {
        self.standard.sigma(level)
    }

    /// With under one degree of freedom, a standard quantile may overflow where a scaled one does not.
    fn standard_marginal(&self) -> Option<Result<Distribution>> {
        let df = 2.0 * self.precision().shape;
        (self.m.len() > 1 && df >= 1.0).then(|| derived("a coefficient's marginal", StudentT::new(df, 0.0, 1.0)))
    }

    fn correlation(&self) -> Option<Vec<Vec<f64>>> {
        let direction = |row: &Vec<f64>| {
            let length = length(row);
            row.iter().map(|cell| cell / length).collect()
        };
        let directions: Vec<Vec<f64>> = self.inverse().iter().map(direction).collect();
        let mut rows = vec![vec![1.0; self.m.len()]; self.m.len()];
        for (i, j) in (0..self.m.len()).flat_map(|i| (0..i).map(move |j| (i, j))) {
            let cosine: f64 = directions[i][i..].iter().zip(&directions[j][i..]).map(|(a, b)| a * b).sum();
            rows[i][j] = cosine.clamp(-1.0, 1.0) + 0.0;
            rows[j][i] = rows[i][j];
        }
        Some(rows)
    }
}
