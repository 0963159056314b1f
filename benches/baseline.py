"""The service as a capable Python team would write it: FastAPI, SciPy and orjson.

It skips validation, and covers only what `versus_scipy.py` times and the core accuracy cases ask.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import orjson
from fastapi import FastAPI, Request, Response
from scipy import linalg, optimize, special, stats

Json = dict[str, Any]
app = FastAPI()


def route(compute: Callable[[Json], Json]) -> Callable[[Json], Json]:
    async def handler(request: Request) -> Response:
        result = compute(orjson.loads(await request.body()))
        body = orjson.dumps(result, option=orjson.OPT_SERIALIZE_NUMPY)
        return Response(body, media_type="application/json")

    app.post(f"/{compute.__name__}")(handler)
    return compute


def family(d: Json) -> tuple[Any, tuple[float, ...]]:
    """A SciPy distribution and its arguments, left unfrozen because freezing is slow."""
    match d["family"]:
        case "normal":
            return stats.norm, (d["mean"], d["sd"])
        case "gamma":
            return stats.gamma, (d["shape"], 0, 1 / d["rate"])
        case "beta":
            return stats.beta, (d["a"], d["b"])
        case "student_t":
            return stats.t, (d["df"], d.get("loc", 0), d.get("scale", 1))
        case "binomial":
            return stats.binom, (int(d["n"]), d["p"])
        case "poisson":
            return stats.poisson, (d["rate"],)
        case "beta_binomial":
            return stats.betabinom, (int(d["n"]), d["a"], d["b"])
        case "negative_binomial":
            return stats.nbinom, (d["r"], d["p"])
    raise ValueError(d["family"])


def evaluate(d: Json, x: Any, method: str) -> Json:
    dist, args = family(d)
    if isinstance(dist, stats.rv_discrete):
        method = method.replace("pdf", "pmf")
    return {"values": getattr(dist, method)(np.asarray(x, dtype=float), *args)}


def joint_pdf(d: Json, mu: np.ndarray, lam: np.ndarray) -> Any:
    sd = 1 / np.sqrt(d["beta"] * lam)
    return stats.norm.pdf(mu, d["m"], sd) * stats.gamma.pdf(lam, d["a"], scale=1 / d["b"])


@route
def pdf(r: Json) -> Json:
    d, x = r["distribution"], r["x"]
    if d["family"] == "normal_gamma":
        return {"values": joint_pdf(d, np.asarray(x["mu"]), np.asarray(x["lambda"]))}
    return evaluate(d, x, "pdf")


@route
def logpdf(r: Json) -> Json:
    return evaluate(r["distribution"], r["x"], "logpdf")


@route
def cdf(r: Json) -> Json:
    return evaluate(r["distribution"], r["x"], "sf" if r.get("tail") == "upper" else "cdf")


@route
def quantile(r: Json) -> Json:
    return evaluate(r["distribution"], r["p"], "isf" if r.get("tail") == "upper" else "ppf")


@route
def moments(r: Json) -> Json:
    dist, args = family(r["distribution"])
    mean, variance, skewness, kurtosis = map(float, dist.stats(*args, moments="mvsk"))
    lower, median, upper = dist.ppf([0.025, 0.5, 0.975], *args)
    return {
        "mean": mean,
        "variance": variance,
        "skewness": skewness,
        "excess_kurtosis": kurtosis,
        "median": median,
        "interval": [lower, upper],
    }


@route
def sample(r: Json) -> Json:
    d, n, rng = r["distribution"], r["n"], np.random.default_rng(r["seed"])
    if d["family"] == "beta":
        return {"values": rng.beta(d["a"], d["b"], n)}
    lam = rng.gamma(d["a"], 1 / d["b"], n)
    mu = d["m"] + rng.standard_normal(n) / np.sqrt(d["beta"] * lam)
    return {"values": {"mu": mu, "lambda": lam}}


@route
def grid(r: Json) -> Json:
    axes = {name: np.linspace(**axis) for name, axis in r["axes"].items()}
    values = joint_pdf(r["distribution"], axes["mu"], axes["lambda"][:, None])
    return {"axes": axes, "values": values, "max": values.max()}


def regression(prior: Json, data: Json) -> Json:
    """One QR update, and each coefficient's interval."""
    root, rows = np.array(prior["root"], dtype=float), len(data["y"])
    new = np.column_stack([np.ones(rows), *(data["x"][label] for label in prior["labels"][1:]), data["y"]])
    factor: Any = np.linalg.qr(np.vstack([np.column_stack([root, root @ prior["m"]]), new]), mode="r")
    root = np.ascontiguousarray(factor[:-1, :-1])
    inverse = linalg.solve_triangular(root, np.eye(len(root)))
    m, a, b = inverse @ factor[:-1, -1], prior["a"] + rows / 2, prior["b"] + factor[-1, -1] ** 2 / 2
    scales = np.linalg.norm(inverse, axis=1) * np.sqrt(b / a)
    lower, upper = stats.t.interval(0.95, 2 * a, m, scales)
    return {"posterior": prior | {"m": m, "root": root, "a": a, "b": b}, "lower": lower, "upper": upper}


@route
def posterior(r: Json) -> Json:
    p, data = r["prior"], r["data"]
    if r["likelihood"] == "linear":
        return regression(p, data)
    if r["likelihood"] == "binomial":
        k, n = data["successes"], data["trials"]
        post = {"family": "beta", "a": p["a"] + k, "b": p["b"] + n - k}
        return {"posterior": post, "summary": moments({"distribution": post})}
    x = np.asarray(data)
    n, mean = len(x), x.mean()
    beta = p["beta"] + n
    b = p["b"] + (n * x.var() + p["beta"] * n * (mean - p["m"]) ** 2 / beta) / 2
    m = (p["beta"] * p["m"] + n * mean) / beta
    return {"posterior": {"m": m, "beta": beta, "a": p["a"] + n / 2, "b": b}}


@route
def compare(r: Json) -> Json:
    """Two Beta arms by 100,000 draws, as the A/B packages do it: about three digits."""
    rng = np.random.default_rng()
    shapes = [family(arm["distribution"])[1] for arm in r["arms"]]
    draws = np.array([rng.beta(a, b, 100_000) for a, b in shapes])
    best = draws.max(axis=0)
    return {
        "arms": [{"probability_best": (arm == best).mean(), "expected_loss": (best - arm).mean()} for arm in draws],
        "difference": np.quantile(draws[1] - draws[0], [0.025, 0.5, 0.975]),
        "lift": np.quantile(draws[1] / draws[0] - 1, [0.025, 0.5, 0.975]),
    }


@route
def rank(r: Json) -> Json:
    k, n = (np.asarray(r["groups"][key], dtype=float) for key in ("successes", "trials"))

    def loss(log_ab: np.ndarray) -> float:
        a, b = np.exp(log_ab)
        return float(len(k) * special.betaln(a, b) - special.betaln(a + k, b + n - k).sum())

    a, b = np.exp(optimize.minimize(loss, [0, 0], method="L-BFGS-B").x)
    mean = (a + k) / (a + b + n)
    order = np.argsort(-mean)
    lower, upper = special.betaincinv(a + k[order], b + (n - k)[order], [[0.025], [0.975]])
    items = {"index": order, "mean": mean[order], "lower": lower, "upper": upper}
    return {"prior": {"family": "beta", "a": a, "b": b}, "items": items}
