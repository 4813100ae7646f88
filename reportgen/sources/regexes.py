"""Users' text inside a regular expression that DuckDB and Spark read alike."""


def literally(text: str) -> str:
    return "".join(f"\\x{{{ord(character):x}}}" for character in text)
