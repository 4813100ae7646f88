"""Make the examples of text models again. See data/CREDITS.md for what FOLDER must hold.

python configs/make_text_data.py FOLDER [router] [books] [prompts]
"""

import json
import lzma
import sys
from collections import Counter
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from make_data import checked, save
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

SHA256 = {
    "THUOCL.json": "d633faa177bd8b02ae48924013af80d097142a2fa583f1cfdd2ff1af666a8629",
    "Rdata.rdb": "cdcccf62db93d1cfb3ec16a56d3294b3de21404aa10dfb334df248a2a25511c3",
    "Rdata.rdx": "031dc012e6aa05d4ba00056382323aa52a897b05fdc4b6e61357b5d5a8e43ec0",
    "amazonReviewSnippets_GroundTruth.txt": (
        "11a9807a0974a2506a2d3b4851eaf69b3d6d20688ce4923adda2312a4f6dd6c2"
    ),
}
TOPIC_NAMES = {"IT": "信息技术"}
# A book has a genre if one of its Library of Congress subject headings matches.
GENRES = {
    "fiction": r"(?i)\bfiction\b|\bstories\b",
    "children": r"Juvenile|Children's",
    "history": r"\bHistory\b|Historical fiction",
    "biography": r"Biography",
    "travel": r"Description and travel|Voyages|Travel",
    "poetry": r"(?i)\bpoetry\b",
    "drama": r"(?i)\bdrama\b",
    "periodical": r"(?i)\bperiodicals\b",
    "science_fiction": r"Science fiction",
    "mystery": r"Detective and mystery|Mystery",
}
LANGUAGES = {"en": "English", "fr": "French", "de": "German", "fi": "Finnish"}
SMALL, BASE = "google/flan-t5-small", "google/flan-t5-base"
# Assumed, and the same for input and output. No vendor charges these.
USD_PER_MILLION_TOKENS = {SMALL: 0.10, BASE: 0.40}
OPEN = "{text}\nWhat is the sentiment of this review?"
CHOICE = "Review: {text}\nIs this review positive or negative?"
EXAMPLES = (
    "Review: it broke after a week.\nSentiment: negative\n\n"
    "Review: the sound is superb.\nSentiment: positive\n\n"
    "Review: {text}\nSentiment:"
)
SETUPS = {
    "small_open": (SMALL, OPEN),
    "small_choice": (SMALL, CHOICE),
    "small_examples": (SMALL, EXAMPLES),
    "base_choice": (BASE, CHOICE),
}


def router(folder: Path) -> None:
    """Sends a Chinese term to its topic. Terms that are listed under two topics are left out."""
    lists = json.loads(checked(folder / "THUOCL.json", SHA256).read_text(encoding="utf-8"))
    listed = {(term.strip("\ufeff "), topic) for topic, terms in lists.items() for term in terms}
    times = Counter(term for term, _ in listed)
    pairs = sorted(pair for pair in listed if pair[0] and times[pair[0]] == 1)
    drawn = np.random.default_rng(0).permutation(len(pairs))
    terms = np.array([pairs[row][0] for row in drawn])
    topics = np.array([TOPIC_NAMES.get(pairs[row][1], pairs[row][1]) for row in drawn])
    train = slice(6000, None)
    model = make_pipeline(
        TfidfVectorizer(analyzer="char_wb", ngram_range=(1, 2), min_df=2),
        LogisticRegression(C=10, max_iter=1000),
    ).fit(terms[train], topics[train])
    for name, start in {"router-validation.csv.gz": 0, "router.csv.gz": 3000}.items():
        rows = np.arange(start, start + 3000)
        chances = model.predict_proba(terms[rows])
        answers = model.classes_[np.argsort(-chances, axis=1, kind="stable")]
        columns = {
            "id": rows + 1,
            "truth": topics[rows],
            "prediction": answers[:, 0],
            "confidence": chances.max(axis=1).round(4),
            "second": answers[:, 1],
            "third": answers[:, 2],
        }
        save(name, columns)


def r_table(folder: Path, name: str) -> Any:
    """Reads a table from an installed R package, where each is a raw xz stream after 5 bytes."""
    rdata = import_module("rdata")
    index = rdata.read_rds(checked(folder / "Rdata.rdx", SHA256))
    start, size = index["variables"][name]
    packed = checked(folder / "Rdata.rdb", SHA256).read_bytes()[start + 5 : start + size]
    filters = [{"id": lzma.FILTER_LZMA2, "dict_size": 1 << 26}]
    content = lzma.decompress(packed, lzma.FORMAT_RAW, filters=filters)
    return rdata.conversion.convert(rdata.parser.parse_data(content, extension=".rds"))


