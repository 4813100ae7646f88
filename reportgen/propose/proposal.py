"""`reportgen init --from`: a first spec for a file, tried on its rows, with each guess marked.

`pairings` and `scorings` rank the ways to read the file, `trial` measures each, `choice` takes the
first that holds, and `writing` words it. `label_sets` does all that for sets of labels.
`selection` settles which rows are audited.
"""

from dataclasses import dataclass
from pathlib import Path

from reportgen.errors import InputError
from reportgen.propose.choice import Reading, choose
from reportgen.propose.label_sets import (
    SetReading,
    label_sets_in,
    sets_spec_text,
    sets_trial_remark,
)
from reportgen.propose.profiles import TableProfile, profiled
from reportgen.propose.roles import Roles
from reportgen.propose.selection import held_out, settle_cases
from reportgen.propose.writing import remarks_on, spec_text


@dataclass(frozen=True)
class Proposal:
    spec: str
    # For the terminal: what the trial gave, what is in doubt, and what was left out.
    remarks: list[str]
    # Where a key is left empty, so that `run` refuses the spec: the flag that settles it.
    wanted: str | None = None
    # What that flag may name.
    choices: tuple[str, ...] = ()

    @property
    def complete(self) -> bool:
        return self.wanted is None


def _read(profile: TableProfile) -> Reading | SetReading:
    return label_sets_in(profile) or choose(profile)


def propose(
    source: Path,
    folder: Path,
    encoding: str | None = None,
    kind: str | None = None,
    roles: Roles | None = None,
) -> Proposal:
    with profiled(source, encoding, kind) as whole:
        selection = held_out(whole.with_roles(roles or Roles()))
        reading = _read(tried := selection.profile)
        settle_cases(selection, [c.name for c in reading.used], [c.name for c in reading.truths])
        if (profile := selection.profile) is not tried:
            reading = _read(profile)
        if isinstance(reading, SetReading):
            if profile.roles.positive is not None:
                raise InputError("--positive: a case here can have several labels. Remove it.")
            remarks = [sets_trial_remark(profile, reading), *selection.remarks]
            return Proposal(sets_spec_text(selection, reading, folder), remarks)
        reading.pairing.check_positive()
        wanted = reading.wanted(profile.roles)
        columns = [column.name for column in profile.columns if not profile.is_named(column)]
        return Proposal(
            spec_text(selection, reading, folder),
            remarks_on(profile, reading) + selection.remarks,
            wanted,
            tuple(reading.pairing.classes if wanted == "positive" else columns),
        )
