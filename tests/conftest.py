import gc
import os
from pathlib import Path

import pytest

collect_ignore = ["as_installed"]

# As in a build's jobs: compiling and planning make millions of small objects, and free few.
gc.set_threshold(200_000)


@pytest.fixture(scope="session", autouse=True)
def jobs_find_no_pandas():
    """Only the tests' own tools need it, and pyarrow would spend 0.3 s on it in every job."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path(__file__).with_name("as_installed")), os.pathsep)
        yield
