"""`reportgen init --from`: a spec, proposed from a table of predictions."""
