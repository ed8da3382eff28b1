"""The `Table` type, and the one place that writes and opens Parquet.

Only the declarations are imported here: listing a build's jobs needs no Arrow.
"""

import sys

from oddsbook.store.declare import Chunk, Column, Table

__all__ = ["Chunk", "Column", "Table", "do_without_pandas"]


def do_without_pandas() -> None:
    """For our own short processes: pyarrow would load pandas if it could, which adds a third."""
    sys.modules.setdefault("pandas", None)  # type: ignore[arg-type]
