"""The stopping games. An entry's `game` says which of them it is."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import PlainValidator, SerializeAsAny

from oddsbook.config import Named, choice, name_implies
from oddsbook.tables.job import Job, table_job
from oddsbook.tables.stopping.book import Burglar, FareDodger, Mandagschancen, Skaebnen
from oddsbook.tables.stopping.classics import BestOfDraws, RedAndBlack, Secretary
from oddsbook.tables.stopping.common import StoppingGame

KINDS: dict[str, type[StoppingGame]] = {
    "mandagschancen": Mandagschancen,
    "skaebnen": Skaebnen,
    "burglar": Burglar,
    "fare_dodger": FareDodger,
    "secretary": Secretary,
    "best_of_draws": BestOfDraws,
    "red_and_black": RedAndBlack,
}


def _entry(given: Any) -> StoppingGame:
    return KINDS[choice(given["game"], KINDS, "game")].model_validate(given)


Entry = SerializeAsAny[Annotated[StoppingGame, PlainValidator(_entry)]]
Settings = Annotated[Named[Entry], name_implies("game", KINDS)]


def jobs(settings: Settings) -> Iterator[Job]:
    for name, game in settings.items():
        folder = f"stopping/{name}"
        yield table_job(folder, game.tables, game.parameters(), game.fill, needs=game.needs)
