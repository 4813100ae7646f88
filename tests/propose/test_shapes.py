"""`init --from` on simulated outputs of common tools. scikit-learn gives the expected figures."""

import json

import numpy as np
import pandas as pd
import pytest
import yaml
from sklearn.metrics import accuracy_score, log_loss, roc_auc_score

import reportgen
from reportgen.propose.proposal import propose

ROWS = 300
RANDOM = np.random.default_rng(12)
# A calibrated model of a class that is one case in four.
P = (1 / (1 + np.exp(1.5 - RANDOM.normal(0, 1.8, ROWS)))).round(4)
Y = (RANDOM.random(ROWS) < P).astype(int)
SAID = (P >= 0.5).astype(int)
OTHER = (1 - P).round(4)
TOP = np.maximum(P, OTHER)
# The flag follows the score more closely than the truth does.
FEATURES = {
    "age": RANDOM.integers(18, 90, ROWS),
    "is_mobile": (P + RANDOM.normal(0, 0.1, ROWS) > 0.4).astype(int),
    "credit_score": (700 - 200 * P + RANDOM.normal(0, 40, ROWS)).round(),
}
NOISE = RANDOM.permutation(ROWS)

ANIMALS = np.array(["dog", "bird", "cat"])
P3 = RANDOM.dirichlet([0.5] * 3, ROWS)
Y3 = np.array([RANDOM.choice(3, p=row) for row in P3])
SAID3 = P3.argmax(axis=1)


def named(codes, labels=("No", "Yes")):
    return np.array(labels)[codes]


def ranked(labels, probabilities):
    answers = [{"label": str(t), "score": p} for t, p in zip(labels, probabilities, strict=True)]
    return sorted(answers, key=lambda answer: -answer["score"])


def spark_vectors(*columns):
    rows = np.column_stack(columns).tolist()
    return [{"type": 1, "size": None, "indices": None, "values": row} for row in rows]


def saved(folder, table, name="a.csv", **options):
    path, frame = folder / name, pd.DataFrame(table)
    if name.endswith(".jsonl"):
        path.write_text("".join(json.dumps(row) + "\n" for row in frame.to_dict("records")))
    elif name.endswith(".parquet"):
        frame.to_parquet(path)
    else:
        frame.to_csv(path, index=False, **options)
    return path


def written(source):
    proposal = propose(source, source.parent)
    (source.parent / "report.yaml").write_text(proposal.spec, "utf-8")
    return proposal, source.parent / "report.yaml"


def metrics(source):
    proposal, spec = written(source)
    assert proposal.complete, proposal.remarks
    return {name: m.value for name, m in reportgen.audit(spec).overall.metrics.items()}


def assert_two_class_figures(source):
    figures = metrics(source)
    assert figures["roc_auc"] == pytest.approx(roc_auc_score(Y, P), abs=1e-4)
    assert figures["accuracy"] == pytest.approx(accuracy_score(Y, SAID))


