"""One file or folder a check. Checks read measurements, and return keys, never words."""
