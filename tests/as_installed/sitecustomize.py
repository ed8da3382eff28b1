"""Python runs this at its start, in each command that a test calls: see tests/conftest.py."""

import sys

sys.modules["pandas"] = None
