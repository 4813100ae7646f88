"""Seeded specs that combine the features, on ordinary and on degenerate simulated data."""

import random

import numpy as np
import pandas as pd

SHAPES = ("ordinary",) * 5 + ("tiny", "perfect", "useless", "one_answer", "rare", "tied", "unsure")


def table(rng, classes, shape):
    """Every column that a spec below may name."""
    rows = {"tiny": 7, "rare": 900}.get(shape, int(rng.choice([60, 400, 1500])))
    mix = (
        np.array([0.004, *[1.0] * (len(classes) - 1)])
        if shape == "rare"
        else np.arange(len(classes)) + 1.0
    )
    truth = rng.choice(len(classes), rows, p=mix / mix.sum())
    skill = {"perfect": 30, "useless": 0, "unsure": 0.1}.get(shape, 2)
    noise = 0.05 if shape == "unsure" else 1

    def probabilities():
        logits = rng.normal(0, noise, (rows, len(classes))) + skill * np.eye(len(classes))[truth]
        if shape == "one_answer":
            logits[:, -1] += 12
        odds = np.exp(logits.round() if shape == "tied" else logits)
        return odds / odds.sum(axis=1, keepdims=True)

    names, ours, theirs = np.array(classes), probabilities(), probabilities()
    ranked = names[np.argsort(-ours, axis=1, kind="stable")]
    return pd.DataFrame(
        {
            "truth": names[truth],
            "answer": ranked[:, 0],
            "second": ranked[:, 1],
            "logged": np.where(ours.max(axis=1) < 0.6, "refer", ranked[:, 0]),
            "confidence": ours.max(axis=1),
            "score": ours[:, 0],
            "other_answer": names[theirs.argmax(axis=1)],
            "other_score": theirs[:, 0],
            "other_confidence": theirs.max(axis=1),
            "amount": rng.lognormal(3, 1, rows).round(2),
            "fee": rng.uniform(0.001, 0.002, rows),
            "other_fee": np.full(rows, 0.0005),
            "weight": rng.choice([0.5, 1, 3], rows),
            "region": rng.choice(["north", "south", "east"], rows, p=[0.6, 0.39, 0.01]),
            "age": rng.integers(18, 80, rows),
            "customer": rng.integers(0, max(rows // 4, 2), rows),
            "day": pd.Timestamp("2026-09-01") + pd.to_timedelta(rng.integers(0, 80, rows), "D"),
            "id": np.arange(rows),
            **{f"p_{name}": ours[:, code] for code, name in enumerate(classes)},
        }
    )


def _two_classes(pick, spec):
    columns = spec["columns"]
    spec |= {"positive_class": "bad", "classes": ["bad", "good"]}
    way = pick("threshold", "threshold", "loss", "band", "band", "logged", "confidence")
    columns["score"] = "score"
    if way == "threshold":
        spec["threshold"] = pick(0.5, 0.1, "never")
        spec |= pick({}, {}, {"max_flag_rate": 0.3})
    elif way == "loss":
        spec["threshold"] = {"times": "amount", "at_least": pick(5, 500)}
    elif way == "band":
        spec["hand_over"] = {"between": pick([0.3, 0.7], [0, 1], [0.5, 0.5], [0.1, 1])}
    elif way == "logged":
        columns["prediction"], spec["hand_over"] = "logged", {"predictions": ["refer"]}
    else:
        del columns["score"]
        columns |= {"prediction": "answer", "confidence": "confidence"}
        spec["hand_over"] = {"below": pick(0.7, 1)}
    priced = [
        {"fp": 2, "fn": 9},
        {"fp": 5, "fn": {"column": "amount"}, "tp": -1, "currency": "EUR"},
    ]
    spec |= pick({}, *({"costs": costs} for costs in priced))
    spec |= pick({}, {}, {}, {"production_prevalence": 0.02})
    spec |= pick({}, {"scenario": pick("fraud", "screening", "credit", "quality", "moderation")})
    metrics = ["recall", "precision", "fpr", "mcc", "accuracy", "roc_auc"]
    if "score" in columns:
        bands = pick({"quantiles": 5}, {"edges": [0.1, 0.5]}, {"column": "region"})
        spec |= pick({}, {"score_bands": bands})
        metrics += ["gini", "ks", "calibration_slope", "observed_expected"]
    return metrics


def _more_classes(pick, spec, classes):
    spec["classes"], metrics = classes, ["accuracy", "macro_f1", "mcc", "confidence_ece"]
    spec["task"] = pick("multiclass", "ordinal")
    if spec["task"] == "ordinal":
        metrics += ["quadratic_kappa", "mean_distance", "within_one"]
    sure = {"confidence": "confidence"}
    answers = pick(
        {"probabilities": "p_*"},
        {"top": ["answer", "second"]} | sure,
        {"prediction": "logged"} | sure,
    )
    spec["columns"] |= answers
    if "prediction" not in answers:
        spec["top_k"] = 2
        metrics.append("top_k_accuracy")
    hand_overs = [{"below": 0.6}, {"below": 1}, {"predictions": ["refer"], "below": 0.5}]
    rule = hand_overs.pop() if "prediction" in answers else pick(None, None, *hand_overs[:2])
    spec |= {"hand_over": rule} if rule else {}
    spec |= pick({}, {"costs": {"matrix": {"bad": {"good": 20}}, "default": 4}})
    spec |= pick({}, {}, {"positive_class": "bad"})
    return metrics


def _requirement(pick, metrics):
    metric = pick(*metrics)
    is_error = metric in ("fpr", "confidence_ece", "mean_distance", "cost_per_case")
    rule = {"metric": metric, **({"max": pick(0.05, 0.4)} if is_error else {"min": pick(0.5, 0.9)})}
    rule |= pick({}, {}, {"evidence": "interval"}, {"each": "region"})
    return pick(rule, rule, rule, {"metric": "recall", "min": 0.6, "each_class": True})


def _with_sets(rng, rows):
    """The true class and, for some cases, a second label. Each model names up to two."""
    extra = np.where(rng.random(len(rows)) < 0.3, "|" + rows["second"], "")
    guessed = np.where(rng.random(len(rows)) < 0.7, extra, "")
    return rows.assign(truth=rows["truth"] + extra, answer=rows["answer"] + guessed)


def _several_labels(pick, rng, language):
    labels = ["bad", "fair", "good", "great"]
    spec = {"version": 1, "language": language, "task": "multilabel", "classes": labels}
    scored = {"probabilities": "p_*"}
    columns = {"truth": "truth"} | pick({"prediction": "answer"}, scored, scored)
    spec |= {"columns": columns, "label_separator": "|"}
    metrics = ["macro_f1", "micro_recall", "subset_accuracy"]
    if "probabilities" in columns:
        spec["threshold"] = pick(0.3, {"by_label": {"bad": 0.1}, "default": 0.5})
        metrics.append("roc_auc")
    spec |= pick(
        {}, {"costs": {"fp": 1, "fn": 4}}, {"costs": {"fp": 1, "fn": {"column": "amount"}}}
    )
    spec["requirements"] = [_requirement(pick, metrics) for _ in range(pick(0, 1, 2))]
    columns |= pick({}, {"weight": "weight"}, {"cluster": "customer"}, {"id": "customer"})
    spec |= pick({}, {"slices": ["region", {"column": "age", "edges": [40]}]})
    spec |= pick({}, {"privacy": {"min_cases": 11}}, {"review": {"show": 3, "columns": ["age"]}})
    spec |= pick({}, {"challengers": {"other": {"prediction": "other_answer"}}})
    if pick(True, False, False):
        columns["time"], spec["period"] = "day", "month"
    roles = ["test", *pick([], ["previous"])]
    roles += pick([], ["validation"]) if "probabilities" in columns else []
    spec |= pick({}, {}, {"discover": {"columns": ["region", "age"]}})
    spec["data"] = {role: {} for role in roles}
    return spec, {role: _with_sets(rng, table(rng, labels, pick(*SHAPES))) for role in roles}


def combined(seed):
    """A spec, and its tables by role. A source without a table is optional, and absent."""
    chooser, rng = random.Random(seed), np.random.default_rng(seed)

    def pick(*options):
        return chooser.choice(options)

    language = {2: "en", 6: "zh"}.get(seed % 8)
    spec, tables = _several_labels(pick, rng, language) if language else _one_label(pick, rng)
    if seed % 5 == 0:
        # As in a first edition.
        spec["data"]["previous"] = {}
        for role in list(spec["data"])[1:]:
            spec["data"][role] = {"path": "absent.csv", "optional": True}
            tables.pop(role, None)
    if pick(True, False, False):
        spec["data"]["train"], tables["train"] = {}, tables["test"].head(50)
    # By the seed, since a draw would shift those after it.
    if seed % 3 == 1 and "score" in spec["columns"]:
        spec["recalibrate"] = {"slope": 0.8, "intercept": -1.5 if seed % 2 else 0.4}
    if seed % 3 != 2 and spec.get("task") != "multilabel":
        _add_own_metrics(spec, seed)
    is_plain = "weight" not in spec["columns"] and not spec["data"]["test"]
    if seed % 2 and is_plain and spec.get("task") != "multilabel":
        _hide_labels(spec, tables, rng, ["region"] if seed % 4 == 1 else [])
    return spec, tables


def _add_own_metrics(spec, seed):
    own = {"blend": {"formula": "(accuracy + macro_f1) / 2", "shown_as": "percent"}}
    if "positive_class" in spec:
        own["workload"] = {"formula": "(tp + fp) / tp", "title": "Alerts a catch"}
        own["profit"] = {"formula": "9 * tp - 2 * fp"}
    if "score" in spec["columns"] and not spec["data"]["test"]:
        at = ({"fpr": 0.1}, {"top": 20}, {"precision": 0.7}, {"flag_rate": 0.2})[seed // 2 % 4]
        own["strict"] = {"metric": "recall", "at": at}
    name = list(own)[seed // 3 % len(own)]
    bound = {"workload": {"max": 1.5}, "profit": {"min": 100}}.get(name, {"min": 0.7})
    if "challengers" in spec and seed % 2:
        gate = {"metric": "blend", "against": "logged", "min": -0.02, "evidence": "interval"}
        spec["requirements"].append(gate)
    more = ({}, {"each": "region"}, {"evidence": "interval"}, {})[seed % 4]
    spec["own_metrics"] = own
    spec["requirements"].append({"metric": name, **bound, **more})
    if seed % 3 and spec["data"]["test"].get("outcomes") != "passed_only":
        spec["metrics"] = [*reversed(own), "accuracy"]


def _hide_labels(spec, tables, rng, by):
    for role in sorted(tables.keys() & {"test", "validation", "previous"}):
        rows = tables[role]
        is_kept = (rng.random(len(rows)) < 0.4) | ~rows.duplicated("region")
        is_kept |= ~rows.duplicated("truth")
        tables[role] = rows.assign(truth=rows["truth"].where(is_kept))
        spec["data"][role] = {"sampled_by": by}


def _one_label(pick, rng):
    classes = pick(["bad", "good"], ["bad", "good"], ["bad", "fair", "good", "great"])
    spec = {"version": 1, "language": pick("en", "zh"), "columns": {"truth": "truth"}}
    is_binary = len(classes) == 2 and pick(True, True, True, False)
    metrics = _two_classes(pick, spec) if is_binary else _more_classes(pick, spec, classes)
    columns = spec["columns"]
    if "hand_over" in spec:
        priced = {"cost": 1, "accuracy": 0.9} if "costs" in spec else {}
        spec["hand_over"] |= pick({}, {"max_rate": 0.2}) | priced
        metrics.append("automation_rate")
    if "costs" in spec:
        metrics.append("cost_per_case")
    spec["requirements"] = [_requirement(pick, metrics) for _ in range(pick(0, 1, 1, 2))]
    columns |= pick({}, {}, {"weight": "weight"}, {"cluster": "customer"})
    spec |= pick({}, {"slices": ["region", {"column": "age", "edges": [40]}]})
    spec |= pick({}, {}, {}, {"fairness": {"favourable": "good", "groups": ["region"]}})
    spec |= pick({}, {}, {}, {"discover": {"columns": ["region", "age"]}})
    spec |= pick(
        {}, {}, {}, {"privacy": {"min_cases": 11}}, {"review": {"show": 3, "columns": ["age"]}}
    )
    if pick(True, False, False):
        columns["time"], spec["period"] = "day", "month"
    if pick(True, False):
        columns["price"] = "fee"
        rival = {"prediction": "other_answer", "price": "other_fee"}
        scored = (
            {"score": "other_score", "threshold": 0.4}
            if is_binary
            else rival | {"confidence": "other_confidence"}
        )
        spec["challengers"] = {"logged": rival, "scored": scored}
    roles = ["test", *pick([], ["previous"])]
    if is_binary or "hand_over" in spec:
        roles += pick([], ["validation"])
    if "score" in columns:
        roles += pick([], [], ["reference"])
    spec["data"] = {role: {} for role in roles}
    needs_flagged = {"fairness", "discover", "hand_over", "production_prevalence"} & spec.keys()
    if "score" in columns and not needs_flagged:
        spec["data"]["test"] = pick({}, {}, {"outcomes": "passed_only"})
    return spec, {role: table(rng, classes, pick(*SHAPES)) for role in roles}
