"""Scores change points against those that people marked: `python marked_series.py FILE`.

Each line of the file is {"name", "values", "marks"}, with one list of marks a person. The measures are those of
van den Burg and Williams (2020), whose Turing change point data set has such series.
"""

import json
import sys
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import numpy as np
import ruptures
from harness import serving

MARGIN = 5


def covering(marks: list[int], found: list[int], steps: int) -> float:
    """The mean, over the steps, of the best Jaccard index between the step's marked segment and a found one."""
    ours = [set(range(*bounds)) for bounds in pairwise([0, *found, steps])]
    theirs = [set(range(*bounds)) for bounds in pairwise([0, *sorted(marks), steps])]
    return sum(len(marked) * max(len(marked & own) / len(marked | own) for own in ours) for marked in theirs) / steps


def matches(marks: set[int], found: set[int]) -> int:
    """How many marks have a found change of their own within the margin."""
    unused = set(found)
    for mark in sorted(marks):
        near = sorted((abs(step - mark), step) for step in unused if abs(step - mark) <= MARGIN)
        unused -= {step for _, step in near[:1]}
    return len(found) - len(unused)


def f1_score(everyone: list[list[int]], changes: list[int]) -> float:
    """The first step counts as a change, so that finding none still has a precision."""
    found = {0, *changes}
    marks = [{0, *own} for own in everyone]
    precision = matches(set().union(*marks), found) / len(found)
    recall = float(np.mean([matches(own, found) / len(own) for own in marks]))
    return 2 * precision * recall / (precision + recall)


def binary_segmentation(values: list[float]) -> list[int]:
    """Of the standardized series, by squared error, with a penalty of 3 ln n."""
    standardized = (np.array(values) - np.mean(values)) / np.std(values)
    return list(ruptures.Binseg(jump=1).fit_predict(standardized, pen=3 * np.log(len(values)))[:-1])


def main(path: str) -> None:
    series = [json.loads(line) for line in Path(path).read_text().splitlines()]
    with serving() as server:
        methods: dict[str, Callable[[list[float]], list[int]]] = {
            "bayesd": lambda values: server.ask("/changepoints", {"data": values})["changepoints"],
            "ruptures' binary segmentation": binary_segmentation,
            "no change": lambda _: [],
        }
        print("| method | cover | F1 |\n|---|--:|--:|")
        for name, method in methods.items():
            results = [(one["marks"], method(one["values"]), len(one["values"])) for one in series]
            cover = np.mean([np.mean([covering(own, found, n) for own in marks]) for marks, found, n in results])
            f1 = np.mean([f1_score(marks, found) for marks, found, _ in results])
            print(f"| {name} | {cover:.3f} | {f1:.3f} |")


if __name__ == "__main__":
    main(sys.argv[1])
