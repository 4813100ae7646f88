"""Where a Chinese sentence depends on what fills its slots: brackets, and groups' names."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

_WORD = re.compile(r"[\u4e00-\u9fff]{2,10}")
# Answers, degrees and numbers, which could be those of any column.
_VAGUE = re.compile(
    r"[是否有无不未已非].*|.*[高低大小多少好差强弱长短级档类型组等年月天岁次]"
    r"|[零一二两三四五六七八九十百千万]+|其[他它余]|一般|普通|正常|异常|良好|优秀|合格|通过|成功|失败"
    r"|[轻中重]度|严重|轻微|满意|缺失"
)
_ASIDE = re.compile(r"“[^”]*”|（([^（）]*)）")
_CONDITION = re.compile(r"(\{(where|group|reference)\})时，?")
_FIGURE = re.compile(r"(?!模型|在|被)[^，。；的]*?(率|度|值|数|代价)(（[^）]*）)?(为|从|$)")


def unbracketed(text: str, slot: re.Match[str]) -> str:
    """A slot inside its message's brackets gets none of its own, except in a quoted name."""
    before = slot.string[: slot.start()]
    if "（" not in text or before.rfind("（") <= before.rfind("）"):
        return text
    flat = _ASIDE.sub(lambda found: found[0] if found[1] is None else f"，{found[1]}", text)
    return flat.removeprefix("，")


def names_a_group(value: str) -> bool:
    """Whether 三线的次品检出率 can stand for “产线”为“三线”时，次品检出率."""
    return bool(_WORD.fullmatch(value)) and not _VAGUE.fullmatch(value)


def with_named_groups(
    message: str, values: Mapping[str, Any], names: Collection[str], fill: Callable[[str], str]
) -> str:
    """Fills the message, and drops the 时 (when) after a slot that holds a group's name.

    Before a figure, 的 (of) takes its place.
    """
    for slot in _CONDITION.finditer(message):
        if values.get(slot[2]) in names:
            rest = with_named_groups(message[slot.end() :], values, names, fill)
            joint = "的" if _FIGURE.match(rest) else ""
            return fill(message[: slot.end(1)]) + joint + " " * rest[:1].encode().isalnum() + rest
    return fill(message)
