"""Judging a classifier: precision, recall, F1 and the area under the ROC curve."""

import math
from collections.abc import Iterator

from course_lib import worked
from course_lib.practice.dice import Dice
from course_lib.practice.draft import Draft, Round, require
from course_lib.practice.writing import only, table, table_of
from course_lib.solution import Block
from course_lib.solution.notation import listed

DETECTORS = [  # the classifier, what it sorts, the positive class and the negative
    ("A mail filter", "messages", "spam", "wanted"),
    ("A camera on a production line", "tiles", "cracked", "sound"),
    ("A bank's model", "card payments", "fraud", "genuine"),
    ("A plant app", "leaves", "diseased", "healthy"),
]


def _matrix(dice: Dice) -> tuple[int, int, int, int, list[Block | str]]:
    who, things, yes, no = dice.pick(DETECTORS)
    tp, fp, fn, tn = dice.whole(12, 60), *dice.sample(range(3, 35), 2), dice.whole(40, 140)
    opening = f'{who} was tested on {tp + fp + fn + tn} {things}. The positive class is "{yes}".'
    rows = [[f"actually {no}", tn, fp], [f"actually {yes}", fn, tp]]
    return tp, fp, fn, tn, [opening, table(["", f"predicted {no}", f"predicted {yes}"], rows)]


def precision_recall(dice: Dice) -> Draft:
    tp, fp, fn, tn, matrix = _matrix(dice)
    asked, other = dice.sample(["precision", "recall"], 2)
    among = {"precision": "predicted positive", "recall": "actually positive"}
    solution = worked.confusion(tp=tp, fp=fp, fn=fn, tn=tn)
    metrics = solution.answer.metrics
    mixed_up = f"That is the {other}. For {asked}, divide by the number {among[asked]}."
    return Draft(
        "Precision and recall",
        [*matrix, f"What is the {asked}?"],
        label=asked,
        answer=metrics[asked],
        slips={
            mixed_up: metrics[other],
            "That is the accuracy, which also counts the true negatives.": metrics["accuracy"],
            f"That is the {asked} of the negative class.": solution.answer.by_class["negative"][
                asked
            ],
        },
        hints=[
            f"The {asked} looks only at the cases that are {among[asked]}.",
            "Of those cases, what share did the classifier get right?",
            f"Here TP = {tp}, FP = {fp} and FN = {fn}. You need TP and one of the others.",
        ],
        steps=[only(solution.step("The metrics"), asked)],
    )


def f1_score(dice: Dice) -> Draft:
    tp, fp, fn, tn, matrix = _matrix(dice)
    solution = worked.confusion(tp=tp, fp=fp, fn=fn, tn=tn)
    metrics = solution.answer.metrics
    precision, recall = metrics["precision"], metrics["recall"]

    def routes(r: Round) -> Iterator[float]:
        a, b = r(precision), r(recall)
        yield r(2 * a * b) / (a + b)
        yield 2 * r(r(a * b) / (a + b))
        yield 1 / r((r(1 / a) + r(1 / b)) / 2)

    mean = (precision + recall) / 2
    return Draft(
        "The F1 score",
        [*matrix, "What is the F1 score?"],
        label="F1",
        answer=metrics["f1"],
        slips={
            "That is the plain mean of precision and recall. F1 is the harmonic mean.": mean,
            "You left out the factor of 2 in 2PR/(P + R).": metrics["f1"] / 2,
            "That is the accuracy. F1 ignores the true negatives.": metrics["accuracy"],
        },
        hints=[
            "F1 is the harmonic mean of precision P and recall R: 2PR/(P + R).",
            f"Here TP = {tp}, FP = {fp} and FN = {fn}.",
            f"So P = {tp}/{tp + fp} and R = {tp}/{tp + fn}.",
        ],
        steps=[only(solution.step("The metrics"), "precision", "recall", "F1")],
        slack=2,
        rounded=routes,
        also_wrong=[math.sqrt(precision * recall), tn / (tn + fp), tn / (tn + fn)],
    )


def auc(dice: Dice) -> Draft:
    who, things, yes, no = dice.pick(DETECTORS)
    positives, negatives = dice.sample(range(3, 8), 2)
    n, pairs = positives + negatives, positives * negatives
    scores = [s / 100 for s in sorted(dice.sample(range(3, 98, 2), n), reverse=True)]
    actual = dice.sample([yes] * positives + [no] * negatives, n)
    beaten = [actual[i:].count(no) for i in range(n) if actual[i] == yes]
    require(sum(beaten) > pairs / 2)
    hits = sum((s > 0.5) == (a == yes) for s, a in zip(scores, actual, strict=True))
    solution = worked.roc(actual, scores, positive=yes)
    area = solution.answer.auc
    ranks = [i + 1 for i in range(n) if actual[i] == yes]
    above = [actual[:i].count(yes) for i in range(n) if actual[i] == no]
    flagged = [a for s, a in zip(scores, actual, strict=True) if s > 0.5]

    def routes(r: Round) -> Iterator[float]:
        # Strips under the curve: upright, one for each negative, or flat, one for each positive.
        for counts, out_of in ((above, positives), (beaten, negatives)):
            lengths, width = [r(k / out_of) for k in counts], r(1 / len(counts))
            edges = [r(i / len(counts)) for i in range(len(counts) + 1)]
            yield sum(r(width * each) for each in lengths)
            yield 1 - sum(r(width * (1 - each)) for each in lengths)
            yield sum(r((edges[i + 1] - edges[i]) * each) for i, each in enumerate(lengths))

    return Draft(
        "The area under the ROC curve",
        [
            f'{who} scored {n} {things}. A high score points to "{yes}", the positive class.',
            table_of({"score": scores, "actual": actual}),
            "What is the area under the ROC curve?",
        ],
        label="AUC",
        answer=area,
        slips={
            "That is the area above the curve: you swapped the classes or the axes.": 1 - area,
            "That is the accuracy at one threshold. The AUC takes in all thresholds.": hits / n,
            "That is a count of pairs. Divide by the number of all pairs.": area * pairs,
        },
        hints=[
            "The AUC is the share of (positive, negative) pairs where the positive scores higher.",
            f"There are {positives} × {negatives} pairs. Count the negatives below each positive.",
            f"From the top, the positives have {listed(beaten)} negatives below them.",
        ],
        steps=solution.steps[1:-1],
        slack=2,
        rounded=routes,
        also_wrong=[
            sum(scores[rank - 1] for rank in ranks) / positives,
            (1 + flagged.count(yes) / positives - flagged.count(no) / negatives) / 2,  # one corner
            sum(k / rank for k, rank in enumerate(ranks, 1)) / positives,  # the average precision
        ],
    )
