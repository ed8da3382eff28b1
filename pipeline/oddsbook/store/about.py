"""What a table's file says about itself."""

from typing import Any, TypedDict

from oddsbook.store.declare import Table

FORMAT_VERSION = 1
METADATA_KEY = "oddsbook"


class ColumnInfo(TypedDict):
    name: str
    type: str
    unit: str | None
    description: str


class About(TypedDict):
    format_version: int
    table: str
    description: str
    parameters: dict[str, Any]
    key: list[str]
    columns: list[ColumnInfo]
    rows: int
    content_hash: str


def describe(table: Table, parameters: dict[str, Any], rows: int, content_hash: str) -> About:
    return About(
        format_version=FORMAT_VERSION,
        table=table.name,
        description=table.description,
        parameters=parameters,
        key=[column.name for column in table.key],
        columns=[
            ColumnInfo(name=each.name, type=each.type, unit=each.unit, description=each.description)
            for each in table.columns
        ],
        rows=rows,
        content_hash=content_hash,
    )
