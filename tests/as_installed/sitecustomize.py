"""Python runs this at its start, in each command that a test calls: see tests/conftest.py."""

import sys


class NoPandas:
    @staticmethod
    def find_spec(name, path=None, target=None):
        if name == "pandas":
            raise ModuleNotFoundError(name=name)


if "oddsbook.workflow.run" in sys.orig_argv:  # Only in a job: Snakemake's plug-ins may need it.
    sys.meta_path.insert(0, NoPandas)
