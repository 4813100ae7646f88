"""Each stated limit, in a real process with a cap on memory and on processor time."""

import json
import resource
import zipfile

import openpyxl
import pytest

from tests.sources.formats.workbooks.spreadsheets import ods, ods_row
from tests.sources.payments import lacking, save, text
from tests.support import cli

SPEC = "version: 1\ndata: {test: a.csv}\ncolumns: {truth: t, prediction: p}\n"


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (1_500_000_000,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


@pytest.fixture
def capped(tmp_path):
    def run(spec=SPEC, rows=()):
        save(tmp_path / "a.csv", text(rows, ["t", "p", "g"]))
        path = save(tmp_path / "a.yaml", spec)
        # Each thread has a stack and buffers, so the cap would depend on the machine.
        threads = {"REPORTGEN_THREADS": "2", "OPENBLAS_NUM_THREADS": "1"}
        options = ["--out", tmp_path / "out", "--format", "json", "--fail-on", "never"]
        return cli("run", path, *options, env=threads, preexec_fn=cap)

    return run


def refused(done, *parts):
    assert done.returncode == 2, done.stderr
    assert not lacking(done.stderr, *parts)


def result_in(folder, done):
    assert done.returncode == 0, done.stderr
    return json.loads((folder / "out" / "report.json").read_bytes())


def test_5000_classes_work(capped, tmp_path):
    rows = [(n, (n + wrong) % 5000, "") for n in range(5000) for wrong in (0, 0, 0, 1)]
    result = result_in(tmp_path, capped(rows=rows))
    assert len(result["classes"]) == 5000
    assert result["overall"]["metrics"]["macro_f1"]["value"] == pytest.approx(0.75)


@pytest.mark.parametrize("classes", [5001, 300_000])
def test_more_classes_are_refused(capped, classes):
    refused(capped(rows=[(n, 0, "") for n in range(classes)]), "5,000", "id", "columns.truth")


def sliced(values):
    rows = [(t, p, n) for n in range(values) for t, p in ("11", "10", "00")]
    return SPEC + "positive_class: 1\nslices: [g]\nprivacy: {min_cases: 1}\n", rows


def test_1000_slice_values_work(capped, tmp_path):
    assert len(result_in(tmp_path, capped(*sliced(1000)))["slices"]["g"]) == 1000


def test_more_slice_values_are_refused(capped):
    refused(capped(*sliced(1001)), "1,000", "'g'", "id")


SPECS = {
    "1 MB": SPEC + "#" * 1_000_000,
    "20 levels": SPEC + "about: " + "[" * 400_000,
    "refers to itself": SPEC + "about: &a [*a]",
    "aliases": SPEC
    + "x0: &x0 [a, a]\n"
    + "".join(f"x{n + 1}: &x{n + 1} [{f'*x{n}, ' * 9}]\n" for n in range(12)),
}


@pytest.mark.parametrize("cause", SPECS)
def test_spec_limits(capped, cause):
    refused(capped(SPECS[cause]), "a.yaml", cause)


def test_a_workbook_that_unpacks_too_far(capped, tmp_path):
    with (
        zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
        book.open("xl/sharedStrings.xml", "w") as stream,
    ):
        for _ in range(1001):
            stream.write(b" " * 1_000_000)
    refused(capped(SPEC.replace("a.csv", "a.xlsx")), "1 GB", "CSV")


def with_stray_cell(path, address):
    book = openpyxl.Workbook()
    for row in (["t", "p"], [1, 1], [0, 0]):
        book.active.append(row)
    book.create_sheet("Notes").append(["note"])
    book["Notes"][address] = "stray"
    book.save(path)
    return SPEC.replace("a.csv", path.name) + "positive_class: 1\n"


@pytest.mark.parametrize("address", ["XFD1048576", "AD1000000"])
def test_a_stray_cell_far_away(capped, tmp_path, address):
    spec = with_stray_cell(tmp_path / "a.xlsx", address)
    refused(capped(spec), "'Notes'", "10,000,000", "stray cells")


def test_a_stray_cell_within_the_limit(capped, tmp_path):
    spec = with_stray_cell(tmp_path / "a.xlsx", "J999990")
    assert result_in(tmp_path, capped(spec))["rows"]["used"] == 2


@pytest.mark.parametrize("filler", ["", 'office:value-type="float" office:value="1"'])
def test_repeated_cells_in_an_ods(capped, tmp_path, filler):
    run = f'<table:table-cell table:number-columns-repeated="60" {filler}/>'
    rows = f'<table:table-row table:number-rows-repeated="999998">{run}</table:table-row>'
    ods(tmp_path / "a.ods", ods_row("t", "p"), rows, ods_row(run, "stray"))
    refused(capped(SPEC.replace("a.csv", "a.ods")), "1,000,000 rows by 61", "10,000,000")
