"""What the report calls the cases, and the clusters that they come in."""

import re

from reportgen.i18n import messages
from reportgen.spec.models import Spec
from reportgen.tasks.scenarios import SCENARIOS


def _known_cluster(column: str) -> str | None:
    """`patient_id` and `PatientID` both count patients, but `patient_ward` does not."""
    name = re.sub(r"[\W_]*(id|no|nr|nbr|number|key|code)$", "", column.lower())
    return name if f"cluster_nouns.{name}" in messages("en") else None


def nouns_of(spec: Spec, cluster_column: str | None) -> dict[str, str]:
    """Those that replace the vocabulary's."""
    words, nouns = messages(spec.language), {}
    scenario = SCENARIOS[spec.scenario] if spec.scenario else None
    if scenario and scenario.names_any_case:
        nouns = {name: words[f"vocabulary.{spec.scenario}.{name}"] for name in ("noun", "unit")}
        nouns["nouns"] = words[f"vocabulary.{spec.scenario}.nouns"].format(noun=nouns["noun"])
    if column := cluster_column:
        nouns["cluster_column"] = column
        if known := _known_cluster(column):
            nouns["clusters"] = words[f"cluster_nouns.{known}"]
        if known and known == messages("en").get(f"vocabulary.{spec.scenario}.noun"):
            # The scenario's noun would give "1,401 patients from 290 patients".
            nouns |= {name: words[f"vocabulary.any.{name}"] for name in ("noun", "unit")}
            nouns["nouns"] = words["vocabulary.any.nouns"].format(noun=nouns["noun"])
    if own := spec.wording:
        nouns |= {"noun": own.case, "nouns": own.cases or own.case}
        nouns["unit"] = own.unit or words["vocabulary.any.other_unit"]
        if own.clusters:
            nouns["clusters"] = own.clusters
    return nouns
