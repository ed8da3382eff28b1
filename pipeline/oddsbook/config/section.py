"""The shapes that a config is made of: sections of known keys, and games under users' names."""

import re
from collections.abc import Collection
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, model_validator

from oddsbook.errors import suggest

MAX_NAMES = 1000

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}")
_NOTHING = ("", "~", "null", None)

Entry = TypeVar("Entry")


def plain(word: object) -> str:
    """A key or keyword, whatever its letter case and whether spaces or hyphens join it."""
    return re.sub(r"[\s-]+", "_", str(word).strip().lower())


def choice(word: object, choices: Collection[str], what: str = "value") -> str:
    if plain(word) not in choices:
        raise ValueError(f"unknown {what} '{word!s:.40}'; {suggest(str(word), choices)}")
    return plain(word)


def one_of(choices: Collection[str]) -> BeforeValidator:
    return BeforeValidator(lambda word: choice(word, choices))


def mapping(value: Any) -> dict[Any, Any]:
    """The keys and values under a heading. A heading with nothing under it has none."""
    if value in _NOTHING:
        return {}
    if not isinstance(value, dict):
        raise ValueError("expected 'key: value' lines here, indented under this key")
    return value


class Section(BaseModel):
    """Settings with a fixed set of keys."""

    model_config = ConfigDict(frozen=True, validate_default=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        if isinstance(given, cls):
            return given
        settings: dict[str, Any] = {}
        for key, value in mapping(given).items():
            if choice(key, cls.model_fields, "key") in settings:
                raise ValueError(f"the key '{key}' is given twice; keep one")
            settings[plain(key)] = value
        return settings

    def parameters(self) -> dict[str, Any]:
        """The settings as JSON data, as a table's metadata holds them."""
        return self.model_dump(mode="json")


def _safe_names(given: Any) -> dict[str, Any]:
    entries = mapping(given)
    if len(entries) > MAX_NAMES:
        raise ValueError(f"{len(entries):,} names is past the limit of {MAX_NAMES:,}")
    for name in entries:
        if not _NAME.fullmatch(str(name)):
            raise ValueError(
                f"'{name!s:.70}' cannot name a folder; use up to 64 of A-Z, a-z, 0-9, _ and -"
            )
    if len({name.lower() for name in entries}) < len(entries):
        raise ValueError("two names differ only in letter case; rename one")
    return entries


Named = Annotated[dict[str, Entry], BeforeValidator(_safe_names)]


def name_implies(key: str, choices: Collection[str]) -> BeforeValidator:
    """Let an entry that is named after one of `choices` leave out `key`."""

    def fill_in(given: Any) -> dict[str, Any]:
        entries = dict(mapping(given))
        for name, entry in entries.items():
            keys = {} if entry in _NOTHING else entry
            if plain(name) in choices and isinstance(keys, dict) and key not in map(plain, keys):
                entries[name] = {key: plain(name), **keys}
        return entries

    return BeforeValidator(fill_in)


def chosen(given: Any, key: str, choices: Collection[str]) -> str:
    """Which of `choices` an entry names under `key`."""
    for each, word in mapping(given).items():
        if plain(each) == key:
            return choice(word, choices, key)
    raise ValueError(f"add the key '{key}', with one of {', '.join(choices)}")
