"""The checklist: one file a check. Checks read the result, and return keys, never words."""
