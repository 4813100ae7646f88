"""What the user says of the file: `--truth`, `--prediction`, `--score` and `--positive`."""

from dataclasses import dataclass, replace

from reportgen.errors import InputError, did_you_mean, listing, quote
from reportgen.labels import match

MOST_LISTED = 100


@dataclass(frozen=True)
class Roles:
    truth: str | None = None
    prediction: str | None = None
    score: str | None = None
    positive: str | None = None

    def among(self, columns: list[str]) -> "Roles":
        """With each name as the file spells it."""
        flags: dict[str, str] = {}
        for flag in ("truth", "prediction", "score"):
            if (name := getattr(self, flag)) is None:
                continue
            if (column := match(name, columns)) is None:
                raise InputError(
                    f"--{flag}: no column {quote(name)}; there are "
                    f"{listing(columns, MOST_LISTED)}.{did_you_mean(name, columns)}"
                )
            if column in flags:
                raise InputError(
                    f"--{flags[column]} and --{flag} both name {quote(column)}. Give each its own."
                )
            flags[column] = flag
        return replace(self, **{flag: column for column, flag in flags.items()})