def books(folder: Path) -> None:
    """Tags a book with its genres from its title and its author."""
    subjects = r_table(folder, "gutenberg_subjects").query("subject_type == 'lcsh'")
    headings = subjects.groupby("gutenberg_id")["subject"].agg("\n".join).rename("headings")
    catalogue = r_table(folder, "gutenberg_metadata").drop_duplicates("gutenberg_id")
    catalogue = catalogue.dropna(subset="title").join(headings, on="gutenberg_id", how="inner")
    # One edition of each title, so that none is both learnt from and judged.
    catalogue = catalogue.drop_duplicates("title").sample(frac=1, random_state=0)
    author = " author" + catalogue["gutenberg_author_id"].astype("string").fillna("")
    text = (catalogue["title"] + author).to_numpy()
    train = slice(6000, None)
    features = TfidfVectorizer(min_df=2, sublinear_tf=True).fit(text[train]).transform(text)
    truth = pd.DataFrame({g: catalogue["headings"].str.contains(p) for g, p in GENRES.items()})
    columns = {
        "id": catalogue["gutenberg_id"].to_numpy(int),
        "truth": np.array(["|".join(truth.columns[row]) for row in truth.to_numpy(bool)]),
        "language": np.array([LANGUAGES.get(code, "other") for code in catalogue["language"]]),
    }
    for genre in GENRES:
        model = LogisticRegression(C=10, solver="liblinear", random_state=0)
        model.fit(features[train], truth[genre].to_numpy(bool)[train])
        columns[f"p_{genre}"] = model.predict_proba(features)[:, 1].round(3)
    for name, start in {"books-validation.csv.gz": 0, "books.csv.gz": 3000}.items():
        rows = start + np.argsort(columns["id"][start : start + 3000])
        save(name, {column: values[rows] for column, values in columns.items()})


def ask(model_name: str, questions: list[str]) -> tuple[list[str], list[int]]:
    """Each greedy answer, and the tokens read and written for it, end marks included."""
    transformers = import_module("transformers")
    tokenizer = transformers.AutoTokenizer.from_pretrained(model_name)
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(model_name)
    answers, tokens = [""] * len(questions), [0] * len(questions)
    by_length = sorted(range(len(questions)), key=lambda row: len(questions[row]))
    for start in range(0, len(questions), 25):
        rows = by_length[start : start + 25]
        batch = tokenizer([questions[row] for row in rows], padding=True, return_tensors="pt")
        written = model.generate(**batch, max_new_tokens=8, do_sample=False)
        for row, read, answer in zip(rows, batch["attention_mask"], written, strict=True):
            answers[row] = tokenizer.decode(answer, skip_special_tokens=True)
            tokens[row] = int(read.sum() + (answer != tokenizer.pad_token_id).sum())
    return answers, tokens


def prompts(folder: Path) -> None:
    """Sentences whose mean rating, from -4 to 4, is at least 0.5 away from neutral."""
    path = checked(folder / "amazonReviewSnippets_GroundTruth.txt", SHA256)
    lines = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]
    rated = pd.DataFrame(lines, columns=["id", "rating", "text"]).astype({"rating": float})
    rated = rated[rated["rating"].abs() >= 0.5].drop_duplicates("text")
    rated = rated.sample(500, random_state=0).sort_index()
    columns = {
        "id": "review" + rated["id"],
        "truth": np.where(rated["rating"] > 0, "positive", "negative"),
    }
    for name, (model, prompt) in SETUPS.items():
        answers, tokens = ask(model, [prompt.format(text=text) for text in rated["text"]])
        price = USD_PER_MILLION_TOKENS[model] / 1e6
        columns[name] = answers
        columns[f"{name}_tokens"] = tokens
        columns[f"{name}_usd"] = [f"{count * price:.7f}" for count in tokens]
    save("prompts.csv.gz", columns)
    kept = pd.DataFrame(columns).sample(150, random_state=0).sort_index()
    save("judge-labels.csv", {"id": kept["id"], "person": kept["truth"]})


if __name__ == "__main__":
    examples = {"router": router, "books": books, "prompts": prompts}
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(examples):
        sys.exit(__doc__)
    for example in sys.argv[2:] or examples:
        examples[example](Path(sys.argv[1]))
