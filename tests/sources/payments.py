"""One small table, its numbers worked by hand, and ways to save it."""

import csv
import io
import json
from datetime import date

import openpyxl
import pytest

import reportgen
from tests.support import AS_OF

HEADER = ["id", "day", "region", "label", "decision", "score", "amount"]
ROWS = [
    ["a1", date(2026, 9, 30), "north", "fraud", "fraud", 0.9, 1250.5],
    ["a2", date(2026, 10, 1), "north", "fraud", "legit", 0.4, 2000.25],
    ["a3", date(2026, 10, 13), "süd", "legit", "fraud", 0.7, 30.0],
    ["a4", date(2026, 10, 31), "süd", "legit", "legit", 0.1, 12.5],
    ["a5", date(2026, 11, 1), "north", "fraud", "fraud", 0.8, 99.0],
    ["a6", date(2026, 11, 2), "süd", "fraud", "legit", 0.25, 1.125],
    ["a7", date(2026, 11, 20), "north", "legit", "legit", 0.2, 7.0],
    ["a8", date(2026, 11, 30), "north", "legit", "legit", 0.05, 8.0],
]
COLUMNS = {name: [row[index] for row in ROWS] for index, name in enumerate(HEADER)}
SPEC = {
    "version": 1,
    "columns": {
        "truth": "label",
        "prediction": "decision",
        "score": "score",
        "id": "id",
        "time": "day",
    },
    "positive_class": "fraud",
    "costs": {"fp": 5, "fn": {"column": "amount"}},
    "slices": ["region"],
    "period": "month",
    "privacy": {"min_cases": 1},
}
NUMBERS = {
    "outcomes": {"tp": 2, "fp": 1, "fn": 2, "tn": 3},
    "cost": 5 + 2000.25 + 1.125,
    "roc_auc": pytest.approx(14 / 16),
    "brier": pytest.approx((0.01 + 0.36 + 0.49 + 0.01 + 0.04 + 0.5625 + 0.04 + 0.0025) / 8),
    "regions": {"north": 5, "süd": 3},
    "months": {"2026-09": 1, "2026-10": 3, "2026-11": 4},
}


def run(source=None, frame=None, as_of=AS_OF, **keys):
    """The result as plain data."""
    data = {} if source is None else {"data": {"test": source}}
    given = None if frame is None else {"test": frame}
    return reportgen.audit(SPEC | data | keys, given, as_of=as_of).model_dump(mode="json")


def numbers(source=None, frame=None, **keys):
    result = run(source, frame, **keys)
    overall = result["overall"]
    return {
        "outcomes": overall["outcomes"],
        "cost": overall["cost"]["total"],
        "roc_auc": overall["metrics"]["roc_auc"]["value"],
        "brier": overall["metrics"]["brier"]["value"],
        "regions": {name: part["cases"] for name, part in result["slices"]["region"].items()},
        "months": {name: part["cases"] for name, part in result["periods"].items()},
    }


def refusal(source=None, frame=None, **keys):
    with pytest.raises(reportgen.InputError) as caught:
        run(source, frame, **keys)
    return str(caught.value)


def lacking(message, *parts):
    return [part for part in parts if part not in message]


def changed(column, values):
    """The rows with new values in one column: from a function, or by row index."""
    at, rows = HEADER.index(column), [list(row) for row in ROWS]
    for index, row in enumerate(rows):
        row[at] = values(row[at]) if callable(values) else values.get(index, row[at])
    return rows


def text(rows=ROWS, header=HEADER, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **{"lineterminator": "\n"} | dialect).writerows([header, *rows])
    return stream.getvalue()


def json_lines(rows=ROWS):
    return "".join(
        json.dumps(dict(zip(HEADER, row, strict=True)), default=str) + "\n" for row in rows
    )


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path
