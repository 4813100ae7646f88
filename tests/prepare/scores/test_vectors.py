"""Probabilities by pattern, or in one column."""

import csv
import json
import math

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn.metrics import roc_auc_score

import reportgen
from reportgen.errors import InputError
from reportgen.pipeline import check_columns
from reportgen.prepare import dataset
from reportgen.spec.load import load_spec
from tests.support import some

CLASSES = ["cat", "dog", "bird"]
TRUTH = ["cat", "cat", "dog", "dog", "bird", "bird"]
VECTORS = [
    [0.7, 0.2, 0.1],
    [0.3, 0.6, 0.1],
    [0.1, 0.8, 0.1],
    [0.2, 0.5, 0.3],
    [0.1, 0.3, 0.6],
    [0.5, 0.1, 0.4],
]
LOG_LOSS = -sum(map(math.log, [0.7, 0.3, 0.8, 0.5, 0.6, 0.4])) / 6


def named(vector):
    return dict(zip(CLASSES, vector, strict=True))


def ranked(vector):
    pairs = sorted(named(vector).items(), key=lambda pair: -pair[1])
    return [{"label": label, "score": score} for label, score in pairs]


def zero_shot(vector):
    return {f"{key}s": [pair[key] for pair in ranked(vector)] for key in ("label", "score")}


ORDERED = {
    "json": json.dumps,
    "numpy str": lambda v: str(np.array(v)),
    "numpy repr": lambda v: repr(np.array([v], np.float32)),
    "numpy scalars": lambda v: str(list(np.array(v, np.float32))),
    "exponents": lambda v: "[" + " ".join(f"{p:.8e}" for p in v) + " ]",
    "torch": lambda v: f"tensor({v}, device='cuda:0', grad_fn=<SoftmaxBackward0>)",
    "tuple": lambda v: str(tuple(v)),
    "sql": lambda v: "{" + ",".join(map(str, v)) + "}",
    "bare": lambda v: ";".join(map(str, v)),
    "spark": lambda v: json.dumps({"type": 1, "size": None, "indices": None, "values": v}),
    "spark sparse": lambda v: f"(3,[0,1,2],{v})",
}
NAMED = {
    "object": lambda v: json.dumps(named(v)),
    "dict": lambda v: str(named(np.array(v))),
    "ranked": lambda v: json.dumps(ranked(v)),
    "ranked repr": lambda v: str([ranked(v)]),
    "score first": lambda v: str([dict(reversed(pair.items())) for pair in ranked(v)]),
    "bigquery": lambda v: json.dumps(ranked(v)).replace('"score"', '"prob"'),
    "bigquery console": lambda v: json.dumps(
        {"probs": [{"label": label, "prob": str(p)} for label, p in named(v).items()]}, indent=1
    ).replace("\n", ""),
    "capitals": lambda v: str([{"Name": label, "Score": p} for label, p in named(v).items()]),
    "pairs": lambda v: str(list(named(v).items())),
    "json pairs": lambda v: json.dumps(list(named(v).items())),
    "zero-shot": lambda v: str({"sequence": "a [b]", **zero_shot(v)}),
}


def write(path, **columns):
    with path.open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows([columns, *zip(*columns.values(), strict=True)])
    return str(path)


def spec_of(source, probabilities="v", **keys):
    columns = {"truth": "t", "probabilities": probabilities, **keys.pop("columns", {})}
    return {
        "version": 1,
        "data": {"test": source, **keys.pop("data", {})},
        "columns": columns,
    } | keys


def audit(*arguments, given=None, **keys):
    return reportgen.audit(spec_of(*arguments, **keys), given)


def assert_right(evaluation):
    assert evaluation.metrics["accuracy"].value == pytest.approx(4 / 6)
    assert evaluation.metrics["log_loss"].value == pytest.approx(LOG_LOSS, abs=1e-12)


def wide(prefix="p_"):
    return {prefix + name: [v[index] for v in VECTORS] for index, name in enumerate(CLASSES)}


