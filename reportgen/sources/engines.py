"""Starting an engine by its name. Each is imported only when it is asked for."""

from collections.abc import Iterator
from contextlib import contextmanager

from reportgen.errors import InputError, SetupError, quote
from reportgen.sources.base import Engine, Resources


@contextmanager
def started(name: str, resources: Resources) -> Iterator[Engine]:
    if name == "local":
        from reportgen.sources.duckdb.engine import local_engine

        with local_engine(resources) as engine:
            yield engine
        return
    if name != "spark":
        raise InputError(f"unknown engine {quote(name)}. Use local or spark.")
    try:
        from reportgen.sources.spark.session import spark_engine
    except ImportError:
        raise SetupError(
            "The Spark engine needs PySpark. Install reportgen's spark extra."
        ) from None
    with spark_engine(resources) as spark:
        yield spark
