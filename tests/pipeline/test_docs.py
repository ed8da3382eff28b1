"""The docs stay true: their examples run, and what they say is printed is printed."""

import os
import re
import shutil
from importlib.util import find_spec

import duckdb
import pytest

from oddsbook.paths import HOME, REPORT
from oddsbook.publish.committed import columns_page
from oddsbook.tables import GAMES
from tests.pipeline.helpers import oddsbook, plan_for, results

PAGES = [HOME / "README.md", *sorted((HOME / "docs").glob("*.md"))]


def examples(path, language):
    return re.findall(rf"^```{language}\n(.*?)^```", path.read_text(encoding="utf-8"), re.M | re.S)


def pages_with(language):
    return [pytest.param(path, id=path.name) for path in PAGES if examples(path, language)]


def test_the_column_reference_is_current():
    assert (HOME / "docs/columns.md").read_text(encoding="utf-8") == columns_page(), (
        "run: make docs"
    )


@pytest.mark.parametrize("path", pages_with("python"))
def test_python_examples_print_what_they_say(path, library, monkeypatch, capsys):
    monkeypatch.chdir(library)
    names = {"__name__": __name__}
    for example in examples(path, "python"):
        exec(example, names)
        printed = iter(capsys.readouterr().out.splitlines())
        for promised in re.findall(r"^ *print\(.*\)  # (.*)", example, re.M):
            assert promised in printed  # As a whole line, and after the last promise.


@pytest.mark.parametrize("path", pages_with("sql"))
def test_sql_examples_start_with_the_row_that_they_say(path, library, monkeypatch):
    monkeypatch.chdir(library)
    for example in examples(path, "sql"):
        (promised,) = re.findall(r"^-- first row: (.*)", example, re.M)
        assert " ".join(map(str, duckdb.connect().sql(example).fetchall()[0])) == promised


@pytest.mark.parametrize("path", pages_with("yaml"))
def test_config_examples_are_accepted(path, tmp_path):
    for example in examples(path, "yaml"):
        assert plan_for(tmp_path, example).table_names


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", path.read_text(encoding="utf-8")):
        assert (path.parent / target).exists()


def test_the_guide_adds_a_game(tmp_path):
    for folder in ("pipeline", "solvers", "data/reference"):
        shutil.copytree(HOME / folder, tmp_path / folder)
    shutil.copy(HOME / "Snakefile", tmp_path)
    # A name that starts with another game's is the hardest to tell apart.
    guide = (HOME / "docs/add-a-game.md").read_text("utf-8").replace("birthday", "poker_party")
    for name, text in re.findall(r"`([\w/.]+)`:\n\n```\w+\n(.*?)^```", guide, re.M | re.S):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        with (tmp_path / name).open("a", encoding="utf-8") as file:
            file.write(text)
    registry = tmp_path / "pipeline/oddsbook/tables/__init__.py"
    registry.write_text(registry.read_text() + 'GAMES += ("poker_party",)\n')

    packages = os.pathsep.join(str(tmp_path / each) for each in ("pipeline", "solvers"))
    finished = oddsbook("build", cwd=tmp_path, env=os.environ | {"PYTHONPATH": packages})
    assert finished.returncode == 0, finished.stderr
    assert results(tmp_path)["verdict"].to_list() == ["agrees"] * 4
    assert "With 23 people" in (tmp_path / REPORT).read_text("utf-8")


@pytest.mark.parametrize("game", GAMES)
def test_a_games_solver_bears_its_name_so_that_edits_rebuild_it(game):
    assert find_spec(f"oddsbook_solvers.{game}")