@pytest.mark.parametrize("shape", [*ORDERED, *NAMED])
def test_each_way_of_printing_gives_the_same_figures(tmp_path, shape):
    path = write(tmp_path / "d.csv", t=TRUTH, v=map((ORDERED | NAMED)[shape], VECTORS))
    result = audit(path, classes=CLASSES if shape in ORDERED else None)
    assert_right(result.overall)
    assert result.spec.columns.probabilities == "v"
    assert result.spec.data.test.columns.probabilities is None


@pytest.mark.parametrize("cell", [list, named, ranked])
@pytest.mark.parametrize("holder", ["jsonl", "parquet", "pandas", "polars", "arrow"])
def test_lists_and_structs(tmp_path, holder, cell):
    columns = {"t": TRUTH, "v": [cell(vector) for vector in VECTORS]}
    tables = {"pandas": pd.DataFrame, "polars": pl.DataFrame, "arrow": pa.table}
    if holder in tables:
        result = audit({}, classes=CLASSES, given={"test": tables[holder](columns)})
    else:
        path, frame = tmp_path / f"d.{holder}", pl.DataFrame(columns)
        (frame.write_ndjson if holder == "jsonl" else frame.write_parquet)(path)
        result = audit(str(path), classes=CLASSES)
    assert_right(result.overall)


@pytest.mark.parametrize("classes", [CLASSES, None])
@pytest.mark.parametrize("holder", ["csv", "jsonl", "parquet", "nested jsonl", "nested parquet"])
def test_sorted_vectors_are_read_by_the_labels_beside_them(tmp_path, holder, classes):
    path, outputs = tmp_path / f"d.{holder.split()[-1]}", list(map(zero_shot, VECTORS))
    frame = pl.DataFrame({"t": TRUTH, "out": outputs})
    frame = frame if "nested" in holder else frame.unnest("out")
    if holder == "csv":
        write(path, **frame.to_dict(as_series=False))
    else:
        (frame.write_ndjson if "jsonl" in holder else frame.write_parquet)(path)
    column = "out.scores" if "nested" in holder else "scores"
    assert_right(audit(str(path), column, classes=classes).overall)


@pytest.mark.parametrize("holder", ["jsonl", "parquet"])
def test_a_nested_vector_needs_no_labels_beside_it(tmp_path, holder):
    path = tmp_path / f"d.{holder}"
    frame = pl.DataFrame({"t": TRUTH, "out": [{"scores": vector} for vector in VECTORS]})
    (frame.write_ndjson if holder == "jsonl" else frame.write_parquet)(path)
    assert_right(audit(str(path), "out.scores", classes=CLASSES).overall)


@pytest.mark.parametrize("labels", [TRUTH, [zero_shot(vector)["labels"] for vector in VECTORS]])
def test_a_truth_or_a_ranking_called_labels_reorders_nothing(tmp_path, labels):
    path = write(tmp_path / "d.csv", t=TRUTH, labels=labels, scores=VECTORS)
    assert_right(audit(path, "scores", classes=CLASSES).overall)


def test_a_sorted_vector_without_its_labels_is_refused_at_its_line(tmp_path):
    table = pl.DataFrame(map(zero_shot, VECTORS)).to_dict(as_series=False)
    table["labels"][3] = ""
    with pytest.raises(InputError, match="line 5"):
        audit(write(tmp_path / "d.csv", t=TRUTH, **table), "scores", classes=CLASSES)


def two_classes(mean_logit, spread, rows):
    random = np.random.default_rng(3)
    risk = (1 / (1 + np.exp(-random.normal(mean_logit, spread, rows)))).round(4)
    return (random.random(rows) < risk).astype(int), np.column_stack([1 - risk, risk])


@pytest.mark.parametrize(("mean_logit", "rows"), [(0, 40), (-1, 2000), (-4, 2000)])
def test_sorted_vectors_alone_are_refused(tmp_path, mean_logit, rows):
    truth, vectors = two_classes(mean_logit, 2.5, rows)
    path = write(tmp_path / "d.csv", t=truth, v=(-np.sort(-vectors)).tolist())
    with pytest.raises(InputError, match=r"is sorted.*order.*'labels'"):
        audit(path, classes=[0, 1], positive_class=1)


