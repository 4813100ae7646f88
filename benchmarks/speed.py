"""Time whole processes side by side, on simulated data: `make benchmark`."""

import argparse
import compileall
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from processes import measured

HERE = Path(__file__).parent
PEERS = HERE.parent / ".venv-peers"
REPORTGEN = [sys.executable, "-m", "reportgen"]
# Evidently would otherwise report its use over the network.
QUIET = {"DO_NOT_TRACK": "1", "EVIDENTLY_DISABLE_TELEMETRY": "1", "MPLBACKEND": "Agg"}

SPEC = """\
version: 1
data: {{test: {file}}}
columns: {{id: id, truth: truth, prediction: prediction, score: score}}
positive_class: 1
threshold: 0.5
scenario: fraud
costs: {{fp: 5, fn: {{column: amount}}, currency: USD}}
slices: [region]
requirements: [{{metric: recall, min: 0.6}}]
"""
PLAIN_SPEC = SPEC.replace("id: id, ", "").replace("{{column: amount}}", "100")
PROBABILITIES_SPEC = """\
version: 1
data: {{test: {file}}}
columns: {{truth: truth, probabilities: "p_*"}}
"""
# A softmax over 1,000 classes, in which the true one leads.
PROBABILITIES = """
import sys, duckdb, numpy as np
rng = np.random.default_rng(0)
truth = rng.integers(1000, size=20_000)
odds = np.exp(rng.normal(size=(1000, 20_000)) + 4 * (np.arange(1000)[:, None] == truth))
table = {"truth": truth} | {f"p_{code}": row for code, row in enumerate(odds / odds.sum(axis=0))}
connection = duckdb.connect()
connection.execute("set enable_progress_bar = false")
connection.register("shares", table)
connection.execute(f"copy (from shares) to '{sys.argv[1]}'").fetchall()
"""
ROWS = """
copy (
    select id, truth, (score >= 0.5)::int as prediction, score,
        'region' || id % {regions} as region, round(exp(3 + 3 * random()), 2) as amount
    from (select id, truth, pow(random(), if(truth = 1, 0.5, 6)) as score
        from (select id, (random() < 0.02)::int as truth from range({rows}) cases(id)))
) to '{path}'
"""
# Ten columns of text and ten of numbers. The model is weaker where kind0 is k1 and number0 is high.
WIDE_ROWS = """
copy (
    select * exclude (weak), if(random() < if(weak, 0.4, 0.1), 1 - truth, truth) as prediction
    from (select *, kind0 = 'k1' and number0 >= 62 as weak
        from (select (random() < 0.3)::int as truth, {features} from range({rows})))
) to '{path}'
"""
FEATURES = [
    *(
        f"'k' || floor(random() * {values})::int as kind{index}"
        for index, values in enumerate((5, 2, 2, 3, 3, 4, 6, 8, 12, 30))
    ),
    *(f"20 + floor(random() * {60 * 4**index})::int as number{index}" for index in range(5)),
    *(f"round(exp(6 * random()), {index}) as amount{index}" for index in range(1, 6)),
]
WIDE_SPEC = """\
version: 1
data: {{test: {file}}}
columns: {{truth: truth, prediction: prediction}}
positive_class: 1
"""
# About ten rows for each customer.
CLUSTERED_ROWS = "copy (select *, hash(id) % {clusters} as customer from '{source}') to '{path}'"
# About 1,000 of the rows keep their truth.
FEW_LABELS = """
copy (select * replace (if(id % {every} = 0, truth, null) as truth) from '{source}') to '{path}'
"""
FLOOR = "select truth, prediction, region, sum(score), sum(amount) from '{path}' group by all"


def duckdb_command(query: str) -> list[str]:
    program = "import duckdb, sys; duckdb.execute('set enable_progress_bar = false'); "
    return [sys.executable, "-c", program + "duckdb.execute(sys.argv[1]).fetchall()", query]


def measure(command: list[str], repeats: int) -> tuple[float, float]:
    """Median seconds, and peak megabytes of the largest process."""
    done = [measured(command, QUIET) for _ in range(repeats)]
    return statistics.median(run.seconds for run in done), max(run.megabytes for run in done)


def peers_python() -> str:
    if not (PEERS / "ready").exists():
        subprocess.run([sys.executable, "-m", "venv", PEERS], check=True)
        subprocess.run([PEERS / "bin/pip", "install", "-q", "-r", HERE / "peers.txt"], check=True)
        (PEERS / "ready").touch()
    return str(PEERS / "bin/python")


