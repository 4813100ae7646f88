"""`reportgen init --from`: a first spec for a file, tried on its rows, with each guess marked.

`pairings` and `scorings` rank the ways to read the file, `trial` measures each, `choice` takes the
first that holds, and `writing` words it. `label_sets` does all that for sets of labels.
"""

from dataclasses import dataclass
from pathlib import Path

from reportgen.propose.choice import choose
from reportgen.propose.label_sets import label_sets_in, sets_spec_text, sets_trial_remark
from reportgen.propose.profiles import profiled
from reportgen.propose.writing import remarks_on, spec_text


@dataclass(frozen=True)
class Proposal:
    spec: str
    # For the terminal: what the trial gave, what is in doubt, and what was left out.
    remarks: list[str]
    # False if a key is left empty, so that `run` refuses the spec.
    complete: bool


def propose(
    source: Path, folder: Path, encoding: str | None = None, kind: str | None = None
) -> Proposal:
    with profiled(source, encoding, kind) as profile:
        if sets := label_sets_in(profile):
            text = sets_spec_text(profile, sets, folder)
            return Proposal(text, [sets_trial_remark(profile, sets)], complete=True)
        reading = choose(profile)
        return Proposal(
            spec_text(profile, reading, folder),
            remarks_on(profile, reading),
            complete=not reading.doubts,
        )