@pytest.mark.parametrize("is_enriched", [False, True])
def test_a_rare_class_that_is_never_the_likeliest_is_no_sorting(tmp_path, is_enriched):
    truth, vectors = two_classes(-4, 1, 3000)
    kept = (truth == 1) | (np.arange(3000) < (100 if is_enriched else 3000))
    truth, vectors = truth[kept], vectors[kept]
    assert (vectors[:, 0] > vectors[:, 1]).all()
    path = write(tmp_path / "d.csv", t=truth, v=vectors.tolist())
    auc = audit(path, classes=[0, 1], positive_class=1).overall.metrics["roc_auc"].value
    assert auc == pytest.approx(roc_auc_score(truth, vectors[:, 1]))


def test_single_precision_meets_its_threshold():
    vectors = list(np.array([[0.3, 0.7], [0.4, 0.6]], np.float32))
    frame = pd.DataFrame({"t": [1, 0], "v": vectors})
    result = audit({}, classes=[0, 1], positive_class=1, threshold=0.7, given={"test": frame})
    assert result.overall.metrics["accuracy"].value == 1


def test_a_sparse_vector_leaves_out_its_zeros(tmp_path):
    path = write(tmp_path / "d.csv", t=["bird", "dog"], v=["(3,[0,2],[0.2,0.8])", "[0.2,0.5,0.3]"])
    log_loss = audit(path, classes=CLASSES).overall.metrics["log_loss"].value
    assert log_loss == pytest.approx(-math.log(0.8 * 0.5) / 2)


def test_labels_with_quotes_and_escapes(tmp_path):
    labels = ["猫", "it's: 1, {x}", 'say "hi"']
    objects = [dict(zip(labels, vector, strict=True)) for vector in VECTORS]
    texts = [*map(json.dumps, objects[:3]), *map(str, objects[3:])]
    truth = [labels[CLASSES.index(name)] for name in TRUTH]
    assert_right(audit(write(tmp_path / "d.csv", t=truth, v=texts)).overall)


def test_the_models_labels_can_be_renamed(tmp_path):
    texts = [str({f"LABEL_{n}": p for n, p in enumerate(vector)}) for vector in VECTORS]
    rename = {f"LABEL_{n}": name for n, name in enumerate(CLASSES)}
    assert_right(audit(write(tmp_path / "d.csv", t=TRUTH, v=texts), rename=rename).overall)


def test_two_probabilities_for_one_class_are_refused(tmp_path):
    path = write(tmp_path / "d.csv", t=TRUTH, **wide())
    with pytest.raises(InputError, match="second probability for the class"):
        audit(path, "p_*", rename={"bird": "dog"}, positive_class="cat")


@pytest.mark.parametrize(
    ("good", "bad", "message"),
    [
        (str, "[0.5, 0.5]", "length of 2, but classes lists 3"),
        (str, "[]", "length of 0"),
        (str, "[0.7, 0.2, 0.1", "no list of probabilities"),
        (str, "[0.7 ... 0.1]", "no list of probabilities"),
        (str, "[0.70.2 0.1]", "no list of probabilities"),
        (str, "[1.7, -0.8, 0.1]", "outside 0 to 1"),
        (str, "[0.7, 0.7, 0.1]", "sum to 1.5"),
        (str, "[nan, 0.7, 0.3]", "missing value"),
        (str, "", "missing value"),
        (NAMED["object"], '{"cat": 0.5, "dog": 0.5}', "lacks .bird."),
        (NAMED["object"], '{"cat": 0.5, "cat": 0.4, "dog": 0.1}', "each class once"),
        (NAMED["ranked"], '[{"label": "cat", "score": 0.9}]', "top_k=None"),
        (NAMED["ranked"], "[0.7, 0.2, 0.1]", "does not name its classes"),
    ],
)
def test_a_bad_row_is_refused_at_its_line(tmp_path, good, bad, message):
    path = write(tmp_path / "d.csv", t=[*TRUTH, "cat"], v=[*map(good, VECTORS), bad])
    with pytest.raises(InputError, match=f"line 8: .*{message}"):
        audit(path, classes=CLASSES)


