"""Which files a path means. `remote/` and `spark/` apply the same rules to URLs."""
