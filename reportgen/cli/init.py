"""`reportgen init`."""

import re
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reportgen.errors import InputError, did_you_mean, listing, quote
from reportgen.propose.roles import MOST_LISTED, Roles

if TYPE_CHECKING:
    from reportgen.propose.proposal import Proposal

CONFIGS = Path(__file__).parent.parent / "configs"
_DEFAULT_EXAMPLE = "screening"
# A folder of several specs, where the others are one spec each.
_TEAM = "team"
_MENTIONED_FILE = re.compile(r"data/[\w.-]+\w|policy\.yaml")
_QUESTIONS = {
    "truth": "Which column holds the true class?",
    "prediction": "Which column holds the model's decision?",
    "score": "Which column holds the model's score?",
    "positive": "Which class is the score for?",
}


def examples() -> list[str]:
    return sorted(path.stem for path in CONFIGS.glob("*.yaml") if path.stem != "policy")


def _example_files(name: str) -> dict[str, bytes]:
    if name == _TEAM:
        folder = CONFIGS / _TEAM
        paths = sorted(path for kind in ("yaml", "csv", "sh") for path in folder.rglob(f"*.{kind}"))
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    if name not in examples():
        known = [*examples(), _TEAM]
        raise InputError(
            f"--example: no example {quote(name)}; there are {listing(known)}."
            f"{did_you_mean(name, known)}"
        )
    files = {"report.yaml": (CONFIGS / f"{name}.yaml").read_bytes()}
    waiting = ["report.yaml"]
    while waiting:
        text = files[waiting.pop()].decode()
        for mentioned in set(_MENTIONED_FILE.findall(text)) - files.keys():
            files[mentioned] = (CONFIGS / mentioned).read_bytes()
            if mentioned.endswith(".yaml"):
                waiting.append(mentioned)
    return files


def _as_draft(spec: bytes) -> bytes:
    mark = sha256(spec).hexdigest()[:8]
    return f"# Unfinished ({mark}): init may replace this file until you edit it.\n".encode() + spec


def _is_draft(path: Path) -> bool:
    """So that the command can be run again, with the flag that it asked for."""
    content = path.read_bytes() if path.is_file() else b""
    return content == _as_draft(content.partition(b"\n")[2])


def _refuse_overwriting(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        path = folder / name
        # Examples share their data and their policy, so a second one may find them there.
        is_shared = name != "report.yaml" and path.is_file() and path.read_bytes() == content
        if path.exists() and not is_shared and not _is_draft(path):
            raise InputError(
                f"{path} exists already, and init never overwrites. Choose another folder."
            )
    for place in (folder, *folder.parents):
        if place.is_file():
            raise InputError(f"{place} is a file. Give a folder.")


def _write_new(folder: Path, files: dict[str, bytes]) -> None:
    _refuse_overwriting(folder, files)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _answer(flag: str) -> str:
    try:
        return input(f"{_QUESTIONS[flag]} (Enter leaves it open) ").strip()
    except EOFError:
        return ""


def _settled(propose: Callable[[Roles], "Proposal"], roles: Roles) -> "Proposal":
    """On a terminal, it asks for what it cannot tell."""
    proposal = propose(roles)
    is_attended = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    while is_attended and (flag := proposal.wanted):
        print(*proposal.remarks, f"There are {listing(proposal.choices, MOST_LISTED)}.", sep="\n")
        if not (answer := _answer(flag)):
            break
        try:
            answered = replace(roles, **{flag: answer})
            proposal, roles = propose(answered), answered
        except InputError as error:
            print(error)
    return proposal


def init(
    folder: Annotated[
        Path, typer.Argument(metavar="[DIR]", help="Where to write report.yaml.")
    ] = Path(),
    example: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Copy an example: screening, fraud, fraud-monthly, credit, income, digits, "
            "router, prompts, books, spam, animals, alerts, judge, pending, votes, queue, or team, "
            "which has several models.",
        ),
    ] = None,
    source: Annotated[
        Path | None,
        typer.Option("--from", metavar="DATA_FILE", help="Propose a spec for this file."),
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="That file's encoding. Default: UTF-8.")
    ] = None,
    kind: Annotated[
        str | None,
        typer.Option(
            "--format", metavar="NAME", help="That file's format, if its name does not tell."
        ),
    ] = None,
    truth: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="That file's true class.")
    ] = None,
    prediction: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The model's decision.")
    ] = None,
    score: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="The model's score, or one of its probabilities."),
    ] = None,
    positive: Annotated[
        str | None, typer.Option(metavar="CLASS", help="The class that the model looks for.")
    ] = None,
) -> None:
    """Write a commented starter spec."""
    roles = Roles(truth, prediction, score, positive)
    for option, given in {"encoding": encoding, "format": kind, **vars(roles)}.items():
        if given is not None and source is None:
            raise InputError(
                f"init: --{option} describes the file of --from. Give both, or neither."
            )
    if example is not None and source is not None:
        raise InputError("init: give --example or --from, not both.")
    proposal = None
    if source is None:
        files = _example_files(example or _DEFAULT_EXAMPLE)
    else:
        from reportgen.propose.proposal import propose

        _refuse_overwriting(folder, {"report.yaml": b""})
        proposal = _settled(partial(propose, source, folder, encoding, kind), roles)
        text = proposal.spec.encode()
        files = {"report.yaml": text if proposal.complete else _as_draft(text)}
    _write_new(folder, files)
    if example == _TEAM:
        print(f"Wrote five simulated models to {folder}. Run:\n  sh {folder / 'run.sh'}")
        return
    spec = folder / "report.yaml"
    next_step = "Run"
    if proposal is not None:
        print(*proposal.remarks, sep="\n")
        next_step = "Confirm the lines marked CONFIRM, then run"
        if not proposal.complete:
            next_step = (
                f"Run init again with --{proposal.wanted}, or complete the lines marked FILL IN. "
                "Confirm those marked CONFIRM, then run"
            )
    print(f"Wrote {spec}. {next_step}:\n  reportgen run {spec}")