def test_the_order_of_a_vector_is_never_guessed(tmp_path):
    with pytest.raises(InputError, match=r"line 2: .*List classes in the order"):
        audit(write(tmp_path / "d.csv", t=TRUTH, v=VECTORS))


def test_rows_that_are_left_out_may_hold_anything(tmp_path):
    path = write(
        tmp_path / "d.csv", t=[*TRUTH, "cat", "cat"], v=[*VECTORS, "", "oops"], run="aaaaaaab"
    )
    source = {"path": path, "where": {"run": "a"}, "on_missing": "drop"}
    assert_right(audit(source, classes=CLASSES).overall)


def test_patterns_leave_other_roles_and_models_their_columns(tmp_path):
    guesses = ["cat", "dog", "dog", "dog", "bird", "cat"]
    columns = {**wide(), **wide("p_new_"), "p_class": guesses, "v": map(NAMED["ranked"], VECTORS)}
    result = audit(
        write(tmp_path / "d.csv", t=TRUTH, **columns),
        "p_*",
        columns={"prediction": "p_class"},
        challengers={"new": {"probabilities": "p_new_*"}, "llm": {"probabilities": "v"}},
        data={"previous": write(tmp_path / "old.csv", t=TRUTH, p_class=guesses)},
    )
    assert_right(result.overall)
    for rival in some(result.challengers.values()):
        assert_right(rival.evaluation)


def test_each_source_may_have_its_own_shape(tmp_path):
    truth, scores = [1, 1, 0, 0], [0.9, 0.4, 0.6, 0.1]
    others = [round(1 - score, 1) for score in scores]
    test = write(tmp_path / "d.csv", t=truth, p0=others, p1=scores)
    vectors = write(tmp_path / "v.csv", t=truth, v=zip(others, scores, strict=True))
    source = {"path": vectors, "columns": {"probabilities": "v"}}
    keys = {"classes": [0, 1], "positive_class": 1, "threshold": 0.5}
    result = audit(test, "p*", data={"validation": source, "previous": source}, **keys)
    by_name = {0: "p0", 1: "p1"}
    plain = audit(test, by_name, data={"validation": test, "previous": test}, **keys)
    assert result.overall.metrics["roc_auc"].value == 0.75
    assert (result.previous, result.thresholds) == (plain.previous, plain.thresholds)


@pytest.mark.parametrize(
    ("pattern", "keys", "message"),
    [
        ("q_*", {}, "matches no column"),
        ("p_c*", {}, "matches only .p_cat."),
        ("*_*", {}, r"more than one \*"),
        ("p_*", {"classes": ["cat", "dog", "fish"]}, ".bird. is not under classes"),
        ("p_*", {"threshold": 0.5}, "no effect without a score"),
    ],
)
def test_validate_refuses_a_pattern_that_does_not_fit(tmp_path, pattern, keys, message):
    spec = spec_of(write(tmp_path / "d.csv", t=TRUTH, **wide()), pattern, **keys)
    with pytest.raises(InputError, match=message):
        check_columns(load_spec(spec), "local")


@pytest.mark.parametrize("cell", [list, lambda v: {"no": v[0], "yes": v[1]}])
def test_vectors_of_two_classes_in_a_large_table(tmp_path, monkeypatch, cell):
    monkeypatch.setattr(dataset, "_WORTH_KEEPING", 0)
    vectors = [[0.1, 0.9], [0.7, 0.3], [0.4, 0.6], [0.8, 0.2]]
    texts = [json.dumps(cell(vector)) for vector in vectors]
    path = write(tmp_path / "d.csv", t=["yes", "yes", "no", "no"], v=texts)
    result = audit(path, classes=["no", "yes"], positive_class="yes")
    # Of the four pairs of a positive and a negative case, only 0.3 and 0.6 are in the wrong order.
    assert result.overall.metrics["roc_auc"].value == pytest.approx(3 / 4)
