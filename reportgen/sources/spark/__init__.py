"""Spark as an engine. The reduction runs on the executors, and only count tables come back."""
