"""Open a table's file. Whatever is wrong with it becomes an error that names the file."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from oddsbook.errors import DamagedTableError, NewerFormatError
from oddsbook.store.about import FORMAT_VERSION, METADATA_KEY, About

if TYPE_CHECKING:
    import polars as pl

Where = Mapping[str, Iterable[Any]]


class Stored:
    """A table on disk. Opening reads the footer; each read checks the pages that it touches."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self.reading():
            # Held open, so that a build which replaces the file cannot mix two tables in a lookup.
            self._source = pa.OSFile(str(path))
            self.file = pq.ParquetFile(self._source, page_checksum_verification=True)
            self.about: About = json.loads(self.file.metadata.metadata[METADATA_KEY.encode()])
            version = self.about["format_version"]
            if version > FORMAT_VERSION:
                raise NewerFormatError(
                    f"{path} has format version {version}, and this oddsbook reads up to "
                    f"{FORMAT_VERSION}. Upgrade oddsbook."
                )

    def read(self, columns: Sequence[str] | None = None, where: Where | None = None) -> pa.Table:
        """The rows in which each named column has one of the given values."""
        filters = [(column, "in", list(values)) for column, values in (where or {}).items()]
        with self.reading():
            return pq.read_table(
                self._source,
                columns=columns,
                filters=filters or None,
                page_checksum_verification=True,
            )

    def rows(
        self, columns: Sequence[str] | None = None, where: Where | None = None
    ) -> list[dict[str, Any]]:
        return list(self.read(columns, where).to_pylist())

    def batches(self, columns: Sequence[str] | None = None) -> Iterator[pa.RecordBatch]:
        with self.reading():
            yield from self.file.iter_batches(columns=columns)

    def scan(self) -> "pl.LazyFrame":
        import polars as pl

        return pl.scan_parquet(self.path, glob=False, hive_partitioning=False)

    def content_hash(self) -> str:
        """The hash of the values that the file holds now."""
        from oddsbook.store.content import ContentHash

        with self.reading():
            content = ContentHash(self.file.schema_arrow.names)
            for batch in self.batches():
                content.update(batch)
        return content.hexdigest()

    def is_altered(self) -> bool:
        return self.content_hash() != self.about["content_hash"]

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            yield
        except (OSError, pa.ArrowException, KeyError, TypeError, ValueError) as error:
            raise DamagedTableError(
                f"{self.path} is damaged, or is not an oddsbook table. "
                "Delete it and run 'oddsbook build', or download it again."
            ) from error


class LazyColumn:
    """A column of floats, looked up by row. Each row group is read when it is first needed."""

    def __init__(self, table: Stored, name: str) -> None:
        self._table, self._name = table, name
        self._values = np.empty(table.about["rows"])
        groups = map(table.file.metadata.row_group, range(table.file.num_row_groups))
        self._starts = np.cumsum([0, *(group.num_rows for group in groups)])
        self._unread = np.ones(len(self._starts) - 1, np.bool_)

    def take(self, rows: NDArray[np.int64]) -> NDArray[np.float64]:
        if self._unread.any():
            # So many rows are sure to touch most groups, and finding out would take longer.
            many = rows.size > len(self._values) // 100
            self._read(np.arange(len(self._unread)) if many else self._groups_of(rows))
        return self._values.take(rows)

    def _groups_of(self, rows: NDArray[np.int64]) -> NDArray[np.int64]:
        return np.searchsorted(self._starts, np.ravel(rows), side="right") - 1

    def _read(self, groups: NDArray[np.int64]) -> None:
        for group in set(groups[self._unread[groups]].tolist()):
            with self._table.reading():
                (chunk,) = self._table.file.read_row_group(group, [self._name])[0].chunks
            self._values[self._starts[group] : self._starts[group + 1]] = np.from_dlpack(chunk)
            self._unread[group] = False
