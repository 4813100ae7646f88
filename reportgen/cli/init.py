"""`reportgen init`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from reportgen.errors import InputError, did_you_mean, listing, quote

CONFIGS = Path(__file__).parent.parent / "configs"
_DEFAULT_EXAMPLE = "screening"
# A folder of several specs, where the others are one spec each.
_TEAM = "team"
_MENTIONED_FILE = re.compile(r"data/[\w.-]+\w|policy\.yaml")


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


def _write_new(folder: Path, files: dict[str, bytes]) -> None:
    """Nothing is written if any of them would overwrite another file."""
    for name, content in files.items():
        path = folder / name
        # Examples share their data and their policy, so a second one may find them there.
        is_shared = name != "report.yaml" and path.is_file() and path.read_bytes() == content
        if path.exists() and not is_shared:
            raise InputError(
                f"{path} exists already, and init never overwrites. Choose another folder."
            )
    for place in (folder, *folder.parents):
        if place.is_file():
            raise InputError(f"{place} is a file. Give a folder.")
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def init(
    folder: Annotated[
        Path, typer.Argument(metavar="[DIR]", help="Where to write report.yaml.")
    ] = Path(),
    example: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Copy an example: screening, fraud, fraud-monthly, credit, income, digits, "
            "alerts, router, prompts, books, spam, animals, or team, which has several models.",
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
) -> None:
    """Write a commented starter spec."""
    for option, given in (("--encoding", encoding), ("--format", kind)):
        if given is not None and source is None:
            raise InputError(f"init: {option} describes the file of --from. Give both, or neither.")
    if example is not None and source is not None:
        raise InputError("init: give --example or --from, not both.")
    proposal = None
    if source is None:
        files = _example_files(example or _DEFAULT_EXAMPLE)
    else:
        from reportgen.propose.proposal import propose

        proposal = propose(source, folder, encoding, kind)
        files = {"report.yaml": proposal.spec.encode()}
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
            next_step = "Complete the lines marked FILL IN, confirm those marked CONFIRM, then run"
    print(f"Wrote {spec}. {next_step}:\n  reportgen run {spec}")
