"""Which rows are judged."""
