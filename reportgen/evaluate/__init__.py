"""From a spec and its count tables to the result."""
