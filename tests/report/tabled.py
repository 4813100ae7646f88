"""The figures that sentences quote, held against the tables of their sections."""

import re

from reportgen.checks.checklist import counted
from reportgen.checks.registry import CHECKS
from reportgen.report.blocks import Charts, Table
from reportgen.report.exhibits.models import choice_sentences
from reportgen.report.sections import blocks_of, brief_of
from reportgen.report.words import statements
from reportgen.report.words.findings import worded_finding
from reportgen.report.words.news import stark_groups
from reportgen.report.words.proxy import proxy_misleads
from reportgen.report.words.wording import Wording

SECTIONS = ("slices", "comparisons", "fairness", "discovery", "stability", "annotators")
# Shares, and numbers with decimals. A whole number is a count, or an amount that is rounded.
FIGURE = re.compile(r"\d[\d,]*(?:\.\d+)?%|\d[\d,]*\.\d+")


def tabled(blocks):
    texts = []
    for block in blocks:
        if isinstance(block, Table):
            cells = [cell for row in (*block.rows, *block.totals) for cell in row.cells]
            texts += [f"{cell.unclipped or cell.text} {cell.note or ''}" for cell in cells]
        elif isinstance(block, Charts):
            texts += [figure.title for figure in block.figures]
    return set(FIGURE.findall(" ".join(texts)))


def sentences_of(words, name):
    """The finding, and what page one may say of it."""
    say, check, slots = words.say, words.result.checks[name], statements.slots_of(words, name)
    keys = [f"clauses.{name}.{check.finding}", f"clauses.{name}", f"actions.{name}.why"]
    keys += [f"actions.{name}.{check.finding}_why"]
    yield worded_finding(words, name)["evidence"]
    yield from (say(key, **slots) for key in keys if say.can_say(key, slots))


def quotes(words):
    """Each sentence with its section, and the figures in it that come from the spec."""
    result = words.result
    for name in counted(result.checks):
        section, check = CHECKS[name].section, result.checks[name]
        # The section gives those two rates in a sentence.
        if section in SECTIONS and check.finding not in ("early_flags", "early_unusable"):
            target = check.evidence.get("target")
            given = {words.say.percent(target)} if target else set()
            yield from ((section, text, given) for text in sentences_of(words, name))
    yield from (("discovery", text, set()) for text in stark_groups(words))
    if text := proxy_misleads(words):
        yield "proxy", text, set()
    for text in choice_sentences(words)[:1]:
        if "%, against" in text or "% against" in text:
            yield "comparisons", text, set()


def assert_quotes_are_tabled(result):
    """Returns the sections that it checked."""
    spec = result.spec.model_copy(update={"language": "en"})
    words, checked = Wording(result.model_copy(update={"spec": spec})), set()
    for section, text, given in quotes(words):
        figures = set(FIGURE.findall(text)) - given
        for blocks in (brief_of(section, words, False), blocks_of(section, words, "screen")):
            assert figures <= tabled(blocks), text
        checked.add(section)
    return checked
