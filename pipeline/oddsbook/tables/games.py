"""The games together: a whole config file -> each game's jobs."""

from importlib import import_module
from pathlib import Path
from typing import Any

from pydantic import Field, create_model

from oddsbook.config import Section, read_config
from oddsbook.errors import InputError
from oddsbook.tables import GAMES
from oddsbook.tables.job import Job

_MODULES = {game: import_module(f"oddsbook.tables.{game}") for game in GAMES}
_SECTIONS: dict[str, Any] = {
    game: (module.Settings, Field(None, validate_default=False))
    for game, module in _MODULES.items()
}
Config: type[Section] = create_model("Config", __base__=Section, **_SECTIONS)


def load_config(path: Path) -> Section:
    config = read_config(path, Config)
    if not game_jobs(config):
        raise InputError(f"{path} names no game. Delete it and run 'oddsbook init' for an example.")
    return config


def game_jobs(config: Section) -> dict[str, list[Job]]:
    """The jobs of each game that the config asks for."""
    sections = {game: getattr(config, game) for game in GAMES}
    return {game: list(_MODULES[game].jobs(each)) for game, each in sections.items() if each}
