"""The Chinese report reads as an analyst writes: one name for a figure, and no needless quotes."""

import re

import pytest

from reportgen.i18n import Locale, conventions, messages
from reportgen.metrics.registry import METRICS
from reportgen.report.words.group_names import rule_in_words
from tests.report.support import text_of

# The name that the messages write, and those that they never do.
NAMES = {
    "召回率": "检出率|识别率|查全率|灵敏度|捕获率",
    "精确率": "查准率|精准率|阳性预测值|者中判对的占比",
    "误报": r"错误\{flagged\}|假阳性",
    "漏报": "漏判|假阴性",
    "错误率": "出错率",
    "标记率": "标记比例",
    "阈值": "分界值|临界值|切点|截断值|门限",
    "候选模型": "挑战者|挑战模型|备选模型",
    "代价": "成本",
    "可能范围": "区间",
    "目标值": "达标线",
    "文件校验值": "指纹|哈希",
}
NESTED_BRACKETS = r"（[^（）]*（[^）]*）"
FIELDS = conventions("zh").field_names


def lines(first, second, column="产线"):
    """Of 400 faulty parts on each of two lines, the first line catches 53% and the second 90%."""
    return {
        "t": ["次品", "次品", "合格", "合格"] * 2,
        "p": ["次品", "合格", "次品", "合格"] * 2,
        "n": [212, 188, 50, 2000, 360, 40, 50, 2000],
        column: [first] * 4 + [second] * 4,
    }


def page(audit, table, scenario="quality", **keys):
    usual = {"slices": ["产线"], "requirements": [{"metric": "recall", "min": 0.8, "each": "产线"}]}
    keys = {"positive_class": "次品", "language": "zh", "scenario": scenario} | usual | keys
    return text_of(audit(table, **keys))


@pytest.mark.parametrize(("name", "others"), NAMES.items())
def test_the_messages_have_one_name_for_a_figure(name, others):
    texts = {k: v for k, v in messages("zh").items() if not k.startswith("clinical_names.")}
    assert any(name in text for text in texts.values())
    assert not {key: text for key, text in texts.items() if re.search(others, text)}


@pytest.mark.parametrize("scenario", FIELDS)
def test_a_field_has_its_own_names_throughout(audit, scenario):
    scored = lines("三线", "一线") | {"s": [0.9, 0.4, 0.6, 0.1] * 2}
    text = page(audit, scored, scenario, threshold=0.5, costs={"fp": 1, "fn": 5})
    # The table of both classes: nobody blocks or declines the other one.
    text = re.sub("(各类别表现 类别 .{0,40})精确率", r"\1", text)
    for general, own in FIELDS[scenario].items():
        assert own in text
        assert not re.findall(f".{{0,20}}(?<!平均)(?<!加权)(?<!各类别)(?<!加权的){general}", text)
    assert not re.findall(NESTED_BRACKETS, text)


def test_a_target_for_the_other_class_keeps_the_general_names(audit):
    rule = {"metric": "precision", "class": "合格", "min": 0.8}
    text = page(audit, lines("三线", "一线"), requirements=[rule])
    assert "“合格”的精确率" in text and "剔除准确率" not in text


def test_a_class_is_never_renamed():
    assert "“误报”" in Locale("zh", field="credit")("costs.one_answer", name="误报")


def test_a_value_that_names_its_group_needs_no_column(audit):
    text = page(audit, lines("三线", "一线"))
    assert "三线的次品检出率为 53%" in text and "“产线”为" not in text and "三线时" not in text


@pytest.mark.parametrize("value", ["较高", "是", "B", "三级", "未知"])
def test_a_value_that_any_column_could_have_keeps_its_column(audit, value):
    assert f"“产线”为“{value}”时，次品检出率为 53%" in page(audit, lines(value, "一线"))


def test_a_value_of_two_columns_keeps_its_column(audit):
    table = lines("三线", "一线") | lines("一线", "三线", "复检线")
    assert "“产线”为“三线”时" in page(audit, table, slices=["产线", "复检线"])


def test_people_are_counted_as_people():
    say = Locale("zh", vocabulary="credit", field="credit")
    assert say("summary.errors", fn=3, fp=1672) == "漏掉 3 位违约申请人，误拒 1,672 人。"


def test_a_gap_between_shares_is_in_points():
    text = Locale("zh")("checks.miscalibration.confidence_tolerated", ece=0.086)
    assert "相差 8.6 个百分点" in text


@pytest.mark.parametrize("scenario", [None, "screening"])
def test_a_metrics_name_can_stand_in_brackets(scenario):
    say = Locale("zh", vocabulary=scenario)
    assert METRICS and not [name for name in METRICS if "（" in say.metric(name)]


def test_brackets_never_nest_but_a_quoted_name_is_kept():
    say = Locale("zh")
    assert say("gauges.usual_name", name="区分能力（AUC）") == "（区分能力，AUC）"
    assert say("gauges.usual_name", name="“华东（沪）”") == "（“华东（沪）”）"


def test_conditions_that_all_hold_are_no_list():
    text = rule_in_words(Locale("zh"), {"年龄": "27..73", "婚姻": "已婚"}, ["年龄"])
    assert text == "“年龄”不低于 27 且低于 73，且“婚姻”为“已婚”"
