"""`discover`: what it finds, what it must not, and which columns it leaves alone."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

import reportgen
from reportgen.changes.keys import changes_between
from reportgen.errors import InputError
from reportgen.result import Result
from reportgen.spec.load import load_spec
from tests.report.support import rendered, text_of
from tests.support import AS_OF, cli, counted

SEARCH = {"positive_class": 1, "discover": {}}
PLANTED = {"region": "south", "age": "62.."}


def people(rows=6_000, seed=0):
    rng = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            "region": rng.choice(["north", "south", "east"], rows),
            "age": rng.integers(20, 80, rows),
            "children": rng.integers(0, 4, rows),
            "t": (rng.random(rows) < 0.3).astype(int),
        }
    )


def answered(table, error_rate):
    wrong = np.random.default_rng(99).random(len(table)) < error_rate
    return table.assign(p=table["t"] ^ wrong.astype(int))


def is_planted(table):
    return (table["region"] == "south") & (table["age"] >= 62)


def planted():
    table = people()
    return answered(table, np.where(is_planted(table), 0.6, 0.05))


def columns(table):
    return table.astype(object).where(table.notna(), None).to_dict("list")


def stacked(**groups):
    """Each group is its tp, fp, fn and tn."""
    parts = [pd.DataFrame(counted(*four)).assign(g=name) for name, four in groups.items()]
    return columns(pd.concat(parts))


def rules(result):
    return [group.rule for group in result.discovered]


def test_a_planted_pair_is_found_once_and_leads_page_one(audit):
    table = planted()
    result = audit(columns(table), **SEARCH)
    (group,) = result.discovered
    inside, wrong = is_planted(table), table["t"] != table["p"]
    assert (group.rule, group.banded, group.cases) == (PLANTED, ["age"], inside.sum())
    wilson = binomtest(wrong[inside].sum(), inside.sum()).proportion_ci(method="wilson")
    assert (group.rate.low, group.rate.high) == pytest.approx(tuple(wilson))
    usual = wrong[~inside].groupby(table["t"]).mean()
    expected = table["t"][inside].map(usual)
    assert group.rest.value == pytest.approx(expected.mean())
    assert group.excess_mistakes.value == pytest.approx(wrong[inside].sum() - expected.sum())
    assert group.excess_mistakes.low < 0.55 * inside.sum() < group.excess_mistakes.high
    assert 0.4 < group.held_out.cases / group.cases < 0.6
    assert (result.conclusion.kind, result.conclusion.because) == ("needs_attention", "weak_group")

    stored = Result.model_validate_json(result.model_dump_json())
    assert "where “region” is “south” and “age” is 62 or more, it is wrong on" in text_of(stored)
    assert "62 or more" in rendered(stored, "md").decode()
    stored.spec = stored.spec.model_copy(update={"language": "zh"})
    assert "不低于 62" in text_of(stored)


def test_row_order_threads_and_counts_change_nothing(audit, monkeypatch):
    table = planted()
    expected = audit(columns(table), **SEARCH).discovered
    monkeypatch.setenv("REPORTGEN_THREADS", "1")
    merged = table.value_counts().rename("n").reset_index()
    assert len(merged) < len(table) / 2
    assert audit(columns(merged), **SEARCH).discovered == expected


def test_a_few_counted_rows_are_split_and_priced(audit):
    table = stacked(a=(900, 100, 100, 900), b=(900, 100, 100, 900), c=(100, 20, 100, 180))
    (group,) = audit(table, **SEARCH, costs={"fp": 1, "fn": 50}).discovered
    assert (group.rule, group.failing, group.cases) == ({"g": "c"}, "fnr", 400)
    assert (group.rate.value, group.rest.value) == pytest.approx((0.5, 0.1))
    # 100 misses where 20 were to be expected.
    assert (group.excess_mistakes.value, group.excess_cost.value) == pytest.approx((80, 4_000))


def test_money_ranks_the_groups_where_there_are_costs(audit):
    table = stacked(a=(9000, 1000, 1000, 9000), b=(200, 40, 200, 360), c=(360, 800, 40, 800))
    assert rules(audit(table, **SEARCH)) == [{"g": "c"}, {"g": "b"}]
    table["amount"] = [500] * 8 + [10] * 4
    priced = audit(table, **SEARCH, costs={"fp": 1, "fn": {"column": "amount"}})
    assert rules(priced) == [{"g": "b"}, {"g": "c"}]
    assert priced.facts.search.columns == ["g"]


def test_weights_count_in_the_rates_and_not_in_the_certainty(audit):
    table = stacked(a=(900, 100, 100, 900), b=(60, 40, 40, 60)) | {"w": [1, 3, 3, 1] * 2}
    (group,) = audit(table, **SEARCH).discovered
    assert (group.cases, group.rate.value, group.rest.value) == pytest.approx((200, 2 / 3, 1 / 4))
    slight = stacked(a=(90, 10, 10, 90), b=(40, 8, 8, 40)) | {"w": [1000] * 8}
    assert audit(slight, **SEARCH).discovered == []


def test_a_group_is_not_blamed_for_holding_the_hard_class(audit):
    # Both miss 40% and wrongly flag 2%, so b is wrong on 32% and a on 5.8%.
    result = audit(stacked(a=(600, 180, 400, 8820), b=(4800, 40, 3200, 1960)), **SEARCH)
    assert (result.discovered, result.checks["weak_group"].status) == ([], "pass")
    assert "It found none that held up" in text_of(result)


def test_three_classes_with_a_cost_matrix(audit):
    lines = []
    for group, wrong in (("a", 100), ("b", 100), ("c", 400)):
        for truth, other in ("xy", "yz", "zx"):
            lines += [(group, truth, truth, 1000 - wrong), (group, truth, other, wrong)]
    table = columns(pd.DataFrame(lines, columns=list("gtpn")))
    costs = {"matrix": {"x": {"y": 10}}, "default": 1}
    (found,) = audit(table, discover={}, costs=costs).discovered
    assert found.rule == {"g": "c"}
    assert (found.excess_mistakes.value, found.excess_cost.value) == pytest.approx((900, 3_600))


def test_one_bad_cluster_is_no_finding_but_many_are(audit):
    def patients(bad):
        rng = np.random.default_rng(1)
        patient = np.repeat(np.arange(200), 50)
        table = pd.DataFrame({"patient": patient, "t": rng.integers(0, 2, len(patient))})
        table["site"] = np.where(patient < bad, "x", np.where(patient % 2, "y", "z"))
        return columns(answered(table, np.where(patient < bad, 0.6, 0.1)))

    clustered = SEARCH | {"columns": {"cluster": "patient"}}
    assert rules(audit(patients(1), positive_class=1, discover={"columns": ["site"]}))
    assert rules(audit(patients(1), **clustered)) == []
    (group,) = audit(patients(40), **clustered).discovered
    assert group.rule == {"site": "x"}
    assert group.held_out.cases % 50 == 0
    assert group.rate.method == "wilson_by_cluster"


def test_blanks_are_a_group_and_few_numbers_are_values(audit):
    table = people()
    table.loc[::12, "age"] = None
    weak = table["age"].isna() | ((table["children"] == 2) & (table["region"] == "east"))
    table = columns(answered(table, np.where(weak, 0.5, 0.05)))
    found = rules(audit(table, **SEARCH))
    assert sorted(found, key=len) == [{"age": "(blank)"}, {"region": "east", "children": "2"}]
    singles = rules(audit(table, positive_class=1, discover={"depth": 1}))
    assert {len(rule) for rule in singles} == {1}


@pytest.mark.parametrize(
    ("scale", "start", "band"), [(5_000, 0, "2000..3000"), (0.5, 40.5, "40.7..40.8")]
)
def test_edges_are_round(audit, scale, start, band):
    table, share = people(), np.random.default_rng(5).random(6_000)
    table["x"] = start + scale * share
    table = answered(table, np.where((share >= 0.4) & (share < 0.6), 0.5, 0.05))
    assert rules(audit(columns(table), **SEARCH)) == [{"x": band}]


def test_small_groups_are_never_named(audit):
    table = stacked(a=(900, 10, 10, 900), b=(800, 10, 10, 800), c=(10, 30, 30, 10))
    assert rules(audit(table, **SEARCH)) == [{"g": "c"}]
    assert rules(audit(table, **SEARCH, checks={"slice_gap": {"min_cases": 81}})) == []
    assert rules(audit(table, **SEARCH, privacy={"min_cases": 81})) == []
    # Under privacy, c is what hides d.
    table = stacked(a=(900, 10, 10, 900), c=(10, 30, 30, 10), d=(0, 0, 1, 0))
    assert rules(audit(table, **SEARCH, privacy={"min_cases": 11})) == []


def test_a_group_that_a_slice_already_names_is_said_once(audit):
    table = stacked(a=(900, 100, 100, 900), b=(100, 20, 100, 180))
    result = audit(table, **SEARCH, slices=["g"])
    assert rules(result) == [{"g": "b"}]
    assert "weak_group" not in [action.id for action in result.conclusion.actions]


@pytest.mark.parametrize(
    ("until", "said_by"), [("2026-11-30", "slice_gap"), ("2026-12-01", "weak_group")]
)
def test_a_group_is_said_once_before_and_after_the_slices_waiver_ends(audit, until, said_by):
    table = stacked(a=(900, 100, 100, 900), b=(100, 20, 100, 180))
    checks = {"slice_gap": {"waive": {"reason": "Known", "until": until}}}
    result = audit(table, **SEARCH, slices=["g"], checks=checks, as_of="2026-12-01")
    actions = {action.id for action in result.conclusion.actions}
    assert actions & {"slice_gap", "weak_group"} == {said_by}


def odd_table():
    table, rng = people(3_000), np.random.default_rng(2)
    rows = np.arange(len(table))
    score = np.clip(0.35 + 0.3 * table["t"] + rng.normal(0, 0.15, len(table)), 0.01, 0.99)
    wrong = (score >= 0.5) != table["t"]
    odd = {
        "row": (rows + 1, "id"),
        "customer_id": (rng.integers(0, 500, len(rows)), "id"),
        "reference": ([f"R{row}" for row in rows], "id"),
        "note": ([f"the note on case {row}" for row in rows], "free_text"),
        "seen": (pd.Timestamp("2026-01-01") + pd.to_timedelta(rows, "h"), "dates"),
        "tags": ([[int(row) % 3, 1] for row in rows], "nested"),
        "details": ([{"a": int(row)} for row in rows], "nested"),
        "size": ([f"{row} kg" if row % 2 else str(row % 50) for row in rows], "mixed"),
        "model": ("v2", "one_value"),
        "nothing": (None, "one_value"),
        "outcome": (table["t"].map({0: "good", 1: "bad"}), "truth"),
        "refund": (table["t"] * rng.uniform(1, 900, len(rows)), "truth"),
        "action": (np.where(score >= 0.5, "block", "allow"), "prediction"),
        "logit": (np.log(score / (1 - score)), "score"),
        "decile": ((score * 7).astype(int), "score"),
        "margin": ((score - 0.5).abs(), "score"),
        "correct": (~wrong, "mistakes"),
    }
    table = table.assign(s=score, **{name: values for name, (values, _) in odd.items()})
    return table, {name: reason for name, (_, reason) in odd.items()}


ODD_KEYS = SEARCH | {"columns": {"truth": "t", "score": "s"}, "threshold": 0.5}


@pytest.mark.parametrize("rows", [60, 100, 130])
def test_noise_in_few_cases_is_not_said_to_give_anything_away(audit, rows):
    rng = np.random.default_rng(rows)
    table = people(rows)[["t", "age"]].assign(noise=rng.normal(size=rows), s=rng.random(rows))
    assert audit(columns(table), **ODD_KEYS).facts.search.skipped == {}


def test_a_handful_of_cases_names_no_kind_of_column(audit):
    table = {"t": [0, 1, 1], "p": [0, 1, 0], "region": ["north", "south", "east"]}
    result = audit(table, **SEARCH)
    assert "There are too few cases to search" in text_of(result)
    assert "(ids)" not in text_of(result)


@pytest.mark.parametrize("kind", ["memory", "parquet", "csv", "jsonl"])
def test_odd_columns_are_skipped_with_their_reason(tmp_path, kind):
    table, reasons = odd_table()
    path, spec = tmp_path / f"odd.{kind}", {"version": 1, **ODD_KEYS}
    if kind == "memory":
        result = reportgen.audit(spec, {"test": table}, as_of=AS_OF)
    else:
        if kind == "jsonl":
            table.to_json(path, orient="records", lines=True, date_format="iso")
        else:
            getattr(table, f"to_{kind}")(path, index=False)
        result = reportgen.audit(spec | {"data": {"test": str(path)}}, as_of=AS_OF)
    assert result.facts.search.skipped == reasons
    assert result.facts.search.columns == ["region", "age", "children"]
    assert result.discovered == []
    assert "“note” (free text)" in text_of(result)


def test_repeated_and_lacking_columns_stop_nothing(tmp_path):
    (tmp_path / "a.csv").write_text(",t,p,x,x,y\n0,1,1,a,b,c\n1,0,1,b,a,d\n")
    (tmp_path / "b.csv").write_text(",t,p,x,x\n0,1,0,a,b\n1,0,0,b,a\n")
    keys = {"data": {"test": str(tmp_path / "*.csv")}, "columns": {"truth": "t", "prediction": "p"}}
    result = reportgen.audit({"version": 1, **SEARCH, **keys})
    assert result.facts.search.skipped == {"x": "ambiguous", "y": "not_in_every_file"}
    assert result.checks["weak_group"].finding == "nothing_to_search"


def test_an_unknown_column_is_refused(tmp_path):
    (tmp_path / "d.csv").write_text("t,p,region\n1,1,a\n0,0,b\n")
    (tmp_path / "spec.yaml").write_text(
        "version: 1\ndata: {test: d.csv}\ncolumns: {truth: t, prediction: p}\n"
        "positive_class: 1\ndiscover: {columns: [regoin]}\n"
    )
    done = cli("validate", "spec.yaml", cwd=tmp_path)
    assert done.returncode == 2
    assert "discover.columns" in done.stderr and "region" in done.stderr


def test_too_many_columns_are_refused(audit):
    wide = counted(9, 1, 1, 9) | {f"c{index}": [1, 2, 3, 4] for index in range(51)}
    with pytest.raises(InputError, match="51 columns, and the limit is 50"):
        audit(wide, **SEARCH)


@pytest.mark.parametrize(
    "narrower", [None, {"depth": 1}, {"columns": ["a"]}], ids=["off", "depth", "columns"]
)
def test_diff_calls_a_narrower_search_looser(narrower):
    wide, narrow = (
        load_spec({"version": 1, "discover": keys}, to_run=False) for keys in ({}, narrower)
    )
    assert [change.kind for change in changes_between(wide, narrow)] == ["loosened"]
    assert [change.kind for change in changes_between(narrow, wide)] == ["tightened"]


def test_a_group_that_trades_one_mistake_for_the_other_is_listed_but_no_finding(audit):
    # In b, 20% of the negatives are flagged and 10% of the positives missed; in a, 1% and 35%.
    result = audit(stacked(a=(325, 90, 175, 8910), b=(2700, 600, 300, 2400)), **SEARCH)
    group = next(one for one in result.facts.search.trade_offs if one.rule == {"g": "b"})
    assert group.failing == "fpr"
    assert (group.rate.value, group.rest.value) == pytest.approx((0.2, 0.01))
    assert group.excess_mistakes.value == pytest.approx(3000 * 0.19 - 3000 * 0.25)
    assert (result.discovered, result.checks["weak_group"].status) == ([], "pass")
    text = text_of(result)
    assert "no more in all than the rest would at the same mix of true classes" in text
    # 900 of 6,000 and 265 of 9,500.
    assert "errs on 15% of cases, against 2.8% elsewhere, because “1” is commoner there" in text


@pytest.mark.parametrize("seed", [22, 27])
def test_a_few_sampled_misses_that_happen_to_share_a_value_are_no_weak_group(audit, seed):
    # Every group misses a fifth, and one miss in 30 is kept. These seeds bunch those by chance.
    rng, rows = np.random.default_rng(seed), 4_000
    truth = rng.random(rows) < 0.4
    missed = truth & (rng.random(rows) < 0.2)
    kept = ~missed | (rng.random(rows) < 1 / 30)
    table = pd.DataFrame({"t": truth * 1, "p": (truth & ~missed) * 1, "w": np.where(missed, 30, 1)})
    table = table.assign(g=rng.choice(["a", "b"], rows), h=rng.choice(["a", "b", "c"], rows))
    table = table.assign(id=range(rows))[kept]
    assert rules(audit(columns(table), columns={"id": "id"}, **SEARCH)) == []


OF_SETS = {"task": "multilabel", "label_separator": "|", "discover": {}}


def tagged(error_rate=0.03, labels=8, in_the_east=0.25):
    """Each true label is missed with a chance of 3%, or of `error_rate` in the planted group."""
    table, rng = people(), np.random.default_rng(1)
    names = np.array([f"tag{code}" for code in range(labels)])
    share = np.where(table["region"] == "east", in_the_east, 2 / labels)
    true = rng.random((len(table), labels)) < share[:, None]
    given = true & (rng.random(true.shape) > np.where(is_planted(table), error_rate, 0.03)[:, None])
    return table.assign(
        t=["|".join(names[row]) for row in true], p=["|".join(names[row]) for row in given]
    )


def size_of(sets):
    return sets.str.count("tag")


@pytest.mark.parametrize("labels", [8, 60])
def test_a_planted_pair_is_found_among_sets(audit, labels):
    table = tagged(error_rate=0.6, labels=labels, in_the_east=3 / labels)
    result = audit(columns(table), **OF_SETS)
    (group,) = result.discovered
    inside, wrong, size = is_planted(table), table["t"] != table["p"], size_of(table["t"])
    expected = size[inside].map(wrong[~inside].groupby(size).mean())
    assert (group.rule, group.cases) == (PLANTED, inside.sum())
    assert group.rate.value == pytest.approx(wrong[inside].mean())
    assert group.rest.value == pytest.approx(expected.mean())
    assert group.excess_mistakes.value == pytest.approx(wrong[inside].sum() - expected.sum())
    assert result.conclusion.because == "weak_group"


def test_a_group_is_not_blamed_for_having_more_labels(audit):
    table = tagged(labels=30, in_the_east=0.3)
    wrong = (table["t"] != table["p"]).groupby(table["region"] == "east").mean()
    assert wrong[True] > 3 * wrong[False]
    result = audit(columns(table), **OF_SETS)
    assert result.facts.search.columns == ["region", "age", "children"]
    assert (result.discovered, result.checks["weak_group"].status) == ([], "pass")


def counted_sets():
    """With one true label, 10% are wrong in a and b; with two, 30%. In c, 40% and 70% are."""
    usual = [("x", "x", 900), ("x", "y", 100), ("x|y", "x|y", 700), ("x|y", "z", 300)]
    weak = [("y", "y", 60), ("y", "y|z", 40), ("x|z", "z|x", 90), ("x|z", "", 210)]
    lines = [(g, *one) for g, some in zip("abc", (usual, usual, weak), strict=True) for one in some]
    return columns(pd.DataFrame(lines, columns=list("gtpn")))


def test_sets_count_once_a_case_and_claim_no_money(audit):
    result = audit(counted_sets(), **OF_SETS, costs={"fp": 1, "fn": 50})
    (group,) = result.discovered
    assert (group.rule, group.cases, group.excess_cost) == ({"g": "c"}, 400, None)
    # 250 are wrong, where 10% of 100 and 30% of 300 were to be expected.
    assert (group.rate.value, group.rest.value) == pytest.approx((0.625, 0.25))
    assert group.excess_mistakes.value == pytest.approx(150)

    stored = Result.model_validate_json(result.model_dump_json())
    assert "where “g” is “c”, it misses or wrongly adds a label on 6" in text_of(stored)
    assert "Extra cases with a mistake" in text_of(stored)
    stored.spec = stored.spec.model_copy(update={"language": "zh"})
    assert "其余为 20%（真实标签数相同的样本为 25%）" in text_of(stored)


def test_sets_are_weighted_clustered_and_kept_private(audit):
    table = counted_sets()
    (group,) = audit(table | {"w": [1, 1, 1, 1] * 2 + [3, 3, 1, 1]}, **OF_SETS).discovered
    # Of a weight of 600, 330 is wrong. Each size has half of it.
    assert (group.cases, group.rate.value, group.rest.value) == pytest.approx((400, 0.55, 0.2))
    assert audit(table, **OF_SETS, privacy={"min_cases": 401}).discovered == []

    table = tagged(error_rate=0.6)
    for clusters, found in ((table.index // 3, [PLANTED]), (table["region"], [])):
        by_cluster = audit(columns(table.assign(k=clusters)), **OF_SETS, columns={"cluster": "k"})
        assert rules(by_cluster) == found
        assert all("cluster" in one.excess_mistakes.method for one in by_cluster.discovered)


def test_columns_that_restate_either_set_are_skipped(audit):
    table = tagged()
    copies = {
        "tags": (table["t"], "truth"),
        "n_tags": (size_of(table["t"]), "truth"),
        "guessed": (table["p"], "prediction"),
        "n_guessed": (size_of(table["p"]), "prediction"),
        "ok": (table["t"] == table["p"], "mistakes"),
    }
    table = table.assign(**{name: values for name, (values, _) in copies.items()})
    result = audit(columns(table), **OF_SETS)
    assert result.facts.search.skipped == {name: why for name, (_, why) in copies.items()}
    assert result.discovered == []
