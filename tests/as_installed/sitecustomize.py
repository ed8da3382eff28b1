"""Python runs this at its start, in each command that a test calls: see tests/conftest.py."""

import sys

if "oddsbook.workflow.run" in sys.orig_argv:  # A job. Snakemake's own plug-ins may need pandas.
    sys.modules["pandas"] = None
