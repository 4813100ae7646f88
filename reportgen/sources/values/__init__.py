"""How a value is read. Each engine puts these rules into SQL, in its own `values.py`."""
