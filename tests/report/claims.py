"""The English sentences of a report, read back and held against the data and report.json."""

import json
import re

import pytest

from reportgen.outputs.rendering import render
from reportgen.report.blocks import Finding, Paragraph
from reportgen.report.outline import outline_of
from reportgen.report.words.wording import Wording

NUMBER = r"\d[\d,]*(?:\.\d+)?"
MONEY = rf"€?({NUMBER})(?: points?)?"
# A blank for a number, a change that is none, and a plural of one.
NONSENSE = re.compile(
    rf" –[ ,.]|\(–\)|\b0 of 0\b|(?<![\d.,])1 (?:cases|points|mistakes|classes|groups|rows)\b"
    rf"|(?<![\d.,])({NUMBER}%?) [^\d.,]+ instead of \1(?![\d%]|[.,]\d)"
)
# Two digits are the fewest that an amount is rounded to.
ROUNDING = 0.05


def number(text):
    return float(text.replace(",", ""))


def assert_basis(page, table):
    if unchecked := table["truth"].isna().sum():
        said = re.search(rf"Of ({NUMBER}) [^,]+, ({NUMBER}) (?:was|were) checked", page)
        assert [number(one) for one in said.groups()] == [len(table), len(table) - unchecked]
        return
    assert number(re.search(rf"The audit rests on ({NUMBER})", page)[1]) == len(table)
    if positives := re.search(rf"The audit rests on [^.]*, with ({NUMBER})", page):
        assert number(positives[1]) == (table["truth"] == "bad").sum()


def assert_cells(page, stored):
    cells = re.search(rf"Really “bad” \| ({NUMBER}) caught \| ({NUMBER}) missed", page)
    if cells is None:
        return
    answers = stored["overall"]["confusion"].get("bad", {})
    caught = answers.get("bad", 0)
    # A sum of weights is shown to three digits.
    assert number(cells[1]) == pytest.approx(caught, abs=0.5)
    assert number(cells[2]) == pytest.approx(sum(answers.values()) - caught, abs=0.5)
    if stored["spec"]["columns"].get("weight"):
        assert "by weight" in page
    if stored["sampling"] and stored["sampling"]["labelled"] < stored["sampling"]["cases"]:
        assert re.search(r"[Ee]stimated [^.:]*that were checked", page)


def assert_targets(page, stored):
    statuses = [rule["status"] for rule in stored["requirements"]]
    if re.search(r"It (meets|met|does meet) its target", page):
        assert statuses and set(statuses) <= {"pass", "warn"}
    if re.search(r"[Ii]t (also )?misses (a|the) target|not good enough yet", page):
        assert "fail" in statuses or "at the mix of real use" in page
    if "every target is met" in page:
        assert set(statuses) == {"pass"}
    if "Nobody has yet said how good it must be" in page:
        assert not statuses


def advised_cost(stored, step):
    source = stored.get("production") or stored["thresholds"]
    if stored["spec"].get("hand_over"):
        option = stored["options"]["hand_over"]
        return (option["in_production"] or option)["cost"]
    return source["expected_loss" if "expected loss" in step else "recommended"]["cost"]


def assert_savings(page, stored):
    steps = re.findall(r"(?m)^\d\. (.*)", page)
    for action, step in zip(stored["conclusion"]["actions"], steps, strict=False):
        claim = re.search(rf"would cost about {MONEY} (less|more)", step)
        if claim is None or action["id"] not in ("threshold", "challenger"):
            continue
        today = stored.get("production") or stored["overall"]
        if action["id"] == "challenger":
            option = stored["options"][action["option"]]
            saving = today["cost"]["total"] - (option["in_production"] or option)["cost"]
        else:
            saving = today["cost"]["total"] - advised_cost(stored, step)
            promised = stored["options"][action["option"]]["saving"]
            if promised["method"].endswith("_less_optimism"):
                assert promised["value"] <= saving + 1e-9 * abs(saving)
                saving = promised["value"]
        if batch := re.search(rf"Every ({NUMBER}) \w+ in real use", step):
            saving *= number(batch[1]) / stored["overall"]["weight"]
        stated = number(claim[1]) if claim[2] == "less" else -number(claim[1])
        assert stated == pytest.approx(saving, rel=ROUNDING), step
        if likely := re.search(rf"\(likely {MONEY} to {MONEY}\)", step):
            assert 0 < number(likely[1]) <= stated <= number(likely[2]), step


def prose_of_sections(result):
    for blocks in outline_of(Wording(result), "screen").sections.values():
        for block in blocks:
            if isinstance(block, Paragraph):
                yield " ".join(span.text for span in block.spans)
            elif isinstance(block, Finding):
                yield f"{block.evidence} {block.cure}"


def assert_true_of_the_result(result, table):
    english = result.model_copy(update={"spec": result.spec.model_copy(update={"language": "en"})})
    files = render(english, ["md"])
    stored, page = json.loads(files["report.json"]), files["report.md"].decode()
    assert_basis(page, table)
    assert_cells(page, stored)
    assert_targets(page, stored)
    assert_savings(page, stored)
    sentences = [line for line in page.splitlines() if not line.startswith("|")]
    assert [
        text for text in (*sentences, *prose_of_sections(english)) if NONSENSE.search(text)
    ] == []