def prepared(folder: Path, rows: int, suffix: str, regions: int = 8, spec: str = SPEC) -> Path:
    data = folder / f"{rows}-{regions}.{suffix}"
    if not data.exists():
        subprocess.run(
            duckdb_command(ROWS.format(rows=rows, regions=regions, path=data)), check=True
        )
    Path(f"{data}.yaml").write_text(spec.format(file=data.name))
    return data


def audit(data: Path, formats: str) -> list[str]:
    out = str(data.parent / "out")
    return [
        *REPORTGEN,
        "run",
        f"{data}.yaml",
        "--out",
        out,
        "--format",
        formats,
        "--fail-on",
        "never",
    ]


def script(data: Path) -> list[str]:
    return [sys.executable, str(HERE / "peer_script.py"), str(data), str(data.parent / "peer.html")]


def discovery_runs(folder: Path, suffix: str) -> Iterator[tuple[str, list[str], int]]:
    data = folder / f"wide.{suffix}"
    if not data.exists():
        query = WIDE_ROWS.format(features=", ".join(FEATURES), rows=1_000_000, path=data)
        subprocess.run(duckdb_command(query), check=True)
    for name, keys in (("without", ""), ("with", "discover: {columns: all, depth: 2}\n")):
        Path(f"{data}.yaml").write_text(WIDE_SPEC.format(file=data.name) + keys)
        yield f"1,000,000 {suffix} rows, 20 columns, {name} discover", audit(data, "html"), 3


def cluster_runs(folder: Path) -> Iterator[tuple[str, list[str], int]]:
    data = folder / "clustered.csv"
    if not data.exists():
        source = prepared(folder, 10_000_000, "csv")
        query = CLUSTERED_ROWS.format(clusters=1_000_000, source=source, path=data)
        subprocess.run(duckdb_command(query), check=True)
    plain = SPEC.format(file=data.name)
    clustered = plain.replace("{id: id,", "{id: id, cluster: customer,")
    for name, spec in (("without", plain), ("with", clustered)):
        Path(f"{data}.yaml").write_text(spec)
        yield f"10,000,000 CSV rows, {name} 1,000,000 clusters", audit(data, "html"), 3


