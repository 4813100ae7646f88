"""A scenario's words never misname the case."""

import pytest

from reportgen.errors import InputError
from reportgen.report.words.wording import Wording


def words_for(audit, scenario, positive, column="t", **keys):
    negative = {"1": "0", "yes": "no"}.get(positive, "other")
    table = {column: [positive, negative] * 2, "p": [positive] * 2 + [negative] * 2}
    keys |= {"scenario": scenario, "positive_class": positive, "columns": {"truth": column}}
    return Wording(audit(table | {"n": [50, 5, 10, 200]}, **keys))


@pytest.mark.parametrize(
    ("scenario", "positive", "column", "english", "chinese"),
    [
        ("fraud", "Fraud", "t", "8 fraudulent cases", "8 例欺诈样本"),
        ("fraud", "1", "is_fraud", "8 fraudulent cases", "8 例欺诈样本"),
        ("fraud", "1", "not_fraud", "8 “not_fraud = 1” cases", "8 例“not_fraud = 1”样本"),
        ("fraud", "洗钱", "t", "8 “洗钱” cases", "8 例“洗钱”样本"),
        ("spam", "垃圾短信", "t", "8 spam messages", "8 条垃圾信息"),
        ("spam", "phishing", "t", "8 “phishing” messages", "8 条“phishing”信息"),
        ("screening", "yes", "died", "8 “died = yes” patients", "8 名“died = yes”受检者"),
        ("credit", "1", "t", "8 bad applicants", "8 位违约申请人"),
        ("credit", "good", "t", "8 “good” applicants", "8 位“good”申请人"),
        ("quality", "次品", "t", "8 faulty items", "8 件次品"),
    ],
)
def test_the_positive_cases(audit, scenario, positive, column, english, chinese):
    for language, expected in (("en", english), ("zh", chinese)):
        words = words_for(audit, scenario, positive, column, language=language)
        assert words.of_class(8, words.result.positive_class) == expected


def test_the_cells_mean_fraud_only_where_the_class_does(audit):
    claims = {"case": "claim", "cases": "claims"}
    fraud, other = (words_for(audit, "fraud", name, wording=claims) for name in ("fraud", "late"))
    assert fraud.meaning("fp") == "A legitimate claim is held up"
    assert other.meaning("fn") == "A real case goes unnoticed"


def test_the_spec_names_its_positive_cases(audit):
    words = words_for(audit, "screening", "1", wording={"positive": "death", "positives": "deaths"})
    assert [words.of_class(n, "1") for n in (1, 265)] == ["1 death", "265 deaths"]
    assert words.say.word("nouns") == "patients"


@pytest.mark.parametrize(
    ("wording", "cure"),
    [
        ({"positive": "death"}, "plural"),
        ({"cases": "visits"}, "singular"),
        ({"unit": "笔"}, "noun"),
    ],
)
def test_half_a_noun_is_refused(audit, wording, cure):
    with pytest.raises(InputError, match=f"give the {cure}"):
        words_for(audit, "screening", "1", wording=wording)
