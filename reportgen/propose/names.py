"""What a column's name says about its role."""

import re
from enum import IntEnum

from reportgen.labels import normalize

# The most telling word comes first.
TRUTH = "truth true actual gold ground observed obs reference expected 真实 实际"
TARGET = "label labels target outcome class y response 标签 类别"
OUTCOME = "fraud churn churned spam default defaulted survived exited attrition diagnosis sentiment"
PREDICTION = "prediction predictions predicted pred preds predict scored yhat hat decision 预测"
ANSWER = "estimate output guess answer model"
PROBABILITY = "probability probabilities proba prob probs p percent pct confidence conf 概率 置信度"
SCORE = f"score scores {PROBABILITY} logit risk 分数 得分 评分"
CONFIDENCE = "confidence conf top max 置信度"
ANNOTATOR = "annotator rater coder vote voter labeller labeler grader 标注员"
ID = "id uuid guid key 编号"
TIME = "date time timestamp datetime day at ts month 日期 时间"
COUNT = "count n cases freq frequency 数量"
WEIGHT = "weight weights 权重"
SPLIT = "split partition subset set dataset part partind 数据集 划分"
REPEAT = "repeat repeats rep repetition seed run"
MODEL = "wflow model learner algorithm algo classifier clf estimator llm method system config 模型"
_FOLD = f"fold folds kfold cv resample iter iteration bootstrap {REPEAT}"
_ROW = "row rows rowid rowindex index idx inst instance unnamed 行号"
_NUMBERING = "id ids no nr num number assignment"
_FILLER = "is has flag variable value values name id ids index indexed encoded test val binary"
_EARLIER = "previous prev prior past last old"


class Evidence(IntEnum):
    """Why a column may be the truth. A feature can follow a score too, so that is no evidence."""

    NONE = 0
    # No other column has the model's labels, or the table has no other column.
    ONLY_FIT = 1
    OUTCOME_NAME = 2
    TARGET_NAME = 3
    TRUTH_NAME = 4
    GIVEN = 5


def words(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return re.findall(r"[^\W\d_]+|\d+", normalize(spaced))


def phrase(name: str) -> str:
    """Its words, each between spaces, so that one phrase is `in` another only by whole words."""
    return f" {' '.join(words(name))} "


def hint(name: str, vocabulary: str) -> int:
    """How strongly the name suggests a role; 0 for not at all."""
    own, telling = words(name), vocabulary.split()
    for position, word in enumerate(telling):
        # Chinese has no spaces between words.
        if word in own or (not word.isascii() and word in name):
            return len(telling) - position
    return 0


def _only(name: str, vocabulary: str) -> bool:
    return all(word.isdecimal() or hint(word, f"{vocabulary} {_FILLER}") for word in words(name))


def is_model_output(name: str) -> bool:
    """True of `score` and `Scored Probabilities`, but not of the feature `credit_score`."""
    if hint(name, f"{PREDICTION} {PROBABILITY} logit"):
        return True
    own = name.rpartition(".")[2]
    return bool(hint(own, SCORE)) and _only(own, f"{SCORE} {ANSWER} {TARGET} {OUTCOME}")


def is_row_index(name: str) -> bool:
    """True of `rowIndex`, `.row` and `row_ids`, but not of the feature `price_index`."""
    return bool(hint(name, _ROW)) and _only(name, f"{_ROW} {_NUMBERING} original orig")


def is_case_id(name: str) -> bool:
    return bool(hint(name, ID)) and not hint(name, f"{TRUTH} {TARGET} {PREDICTION} {MODEL}")


def is_fold(name: str) -> bool:
    return bool(hint(name, _FOLD)) and _only(name, f"{_FOLD} {_NUMBERING} random")


def is_model_version(name: str) -> bool:
    return bool(hint(name, "model classifier 模型") and hint(name, "version 版本"))


def shared_words(name: str, other: str | None) -> int:
    """`score_b` is of the same model as `pred_b`."""
    return len(set(words(name)) & set(words(other or "")))


def is_earlier(name: str) -> bool:
    return bool(hint(name, _EARLIER))


def truth_evidence(name: str, outputs: list[str]) -> Evidence:
    """`outputs` name the model's columns: `late_probability` speaks for a column called `late`."""
    if hint(name, f"{PREDICTION} {SCORE}") or is_earlier(name):
        return Evidence.NONE
    if hint(name, TRUTH):
        return Evidence.TRUTH_NAME
    own = name.rpartition(".")[2]
    subject = " ".join(word for output in outputs for word in words(output))
    if not _only(own, f"{TARGET} {OUTCOME} {subject}"):
        # `toxicity_label` is a label, but `cabin_class` and `target_region` are features.
        return Evidence.OUTCOME_NAME if hint(own, "label") else Evidence.NONE
    if hint(own, TARGET):
        return Evidence.TARGET_NAME
    is_named = any(not word.isdecimal() and not hint(word, _FILLER) for word in words(own))
    return Evidence.OUTCOME_NAME if is_named else Evidence.NONE
