"""What a report calls a case, and a positive one. The spec's words come before a scenario's."""

import re

from reportgen.i18n import Locale, messages
from reportgen.result import Result
from reportgen.spec.rules import columns_for
from reportgen.tasks.scenarios import SCENARIOS

_YES = ("1", "1.0", "true", "t", "yes", "y", "positive", "pos", "是", "有")
# What a name may add and still say the same, as `is_fraud` and 流失客户 do.
_FILLER = re.compile(
    r"[\W_]|^(is|has|是否|已)|(flag|label|标签|交易|邮件|短信|信息|客户|用户|内容|品(?<!次品))$"
)


def _known_cluster(column: str) -> str | None:
    """`patient_id` and `PatientID` both count patients, but `patient_ward` does not."""
    name = re.sub(r"[\W_]*(id|no|nr|nbr|number|key|code)$", "", column.lower())
    return name if f"cluster_nouns.{name}" in messages("en") else None


def _yes_column(result: Result) -> str | None:
    """The truth column, if the positive class only answers yes to it."""
    column = columns_for(result.spec, "test").truth
    is_yes = str(result.positive_class).lower() in _YES
    return column if is_yes and isinstance(column, str) else None


def scenario_fits(result: Result) -> bool:
    """Whether the scenario's words for the positive class are true of this one."""
    scenario = SCENARIOS[result.spec.scenario or "balanced"]
    name = (_yes_column(result) or str(result.positive_class)).lower()
    if not scenario.positive_names or _FILLER.sub("", name) in scenario.positive_names:
        return True
    return scenario.names_any_positive and str(result.positive_class).lower() in _YES


def _case_nouns(result: Result) -> dict[str, str]:
    spec = result.spec
    words, nouns = messages(spec.language), {}

    def those_of(vocabulary: str) -> dict[str, str]:
        noun, plural, unit = (
            words[f"vocabulary.{vocabulary}.{name}"] for name in ("noun", "nouns", "unit")
        )
        return {"noun": noun, "nouns": plural.format(noun=noun), "unit": unit}

    if spec.scenario and SCENARIOS[spec.scenario].names_any_case:
        nouns = those_of(spec.scenario)
    if column := result.cluster_column:
        nouns["cluster_column"] = column
        if known := _known_cluster(column):
            nouns["clusters"] = words[f"cluster_nouns.{known}"]
        if known and known == messages("en").get(f"vocabulary.{spec.scenario}.noun"):
            # The scenario's noun would give "1,401 patients from 290 patients".
            nouns |= those_of("any")
            nouns["unit_alone"] = nouns["unit"]
    if (own := spec.wording) and own.case:
        nouns |= {"noun": own.case, "nouns": own.cases or own.case}
        nouns["unit"] = nouns["unit_alone"] = own.unit or words["vocabulary.any.other_unit"]
    if own and own.clusters:
        nouns["clusters"] = own.clusters
    return nouns


def nouns_of(result: Result) -> dict[str, str]:
    """This audit's nouns by slot, which replace those of the scenario's vocabulary."""
    spec, nouns = result.spec, _case_nouns(result)
    if (own := spec.wording) and own.positive:
        plural = own.positives or own.positive
        return nouns | {"positive_noun": own.positive, "positive_nouns": plural}
    if not (spec.scenario and result.task.flags_or_passes):
        return nouns
    if SCENARIOS[spec.scenario].is_clinical or not scenario_fits(result):
        # “died = 1” says what “1” does not.
        name = " = ".join(filter(None, (_yes_column(result), result.positive_class)))
        say = Locale(spec.language, vocabulary=spec.scenario)
        for form in ("positive_noun", "positive_nouns"):
            nouns[form] = say(f"vocabulary.any.{form}", positive=name, **nouns)
    return nouns