def sampling_runs(folder: Path, rows: int = 10_000_000) -> Iterator[tuple[str, list[str], int]]:
    labelled, data = prepared(folder, rows, "csv"), folder / f"few-labels-{rows}.csv"
    if not data.exists():
        query = FEW_LABELS.format(every=rows // 1000 | 1, source=labelled, path=data)
        subprocess.run(duckdb_command(query), check=True)
    Path(f"{data}.yaml").write_text(SPEC.format(file=f"{{path: {data.name}, sampled_by: []}}"))
    yield f"{rows:,} CSV rows, all labelled", audit(labelled, "html"), 3
    yield f"{rows:,} CSV rows, 1,000 labels", audit(data, "html"), 3
    # Once, since a second draw into the folder would add to the first.
    with tempfile.TemporaryDirectory() as out:
        command = [*REPORTGEN, "sample", f"{labelled}.yaml", "--cases", "1000", "--out", out]
        yield f"{rows:,} CSV rows, drawing 1,000", command, 1


def plain_runs(folder: Path) -> Iterator[tuple[str, list[str], int]]:
    """With fixed costs, and no id column."""
    for rows, suffix, formats in (
        (10_000, "csv", "html,pdf"),
        (2_000_000, "csv", "html"),
        (2_000_000, "jsonl", "html"),
        (10_000_000, "csv", "html"),
    ):
        data = prepared(folder, rows, suffix, spec=PLAIN_SPEC)
        yield f"{rows:,} {suffix} rows, plain spec, to {formats}", audit(data, formats), 3
        if rows != 2_000_000:
            yield f"{rows:,} {suffix} rows, script", script(data), 3


def several_runs(folder: Path, count: int = 12) -> Iterator[tuple[str, list[str], int]]:
    data = prepared(folder, 10_000, "csv", spec=PLAIN_SPEC)
    specs = [str(shutil.copy(f"{data}.yaml", folder / f"model{n}.yaml")) for n in range(count)]
    options = ["--out", str(folder / "several"), "--format", "html,pdf", "--fail-on", "never"]
    yield f"{count} specs of 10,000 rows, to html,pdf", [*REPORTGEN, "run", *specs, *options], 3
    in_turn = ["sh", "-c", " && ".join([shlex.join(script(data))] * count)]
    yield f"{count} runs of the script", in_turn, 1


def probability_runs(folder: Path, suffix: str) -> Iterator[tuple[str, list[str], int]]:
    data, name = folder / f"probabilities.{suffix}", f"20,000 {suffix} rows of 1,000 probabilities"
    if not data.exists():
        subprocess.run([sys.executable, "-c", PROBABILITIES, data], check=True)
    Path(f"{data}.yaml").write_text(PROBABILITIES_SPEC.format(file=data.name))
    yield f"{name}: reportgen", audit(data, "json"), 1
    yield f"{name}: script", [sys.executable, str(HERE / "peer_probabilities.py"), str(data)], 1


def parquet_runs(folder: Path, rows: int) -> Iterator[tuple[str, list[str], int]]:
    repeats = 3 if rows < 100_000_000 else 1
    for name, spec in (("plain spec", PLAIN_SPEC), ("with ids and amounts", SPEC)):
        data = prepared(folder, rows, "parquet", spec=spec)
        yield f"{rows:,} Parquet rows, {name}", audit(data, "html"), repeats


def runs(folder: Path, parts: list[str]) -> Iterator[tuple[str, list[str], int]]:
    for rows in (10_000, 1_000_000, 10_000_000) if "csv" in parts else ():
        data, page = prepared(folder, rows, "csv"), str(folder / "peer.html")
        yield f"{rows:,} CSV rows: reportgen", audit(data, "html"), 3
        yield f"{rows:,} CSV rows: bare DuckDB pass", duckdb_command(FLOOR.format(path=data)), 3
        for peer in (peer for peer in ("script", "evidently") if peer in parts):
            python = peers_python() if peer == "evidently" else sys.executable
            command = [python, str(HERE / f"peer_{peer}.py"), str(data), page]
            yield f"{rows:,} CSV rows: {peer}", command, 3 if rows < 1_000_000 else 1
    if "plain" in parts:
        yield from plain_runs(folder)
    if "several" in parts:
        yield from several_runs(folder)
    for suffix in ("parquet", "csv") if "probabilities" in parts else ():
        yield from probability_runs(folder, suffix)
    if "small" in parts:
        yield "--help", [*REPORTGEN, "--help"], 5
        small = f"{prepared(folder, 10_000, 'csv')}.yaml"
        yield "checking a spec", [*REPORTGEN, "validate", "--no-data", small], 5
        yield "1,000,000 CSV rows to PDF", audit(prepared(folder, 1_000_000, "csv"), "html,pdf"), 3
        sliced = prepared(folder, 1_000_000, "csv", regions=1000)
        yield "1,000,000 CSV rows, 1,000 slices, to JSON", audit(sliced, "json"), 3
    for suffix in ("csv", "parquet") if "discovery" in parts else ():
        yield from discovery_runs(folder, suffix)
    if "sampling" in parts:
        yield from sampling_runs(folder)
    if "clusters" in parts:
        yield from cluster_runs(folder)
    for rows in (10_000_000, 100_000_000) if "parquet" in parts else ():
        yield from parquet_runs(folder, rows)
    if "billion" in parts:
        data = prepared(folder, 1_000_000_000, "parquet", spec=PLAIN_SPEC)
        yield "1,000,000,000 Parquet rows, plain spec", audit(data, "html,json"), 1


def main() -> None:
    everything = ["csv", "script", "evidently", "plain", "several", "probabilities", "small"]
    everything += ["discovery", "clusters", "sampling", "parquet"]
    parser = argparse.ArgumentParser(description=__doc__)
    choices = f"of {', '.join(everything)}; billion runs only when named, and writes 17 GB"
    parser.add_argument("parts", nargs="*", default=everything, help=choices)
    parser.add_argument("--folder", type=Path, help="keep the data here for the next run")
    options = parser.parse_args()
    # An install compiles the package, and a checkout may never have been.
    compileall.compile_dir(HERE.parent / "reportgen", quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.folder or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        print("| run | seconds | MB |\n|---|---:|---:|")
        for name, command, repeats in runs(folder, options.parts):
            seconds, megabytes = measure(command, repeats)
            print(f"| {name} | {seconds:.2f} | {megabytes:,.0f} |", flush=True)


if __name__ == "__main__":
    main()
