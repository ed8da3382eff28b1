"""The games together: a whole config file -> each game's jobs."""

from collections.abc import Collection
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, create_model

from oddsbook.config import Section, read_config
from oddsbook.config.publishing import Publishing
from oddsbook.errors import InputError
from oddsbook.tables import GAMES
from oddsbook.tables.job import Job


def load_config(path: Path, games: Collection[str] = GAMES) -> Section:
    """The sections of other games are left unread, which spares a job the time to check them."""
    config = read_config(path, _model(tuple(games)))
    if config.model_fields_set.isdisjoint(GAMES):
        raise InputError(f"{path} names no game. Delete it and run 'oddsbook init' for an example.")
    return config


def game_jobs(config: Section) -> dict[str, list[Job]]:
    """The jobs of each game that the config asks for."""
    sections = {game: getattr(config, game) for game in GAMES}
    return {game: list(_module(game).jobs(each)) for game, each in sections.items() if each}


def _module(game: str) -> ModuleType:
    return import_module(f"oddsbook.tables.{game}")


@cache
def _model(games: tuple[str, ...]) -> type[Section]:
    unread = Annotated[None, BeforeValidator(lambda _: None)]
    sections: dict[str, Any] = {
        game: (
            _module(game).Settings if game in games else unread,
            Field(None, validate_default=False),
        )
        for game in GAMES
    }
    return create_model("Config", __base__=Section, publish=(Publishing, Publishing()), **sections)