SPARK = {
    "features": spark_vectors(FEATURES["age"], P * 9),
    "label": Y * 1.0,
    "rawPrediction": spark_vectors(np.log(OTHER / P), np.log(P / OTHER)),
    "probability": spark_vectors(OTHER, P),
    "prediction": SAID * 1.0,
}
LABEL_N = ("LABEL_0", "LABEL_1")
PLANS = ("basic", "plus")
TWO_CLASSES = {
    "pycaret.csv": FEATURES | {"Churn": Y, "prediction_label": SAID, "prediction_score": TOP},
    "pycaret-2.csv": FEATURES
    | {"Plan": named(Y, PLANS), "Label": named(SAID, PLANS), "Score": TOP},
    "pycaret-raw.csv": FEATURES
    | {"target": Y, "prediction_label": SAID, "prediction_score_0": OTHER, "prediction_score_1": P},
    "h2o.csv": {"predict": SAID, "p0": OTHER, "p1": P, **FEATURES, "response": Y},
    "h2o-names.csv": {"predict": named(SAID), "No": OTHER, "Yes": P, "Attrition": named(Y)},
    "spark.parquet": SPARK,
    "spark.jsonl": SPARK,
    "spark.csv": SPARK | {"probability": [f"[{q},{p}]" for q, p in zip(OTHER, P, strict=True)]},
    "tidymodels.csv": {
        ".pred_class": named(SAID, ("not late", "late")),
        ".pred_late": P,
        ".pred_not late": OTHER,
        "id": named(NOISE % 2, ("Fold1", "Fold2")),
        ".row": NOISE,
        "arrival": named(Y, ("not late", "late")),
    },
    "azure.csv": FEATURES
    | {
        "income": named(Y, (">50K", "<=50K")),
        "Scored Labels": named(SAID, (">50K", "<=50K")),
        "Scored Probabilities": OTHER,
    },
    "weka.csv": {
        "inst#": NOISE,
        "actual": named(Y, ("1:good", "2:bad")),
        "predicted": named(SAID, ("1:good", "2:bad")),
        "error": np.where(Y == SAID, "", "+"),
        "prediction": TOP,
    },
    "pipeline.csv": {"gold": Y, "label": named(SAID, LABEL_N), "score": TOP},
    "pipeline-words.csv": {"gold": Y, "label": named(SAID, ("NEGATIVE", "POSITIVE")), "score": TOP},
    "pipeline-top.jsonl": {
        "label": Y,
        "output": [ranked(LABEL_N, pair)[0] for pair in zip(OTHER, P, strict=True)],
    },
    "pipeline-list.jsonl": {
        "label": Y,
        "output": [ranked(LABEL_N, pair)[:1] for pair in zip(OTHER, P, strict=True)],
    },
    "pipeline-all.jsonl": {
        "label": Y,
        "output": [ranked(LABEL_N, pair) for pair in zip(OTHER, P, strict=True)],
    },
    "other-class.csv": {"label": Y, "score": OTHER},
    "named-class.csv": {"label": named(Y, ("legit", "fraud")), "prob_legit": OTHER},
    "percent.csv": {"label": Y, "probability": (P * 100).round(2)},
    "percent-signs.csv": {"label": Y, "score": [f"{p:.2%}" for p in P]},
    "percent-confidence.csv": {"label": Y, "pred": SAID, "confidence": (TOP * 100).round(2)},
    "tensors.csv": {"label": Y, "score": [f"tensor({p})" for p in P]},
    "outlier-codes.csv": {"label": Y, "pred": named(SAID, (1, -1)), "score": P},
    "named-by-score.csv": FEATURES | {"late": Y, "late_probability": P},
    "copied-label.csv": {"label": SAID, "fraud": Y, "prediction": SAID, "score": P},
}


@pytest.mark.parametrize("name", TWO_CLASSES)
def test_two_classes(tmp_path, name):
    source = saved(tmp_path, TWO_CLASSES[name], name)
    assert f"AUC {roc_auc_score(Y, P):.2f}." in propose(source, tmp_path).remarks[0]
    assert_two_class_figures(source)


def by_animal(pattern):
    return {pattern.format(animal): own for animal, own in zip(ANIMALS, P3.T, strict=True)}


