"""With no option set, no file that an audit writes tells of one person, or of the machine."""

import json
import sqlite3
from itertools import pairwise

import numpy as np
import pytest

import reportgen
from reportgen.diff.results import diff_results
from reportgen.outputs.rendering import render
from reportgen.stored.reading import read_result
from tests.analyses.groups.support import grouped
from tests.report.support import text_of
from tests.support import AS_OF, cli, counted, csv_text, some

LARGE, ONE = (80, 20, 20, 380), (0, 0, 1, 0)
LOANS = {"positive_class": 1, "costs": {"fp": 1, "fn": {"column": "loan"}}}


def all_text(result):
    return b"".join(render(result, ["html", "md", "junit"]).values()).decode()


def towns(**groups):
    table = grouped(["town"], groups)
    amounts = {"Leeds": 1234.56, "York": 777.77, "Malham": 98_765.43}
    return table | {"loan": [amounts[town] for town in table["town"]]}


def test_the_whole_less_the_slices_gives_no_hidden_amount(audit):
    rule = {"metric": "cost_per_case", "each": "town", "max": 49.4}
    result = audit(towns(Leeds=LARGE, York=LARGE, Malham=ONE), requirements=[rule], **LOANS)
    # 20 misses of 1,234.56 and 20 false alarms are 24,711.2, or 49.42 a case.
    assert [one.cost.total for one in result.slices["town"].values()] == [25_000, 16_000]
    assert result.overall.cost.total == pytest.approx(24_711.2 + 15_575.4 + 98_765.43)
    assert {part.estimate.value for part in result.requirements[0].parts} == {49.42, 31, None}
    assert "rounded to two digits" in text_of(result)
    assert "24711" not in all_text(result) and "24691" not in all_text(result)


def test_money_is_exact_where_nothing_is_hidden(audit):
    result = audit(towns(Leeds=LARGE, York=LARGE), slices=["town"], **LOANS)
    assert result.slices["town"]["Leeds"].cost.total == pytest.approx(24_711.2)


def test_a_limit_of_one_stores_everything(audit):
    table = towns(Leeds=LARGE, York=LARGE, Malham=ONE)
    result = audit(table, slices=["town"], privacy={"min_cases": 1}, **LOANS)
    assert result.slices["town"]["Malham"].cost.total == 98_765.43


def test_a_lower_limit_for_comparing_names_no_tiny_slice(audit):
    table = towns(Leeds=LARGE, Malham=(0, 0, 4, 0))
    checks = {"slice_gap": {"min_cases": 1}}
    assert "Malham" not in all_text(audit(table, slices=["town"], checks=checks, **LOANS))


def test_no_rule_names_a_tiny_fairness_group(audit, tmp_path):
    table = towns(Leeds=LARGE, York=LARGE, Malham=ONE)
    table |= {"rival": table["t"], "s": [0.6, 0.55, 0.4, 0.1] * 3}
    result = audit(
        table,
        fairness={"favourable": 0, "groups": ["town"]},
        requirements=[{"metric": "impact_ratio", "each": "town", "min": 0.8}],
        challengers={"next": {"prediction": "rival"}},
        **LOANS,
    )
    assert result.thresholds.advice.fairness["town"].hidden == 1
    assert "Malham" not in all_text(result)
    assert "1 group has fewer than 30 cases" in text_of(result)
    reportgen.write(result, tmp_path / "out", "json")
    assert read_result(tmp_path / "out/report.json").requirements[0].status == "pass"


@pytest.mark.parametrize(("keys", "fewest"), [({}, 5), ({"privacy": {"min_cases": 11}}, 11)])
@pytest.mark.parametrize("has_validation", [False, True])
def test_neighbouring_thresholds_give_no_amounts_away(audit, keys, fewest, has_validation):
    def loans(seed):
        rng = np.random.default_rng(seed)
        truth = np.arange(1000) < 130
        score = 1 / (1 + np.exp(2 - rng.normal(2.0 * truth)))
        return {"t": truth * 1, "s": score.round(5), "loan": rng.uniform(9, 99, 1000).round(2)}

    others = {"validation": loans(2)} if has_validation else None
    result = audit(loans(1), others=others, threshold=0.5, **LOANS, **keys)
    priced = [point for point in result.figures.points if point.costs]
    # The curves keep their detail, and the what-if enough to be of use.
    assert len(result.figures.points) > 150 and len(priced) > 130 / fewest / 2
    candidates = [one for _, one in result.thresholds if hasattr(one, "outcomes")]
    quoted = {0, 130, result.overall.outcomes.tp, *(one.outcomes.tp for one in candidates)}
    for low, high in pairwise(priced):
        caught = {low.outcomes[0], high.outcomes[0]}
        assert caught <= quoted or not 0 < max(caught) - min(caught) < fewest
        if has_validation and not caught <= quoted:
            assert not 0 < high.choice_outcomes[0] - low.choice_outcomes[0] < fewest


