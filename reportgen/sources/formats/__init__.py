"""Kinds of file, as far as Python reads them for any engine.

To add one, list its suffixes and options in `kinds.py`, and its name in the spec's `format`. Then
write a reader in `duckdb/` that gives a `RawTable`, and call it from `LocalEngine._read_file`.
"""
