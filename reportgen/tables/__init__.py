"""Cells, score tables and the requests for them: plain data, which every stage may read."""
