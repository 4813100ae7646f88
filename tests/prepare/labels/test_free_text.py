"""Labels read from answers in free text."""

import pytest

from reportgen import InputError, limits

BOTH = ["case", "punctuation"]
# A pattern, an answer, and the label that it gives.
READINGS = [
    (r"Answer: (\w+)", "Answer: no? Wait.\nAnswer: yes.", "yes"),
    (r"答案：(\w+)", "我认为，答案：正面。", "正面"),
    (r"\b(yes|no)\b", "yes, nothing of note", "yes"),
    (r"yes|no", "no, yes", "yes"),
    (r"\\boxed{(?P<label>[^}]+)}", r"so \boxed{yes}", "yes"),
    (r"(\S+)$", "it is\u3000yes\r\n", "yes"),
    (r"(?m)^A:(.*)$", "A: no\r\nA: yes\r\nDone", "yes"),
    (r"(?i)été[\s\S]{,3}'([a-z&\]-]+)'", "ÉTÉ\n'yes'", "yes"),
]


@pytest.mark.parametrize(("pattern", "answer", "label"), READINGS)
def test_the_last_match_is_the_label(audit, pattern, answer, label):
    keys = {"classes": [label, "other"], "positive_class": label, "answers": {"pattern": pattern}}
    table = {"t": [label], "p": [answer]}
    assert audit(table, **keys).overall.confusion == {label: {label: 1}}


def test_what_is_ignored(audit):
    table = {
        "t": ["Not spam", "Not spam", "1", "C#", "C", "C"],
        "p": ["A: **NOT-SPAM**.", "a: Ham!", "A: -1", "A: C#", "A: Maybe", "A: maybe."],
    }
    answers = {"pattern": "A: (.+)", "ignore": BOTH}
    result = audit(table, answers=answers, rename={"prediction": {"ham": "Not spam"}})
    assert result.overall.confusion == {
        "Not spam": {"Not spam": 2},
        "1": {"-1": 1},
        "C#": {"C#": 1},
        "C": {"maybe": 2},
    }


def test_more_distinct_answers_than_the_class_limit_for_every_model(audit):
    size = 4 * limits.CLASSES + 2
    said = [f"Case {number}. Answer: {'ab'[number % 2]}" for number in range(size)]
    refusal = "As a language model, I am unable to help with case"
    table = {
        "t": [*"ab" * (size // 2), "a", "a", "b", "b"],
        "p": [*said, f"{refusal} 1", f"{refusal} 2", "Hm", ""],
        "q": [*said, *["Answer: A"] * 4],
    }
    result = audit(
        table,
        others={"previous": table},
        positive_class="a",
        answers={"pattern": r"Answer: (\w+)", "ignore": "case"},
        rename={"": "empty"},
        challengers={"rival": {"prediction": "q"}},
        privacy={"min_cases": 1},
    )
    assert result.overall.confusion["b"] == {"b": size // 2, "(unread)": 1, "empty": 1}
    assert result.previous.evaluation.confusion == result.overall.confusion
    assert result.challengers["rival"].evaluation.outcomes.fn == 0
    assert result.checks["unknown_prediction"].evidence["unread"] == [refusal[:39] + "…", "Hm"]
    with pytest.raises(InputError, match=r"limit of 5,000 labels\. Set answers\.pattern"):
        audit(table, positive_class="a", answers={"pattern": r"\d+"})


def test_an_empty_answer_is_missing_at_its_line(audit):
    table = {"t": [*"aba"], "p": ["A: a", "A: b", ""]}
    with pytest.raises(InputError, match=r"line 4: an empty value.*rename"):
        audit(table, positive_class="a", answers={"pattern": "A: (.)"})


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("(a", "is no regular expression"),
        ("[[:alpha:]]", "is no regular expression"),
        ("(a)(b)", "has 2 groups"),
        ("(?<=A: )a", "is not supported"),
        (r"(a)\1", "is not supported"),
        ("a{2000}", "repeats more than"),
        ("(?:a{900}){900}", "is too large"),
        ("B: (.)", "reads none of the answers.*'A: a'"),
    ],
)
def test_bad_patterns(audit, pattern, message):
    table = {"t": [*"ab"], "p": ["A: a", "A: b"]}
    with pytest.raises(InputError, match=rf"answers\.pattern:? .*{message}"):
        audit(table, positive_class="a", answers={"pattern": pattern})