@pytest.mark.parametrize("pattern", [None, r"^(ill|well)$", r"^(.*)$"])
@pytest.mark.parametrize(
    ("answer", "cases", "keys", "is_quoted"),
    [
        ("Quillon of Elm Road is unwell", 4, {}, False),
        ("Quillon of Elm Road is unwell", 5, {}, True),
        ("quillon@example.com", 1, {}, False),
        ("患者住在榆树路", 1, {}, False),
        ("Unsure", 1, {}, True),
        ("Unsure", 10, {"privacy": {"min_cases": 11}}, False),
        ("Unsure", 11, {"privacy": {"min_cases": 11}}, True),
    ],
)
def test_an_answer_is_quoted_if_it_is_common_or_one_word(
    audit, pattern, answer, cases, keys, is_quoted
):
    answers = ["ill", "well", answer, "Another long reply"]
    table = {"t": ["ill", "well", "ill", "ill"], "p": answers, "n": [80, 300, cases, 1]}
    keys = keys | ({"answers": {"pattern": pattern}} if pattern else {})
    result = audit(
        table | {"rival": answers},
        positive_class="ill",
        challengers={"b": {"prediction": "rival"}},
        **keys,
    )
    text = all_text(result)
    assert (answer in text) == is_quoted and "Another" not in text
    assert sum(result.overall.confusion["ill"].values()) == 81 + cases
    assert sum(pair.count for pair in result.most_confused) == 1 + cases
    assert result.checks["unknown_prediction"].status == "warn"


def test_a_query_is_stored_as_a_hash_that_shows_a_change(tmp_path, monkeypatch):
    with sqlite3.connect(tmp_path / "d.sqlite") as database:
        database.execute("create table d (t, p, n, who)")
        rows = zip(*counted(40, 5, 5, 50).values(), "abcd", strict=True)
        database.executemany("insert into d values (?, ?, ?, ?)", rows)
    monkeypatch.setenv("URL", f"sqlite:///{tmp_path}/d.sqlite")
    for name in ("Quillon", "Zebedee"):
        source = {"url_env": "URL", "query": f"select * from d where who <> '{name}'"}
        columns = {"truth": "t", "prediction": "p", "count": "n"}
        spec = {"version": 1, "data": {"test": source}, "columns": columns, "positive_class": 1}
        (tmp_path / "spec.yaml").write_text(json.dumps(spec))
        result = reportgen.audit(tmp_path / "spec.yaml", as_of=AS_OF)
        assert name not in all_text(result) and name in result.spec_yaml()
        reportgen.write(result, tmp_path / name, "json")
    difference = diff_results(tmp_path / "Quillon/report.json", tmp_path / "Zebedee/report.json")
    assert "data.test.query" in difference and "where who" not in difference
    for name, code in (("Zebedee", 0), ("Quillon", 1)):
        verified = cli("verify", f"{name}/report.json", "--spec", "spec.yaml", cwd=tmp_path)
        assert verified.returncode == code


def test_no_file_holds_an_absolute_path(tmp_path):
    for name in ("north", "south"):
        (folder := tmp_path / "secret" / name).mkdir(parents=True)
        (folder / "d.csv").write_text(csv_text(counted(40, 5, 5, 50)))
    (tmp_path / "secret/note.md").write_text("Fine.")
    (tmp_path / "secret/report.json").write_text("damaged")
    spec = {
        "version": 1,
        "vars": {"folder": None},
        "data": {"test": "${folder}/*/d.csv", "previous": f"{tmp_path}/secret/north/d.csv"},
        "columns": {"truth": "t", "prediction": "p", "count": "n"},
        "positive_class": 1,
        "commentary": {"summary": f"{tmp_path}/secret/note.md"},
        "history": f"{tmp_path}/secret/*.json",
    }
    (tmp_path / "spec.yaml").write_text(json.dumps(spec))
    given = f"--var=folder={tmp_path}/secret"
    cli("run", "spec.yaml", given, "--out", "out", "--format", "html,md,junit", cwd=tmp_path)
    for file in some((tmp_path / "out").glob("report.*")):
        assert str(tmp_path) not in file.read_text("utf-8")
    sources = read_result(tmp_path / "out/report.json").provenance.sources
    assert len({source.path for source in sources if source.role == "test"}) == 2
    verify = ("verify", "out/report.json", "--spec", "spec.yaml")
    assert "--var folder=PATH" in cli(*verify, cwd=tmp_path).stderr
    assert cli(*verify, given, cwd=tmp_path).returncode == 0


def test_the_list_of_drawn_cases_loses_its_folder_too(tmp_path):
    (tmp_path / "cases.csv").write_text("id,p\n" + "".join(f"{n},{n % 2}\n" for n in range(40)))
    sheet = "id,t\n" + "".join(f"{n},{int(n % 3 == 0)}\n" for n in range(20))
    (tmp_path / "labels.csv").write_text(sheet)
    (tmp_path / "drawn.csv").write_text("id\n" + "".join(f"{n}\n" for n in range(20)))
    labels = {"path": str(tmp_path / "labels.csv"), "drawn": "${drawn}"}
    spec = {
        "version": 1,
        "vars": {"drawn": None},
        "data": {"test": {"path": str(tmp_path / "cases.csv"), "labels": labels, "sampled_by": []}},
        "columns": {"id": "id", "truth": "t", "prediction": "p"},
        "positive_class": 1,
    }
    result = reportgen.audit(spec, vars={"drawn": str(tmp_path / "drawn.csv")})
    assert result.data["test"].drawn == 20
    assert tmp_path.name not in result.model_dump_json()


def test_a_label_that_one_answer_invented_is_numbered(audit):
    table = {"t": ["a|b", "a", "b"] * 5, "p": ["a|b", "a|no idea", "b"] * 5}
    table["p"][0] = "a|Quillon of Elm Road"
    result = audit(table, others={"previous": table}, task="multilabel", label_separator="|")
    assert set(result.classes) == {"a", "b", "no idea", "(rare answer 1)"}
    assert result.overall.per_class["(rare answer 1)"].outcomes.fp == 1
    assert "Quillon" not in all_text(result)
