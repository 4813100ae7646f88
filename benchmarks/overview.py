"""The overview of 100 models with 24 editions each, which should take under 15 s on 2 cores.

    python benchmarks/overview.py [SPEC]

Every stored result is a copy of one audit under another name and edition. The default spec gives
a large one, with slices, weeks, a challenger and a previous period.
"""

import json
import sys
import tempfile
from pathlib import Path

from processes import measured

import reportgen

MODELS, EDITIONS = 100, 24
DEFAULT_SPEC = Path(__file__).parent.parent / "configs" / "fraud-monthly.yaml"


def store_results(spec: Path, folder: Path) -> int:
    """Returns the size of one, in bytes."""
    result = reportgen.audit(spec, as_of="2026-11-05")
    (path,) = reportgen.write(result, folder / "original", "json")[:1]
    document = json.loads(path.read_bytes()) | {"name": "@name", "edition": "@edition"}
    text = json.dumps(document, indent=1) + "\n"
    for model in range(MODELS):
        for month in range(EDITIONS):
            name, edition = f"model-{model}", f"{2025 + month // 12}-{month % 12 + 1:02}"
            (home := folder / "reports" / name / edition).mkdir(parents=True)
            (home / "report.json").write_text(
                text.replace("@name", name).replace("@edition", edition)
            )
    return len(text)


def main() -> None:
    spec = Path(sys.argv[1]) if len(sys.argv) > 1 else DEFAULT_SPEC
    with tempfile.TemporaryDirectory() as scratch:
        size = store_results(spec, Path(scratch))
        print(f"{MODELS} models, {EDITIONS} editions, {size / 1000:.0f} kB for each result")
        command = [sys.executable, "-m", "reportgen", "overview", f"{scratch}/reports"]
        command += ["--as-of", "2026-11-05", "--fail-on", "never"]
        for formats in ("json", "html,pdf,md,json"):
            run = measured([*command, "--format", formats])
            print(f"{formats}: {run.cpu_seconds:.1f} s of CPU, {run.seconds:.1f} s elapsed")


if __name__ == "__main__":
    main()
