"""Yatzy: the scores under each ruleset, what everyday play loses, and the first keep."""

from operator import itemgetter
from typing import Any

from markupsafe import Markup

from oddsbook.games.yatzy.target_checks import at_least
from oddsbook.games.yatzy.words import box_in_words, game_in_words, stored_rules
from oddsbook.report.entry import Entry, grouped
from oddsbook.report.plot import Curve, plot
from oddsbook.report.scores import ScoreAxis

_UNSEEN = 0.0005  # Below this chance, a curve cannot be told from the axis.


def context(entries: list[Entry]) -> dict[str, Any]:
    # A ruleset with an everyday strategy has the most to show.
    ordered = sorted(entries, key=lambda entry: "everyday_costs" not in entry.tables)
    return {"rulesets": [_ruleset(entry) for entry in ordered]}


def score_plot(entry: Entry) -> Markup | None:
    if not (rows := entry.rows("scores")):
        return None
    axis = ScoreAxis.covering(rows)
    curves = [
        axis.exact(f"{scores[0]['strategy'].capitalize()} play", scores)
        for scores in reversed(grouped(rows, "strategy"))
    ]
    title = (
        "Yatzy: optimal and everyday play" if len(curves) > 1 else "The score under optimal play"
    )
    return axis.plot(title, curves)


def _target_plot(entry: Entry) -> Markup | None:
    if not (rows := [row for row in entry.rows("targets") if row["probability"] > _UNSEEN]):
        return None
    targets = [row["target"] for row in rows]
    curves = [Curve("Play for that target", targets, [row["probability"] for row in rows])]
    if scores := entry.rows("scores", strategy="optimal"):
        curves.append(Curve("Play for the mean", targets, at_least(scores, len(targets))))
    return plot("The chance of a target", "Target (points)", "Chance of at least that", curves)


def _ruleset(entry: Entry) -> dict[str, Any]:
    best_moves = entry.rows("opening", rerolls=entry.rules["rolls"] - 1, loss=0)
    rules = stored_rules(entry.rules)
    # A summary has the mean already.
    starts = "first_states" if {"first_states", "summary"} & set(entry.tables) else "states"
    return {
        "name": entry.name,
        "rules": entry.rules,
        "in_words": " ".join(game_in_words(rules)),
        "boxes": {box.name: box_in_words(box) for box in rules.boxes},
        "start": entry.rows(starts, open_boxes=2 ** len(rules.boxes) - 1),
        "plot": score_plot(entry),
        "target_plot": _target_plot(entry),
        "summaries": sorted(entry.rows("summary"), key=itemgetter("mean"), reverse=True),
        "costs": sorted(entry.rows("everyday_costs"), key=itemgetter("points_lost"), reverse=True),
        "openings": grouped(best_moves, "dice"),
    }
