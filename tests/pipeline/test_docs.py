from oddsbook.paths import HOME
from oddsbook.workflow.columns import page


def test_the_column_reference_is_current():
    assert (HOME / "docs/columns.md").read_text(encoding="utf-8") == page(), "run: make docs"
