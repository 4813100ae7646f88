"""Make the example of annotators again. See data/CREDITS.md for what FOLDER must hold.

python configs/make_votes_data.py FOLDER
"""

import json
import sys
from pathlib import Path

import pandas as pd
from make_data import DATA, checked, save

RATINGS = "amazonReviewSnippets_anonDataRatings.txt"
SHA256 = {RATINGS: "d7d909adab91e0b4d5084251fc825f15baff66277c52eaa705b40fc464fa274b"}
VOTES = 4


def vote(rating: int) -> str:
    return "neutral" if rating == 0 else "positive" if rating > 0 else "negative"


def votes(folder: Path) -> None:
    """The first ratings of each sentence that the example `prompts` has answers for."""
    text = checked(folder / RATINGS, SHA256).read_text(encoding="utf-8-sig")
    lines = [line.split("\t") for line in text.splitlines()]
    ratings = {f"review{line[0]}": json.loads(line[3]) for line in lines}
    answered = pd.read_csv(DATA / "prompts.csv.gz")
    columns = {"id": list(answered["id"]), "answer": list(answered["base_choice"])}
    for place in range(VOTES):
        columns[f"vote{place + 1}"] = [vote(ratings[id_][place]) for id_ in answered["id"]]
    save("votes.csv.gz", columns)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    votes(Path(sys.argv[1]))
