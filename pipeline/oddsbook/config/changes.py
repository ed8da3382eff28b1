"""Changes to some of a game's rules, as in `--set jokers=1 --set scoring.chance.points=5`."""

import re
from collections.abc import Mapping
from typing import Any, get_args, get_origin

from ruamel.yaml.error import YAMLError

from oddsbook.arguments import items, scalar
from oddsbook.config.commas import comma_doubt
from oddsbook.config.read import as_typed, warn_once
from oddsbook.config.section import Section, mapping, plain
from oddsbook.errors import InputError

_LONGEST = 10_000
_DEEPEST = 20


def read_changes(given: object) -> dict[str, Any]:
    """From a dictionary, or from words such as `key=value`. A dot in a key goes one level down."""
    if isinstance(given, Mapping):
        pairs = [(str(key), as_text(value)) for key, value in given.items()]
    else:
        pairs = list(map(_pair, [given] if isinstance(given, str) else items(given, "set")))
    changes: dict[str, Any] = {}
    for key, value in pairs:
        if key.count(".") > _DEEPEST:
            raise InputError(f"The key '{key:.40}' goes too deep; no rule has so many dots.")
        for part in reversed(key.split(".")):
            value = {part: value}
        changes = merged(changes, value)
    return changes


def with_changes(given: Any, changes: Mapping[str, Any], kind: type[Section]) -> Any:
    """A key that takes a list may be given its items without the brackets.

    One that may be left out is taken away by giving it nothing, as in `price=`.
    """
    optional = {key for key, field in kind.model_fields.items() if field.default is None}
    changes = {k: None if plain(k) in optional and v == "" else v for k, v in changes.items()}
    lists = {key for key, field in kind.model_fields.items() if _takes_list(field.annotation)}
    changes = {
        key: _items(key, value) if plain(key) in lists and isinstance(value, str) else value
        for key, value in changes.items()
    }
    return merged(mapping(given), as_text(changes))


def merged(base: Any, changes: Any) -> Any:
    """Keys that differ only in their spelling, as in letter case, are the same key."""
    if not (isinstance(base, dict) and isinstance(changes, dict)):
        return changes
    spelled = {plain(key): key for key in base}
    keys = {key: key if key in base else spelled.get(plain(key), key) for key in changes}
    return base | {keys[key]: merged(base.get(keys[key]), each) for key, each in changes.items()}


def as_text(value: Any) -> Any:
    """Python's values as a config file would have them, where every value is text."""
    value = scalar(value)
    if isinstance(value, Mapping):
        return {str(key): as_text(each) for key, each in value.items()}
    if isinstance(value, list | tuple | range | set) or hasattr(value, "shape"):
        return list(map(as_text, items(value, "A list of rules")))
    return None if value is None else str(value)


def _pair(word: object) -> tuple[str, Any]:
    key, equals, text = word.partition("=") if isinstance(word, str) else ("", "", "")
    if not (equals and key.strip()) or len(text) > _LONGEST:
        raise InputError(f"Cannot read {word!r:.60}; change a rule by writing KEY=VALUE.")
    try:
        is_nested = text.lstrip().startswith(("[", "{"))
        return key.strip(), as_typed(text, lambda _: key.strip()) if is_nested else text.strip()
    except (YAMLError, RecursionError):
        raise InputError(f"Cannot read {text!r:.60}; is a bracket left open?") from None


def _items(key: str, text: str) -> list[str]:
    if doubt := comma_doubt([run.split(",") for run in re.split(r"\s*,\s+|\s+,", text)]):
        warn_once(f"{key}: {doubt}")
    return text.split(",")


def _takes_list(annotation: Any) -> bool:
    origin = get_origin(annotation)
    return origin is tuple or (origin is not dict and any(map(_takes_list, get_args(annotation))))
