"""Users' text and file names, made safe to show and to store."""

import os
import re

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def _escape(match: re.Match[str]) -> str:
    character = match[0]
    return " " if character in "\t\n\r" else ascii(character).strip("'")


def printable(text: str) -> str:
    """Control characters as visible escapes, since they break XML and can steer a terminal."""
    return _UNPRINTABLE.sub(_escape, text)


def storable(file_name: str) -> str:
    """With U+FFFD for each byte that is no UTF-8, which a file's name can hold and JSON cannot."""
    return os.fsencode(file_name).decode(errors="replace")