TRUE_ANIMALS, SAID_ANIMALS = ANIMALS[Y3], ANIMALS[SAID3]
RANKED = [ranked(ANIMALS, row) for row in P3.tolist()]
ZERO_SHOT = {"label": TRUE_ANIMALS} | {
    f"{key}s": [[one[key] for one in answers] for answers in RANKED] for key in ("label", "score")
}
THREE_CLASSES = {
    "azure.csv": {"kind": TRUE_ANIMALS, "Scored Labels": SAID_ANIMALS}
    | by_animal('Scored Probabilities for Class "{}"'),
    "azure-designer.csv": {"kind": TRUE_ANIMALS} | by_animal("Scored Probabilities_{}"),
    "caret.csv": {"obs": TRUE_ANIMALS, "pred": SAID_ANIMALS} | by_animal("{}"),
    "nameless.csv": {"read_as": SAID_ANIMALS, "kind": TRUE_ANIMALS} | by_animal("p_{}"),
    "numbered.csv": {"label": TRUE_ANIMALS} | {f"prob_{n}": own for n, own in enumerate(P3.T)},
    "numpy.csv": {"label": TRUE_ANIMALS, "probs": [str(row) for row in P3]},
    "spark.parquet": {
        "label": TRUE_ANIMALS,
        "probability": spark_vectors(*P3.T),
        "prediction": SAID3 * 1.0,
    },
    "pipeline.jsonl": {
        "input": [{"gold": str(animal)} for animal in TRUE_ANIMALS],
        "output": [ranked(ANIMALS, row) for row in P3.tolist()],
    },
    "bigquery.jsonl": {
        "predicted_kind": SAID_ANIMALS,
        "predicted_kind_probs": [
            [{"label": one["label"], "prob": one["score"]} for one in answers] for answers in RANKED
        ],
        "kind": TRUE_ANIMALS,
    },
    "zero-shot.jsonl": ZERO_SHOT,
    "zero-shot.parquet": ZERO_SHOT,
    "zero-shot.csv": ZERO_SHOT,
    "objects.parquet": {
        "label": TRUE_ANIMALS,
        "probs": [dict(zip(ANIMALS.tolist(), row, strict=True)) for row in P3],
    },
}


@pytest.mark.parametrize("name", THREE_CLASSES)
def test_three_classes(tmp_path, name):
    figures = metrics(saved(tmp_path, THREE_CLASSES[name], name))
    assert figures["accuracy"] == pytest.approx(accuracy_score(Y3, SAID3))
    assert figures["log_loss"] == pytest.approx(log_loss(Y3, P3), abs=1e-5)


def test_many_numbered_classes_need_no_telling_name(tmp_path):
    probabilities = np.random.default_rng(1).dirichlet([0.2] * 8, ROWS)
    truth = [np.random.default_rng(n).choice(8, p=row) for n, row in enumerate(probabilities)]
    table = {"digit": truth, "read_as": probabilities.argmax(axis=1)}
    table |= {f"p{n}": own for n, own in enumerate(probabilities.T)}
    figures = metrics(saved(tmp_path, table))
    assert figures["log_loss"] == pytest.approx(log_loss(truth, probabilities), abs=1e-5)


def test_a_badly_placed_cut_is_no_misreading(tmp_path):
    said = (P.min() < P).astype(int)
    figures = metrics(saved(tmp_path, {"label": Y, "pred": said, "score": P}))
    assert figures["accuracy"] == pytest.approx(accuracy_score(Y, said))


def test_a_confidence_among_three_classes(tmp_path):
    table = {"kind": TRUE_ANIMALS, "prediction_label": SAID_ANIMALS, "prediction_score": P3.max(1)}
    assert metrics(saved(tmp_path, table))["accuracy"] == pytest.approx(accuracy_score(Y3, SAID3))


def test_a_confidence_beside_a_cut_other_than_a_half(tmp_path):
    said = (P >= 0.3).astype(int)
    table = {"target": Y, "prediction_label": said, "prediction_score": np.where(said, P, OTHER)}
    assert metrics(saved(tmp_path, table))["roc_auc"] == pytest.approx(roc_auc_score(Y, P), 1e-4)


@pytest.mark.parametrize(
    "options", [{"sep": " "}, {"header": False}, {"sep": " ", "header": False}]
)
def test_spaces_and_no_header(tmp_path, options):
    assert_two_class_figures(saved(tmp_path, {"label": Y, "score": P}, "a.txt", **options))


def test_without_a_header_the_decision_is_what_was_cut_from_the_score(tmp_path):
    assert_two_class_figures(saved(tmp_path, {"a": SAID, "b": Y, "c": P}, header=False))


