"""A label file, joined to the rows."""
