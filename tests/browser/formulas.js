/** Textbook densities at whole shapes, written apart from the service so that they can check it. */

const factorial = (n) => (n > 1 ? n * factorial(n - 1) : 1);

export const normal = (mean, precision) => (x) =>
  Math.sqrt(precision / (2 * Math.PI)) * Math.exp((-precision * (x - mean) ** 2) / 2);

export const gamma = (shape, rate) => (x) =>
  (rate ** shape * x ** (shape - 1) * Math.exp(-rate * x)) / factorial(shape - 1);

export const beta = (a, b) => (x) =>
  (x ** (a - 1) * (1 - x) ** (b - 1) * factorial(a + b - 1)) / (factorial(a - 1) * factorial(b - 1));

export const poisson = (rate) => (k) => (rate ** k * Math.exp(-rate)) / factorial(k);

/** With 10 degrees of freedom, where the constant is 315 / (256·√10). */
export const studentT10 = (scale) => (x) => (315 / (256 * Math.sqrt(10) * scale)) * (1 + (x / scale) ** 2 / 10) ** -5.5;

export const normalGamma = (m, weight, a, b) => (mu, lambda) => normal(m, weight * lambda)(mu) * gamma(a, b)(lambda);