def test_a_feature_is_not_taken_for_the_decision(tmp_path):
    table = {"label": Y, "is_mobile": FEATURES["is_mobile"], "age": FEATURES["age"]}
    with pytest.raises(reportgen.InputError, match="like the model's decision"):
        propose(saved(tmp_path, table), tmp_path)


def test_columns_aligned_with_spaces(tmp_path):
    table = pd.DataFrame({"label": named(Y), "prediction": named(SAID), "score": P})
    (tmp_path / "a.txt").write_text(table.to_string(index=False))
    assert_two_class_figures(tmp_path / "a.txt")


def test_a_long_file_sorted_by_class_is_sampled_throughout(tmp_path):
    table = pd.concat([pd.DataFrame({"label": Y, "score": P})] * 60).sort_values("label")
    assert_two_class_figures(saved(tmp_path, table))


@pytest.mark.parametrize(
    ("table", "key", "reason"),
    [
        (FEATURES | {"prediction_label": SAID, "prediction_score": TOP}, "truth", "'is_mobile'"),
        (FEATURES | {"score": P}, "truth", "data.test.labels"),
        ({"previous_label": Y, "cabin_class": Y, "pred": SAID}, "truth", "has the name of"),
        ({"text": NOISE, "label": named(SAID, LABEL_N), "score": TOP}, "truth", "No column"),
        ({"actual": ["1:?"] * ROWS, "predicted": SAID}, "truth", "holds only '1:?'"),
        ({"label": SAID, "score": P}, "truth", "the model's decision"),
        ({"result": SAID_ANIMALS} | by_animal("p_{}"), "truth", "the model's decision"),
        ({"y_true": Y, "y_pred": Y}, "prediction", "accuracy 100%"),
        ({"y_true": Y, "y_pred": 1 - Y}, "prediction", "accuracy 0%"),
        ({"y_true": Y[NOISE], "fraud": Y, "y_pred": SAID}, "prediction", "MCC"),
        ({"y_true": Y, "confidence": TOP}, "prediction", "cannot be tied to a class"),
        ({"y_true": Y, "y_pred": SAID, "p0": P, "p1": OTHER}, "probabilities", "AUC 0.1"),
        ({"y_true": named(Y), "prob_yes": OTHER}, "score", "AUC 0.1"),
        ({"y_true": Y, "score": P[NOISE]}, "score", "little better than chance"),
    ],
)
def test_what_it_cannot_tell_stays_empty_and_is_refused(tmp_path, table, key, reason):
    proposal, spec = written(saved(tmp_path, table))
    assert not yaml.safe_load(proposal.spec)["columns"][key]
    (doubt,) = [text for text in proposal.remarks if f"Could not tell columns.{key}." in text]
    assert reason in doubt
    with pytest.raises(reportgen.InputError, match="columns"):
        reportgen.audit(spec)


def test_likely_columns_that_are_left_out_are_named(tmp_path):
    table = FEATURES | {"label": Y, "pred_a": Y[NOISE], "pred_b": SAID, "score": P, "weight": TOP}
    source = saved(tmp_path, table)
    remarks = " ".join(propose(source, tmp_path).remarks)
    assert "'credit_score', 'pred_a'." in remarks
    assert "columns.weight" in remarks
    assert f"AUC {roc_auc_score(Y, P):.2f}" in remarks
    assert_two_class_figures(source)


@pytest.mark.parametrize(
    ("content", "cure"),
    [
        (" inst#  actual  predicted error prediction\n 1  1:a  1:a    0.9\n", "as CSV"),
        ('"obs" "pred"\n"1" "a" "a"\n"2" "b" "a"\n"3" "b" "b"\n', "row.names = FALSE"),
    ],
)
def test_a_table_whose_rows_do_not_fit_its_header_is_refused(tmp_path, content, cure):
    (tmp_path / "a.txt").write_text(content)
    with pytest.raises(reportgen.InputError, match=cure):
        propose(tmp_path / "a.txt", tmp_path)
