"""Open a table's file. Whatever is wrong with it becomes an error that names the file."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa
import pyarrow.parquet as pq

from oddsbook.errors import DamagedTableError, NewerFormatError
from oddsbook.store.about import FORMAT_VERSION, METADATA_KEY, About

if TYPE_CHECKING:
    import polars as pl


class Stored:
    """A table on disk. Opening reads the footer; each read checks the pages that it touches."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._reading():
            self.about: About = json.loads(pq.read_metadata(path).metadata[METADATA_KEY.encode()])
            version = self.about["format_version"]
            if version > FORMAT_VERSION:
                raise NewerFormatError(
                    f"{path} has format version {version}, and this oddsbook reads up to "
                    f"{FORMAT_VERSION}. Upgrade oddsbook."
                )

    def read(
        self, columns: Sequence[str] | None = None, where: Mapping[str, Iterable[Any]] | None = None
    ) -> pa.Table:
        """The rows in which each named column has one of the given values."""
        filters = [(column, "in", list(values)) for column, values in (where or {}).items()]
        with self._reading():
            return pq.read_table(
                self.path,
                columns=columns,
                filters=filters or None,
                partitioning=None,
                page_checksum_verification=True,
            )

    def batches(self, columns: Sequence[str] | None = None) -> Iterator[pa.RecordBatch]:
        with self._reading(), pq.ParquetFile(self.path, page_checksum_verification=True) as file:
            yield from file.iter_batches(columns=columns)

    def scan(self) -> "pl.LazyFrame":
        import polars as pl

        return pl.scan_parquet(self.path, glob=False, hive_partitioning=False)

    def content_hash(self) -> str:
        """The hash of the values that the file holds now."""
        from oddsbook.store.content import ContentHash

        with self._reading():
            content = ContentHash(pq.read_schema(self.path).names)
            for batch in self.batches():
                content.update(batch)
        return content.hexdigest()

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (OSError, pa.ArrowException, KeyError, TypeError, ValueError) as error:
            raise DamagedTableError(
                f"{self.path} is damaged, or is not an oddsbook table. "
                "Delete it and run 'oddsbook build', or download it again."
            ) from error
