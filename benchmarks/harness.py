"""What every benchmark prints first, and how it times a call."""

import platform
import shlex
import sys
import time
from collections.abc import Callable
from typing import TypeVar

from cpuinfo import get_cpu_info

Result = TypeVar("Result")


def introduce() -> None:
    """Print the command and the hardware, so that a figure can be repeated."""
    cpu = get_cpu_info()
    print(f"command: python {shlex.join(sys.argv)}")
    print(f"hardware: {cpu['brand_raw']}, {cpu['count']} cores, {cpu['arch']}")
    print(f"software: {platform.system()}, Python {platform.python_version()}", flush=True)


def timed(call: Callable[[], Result]) -> tuple[Result, float]:
    """The call's result, and the CPU seconds that it took."""
    start = time.process_time()
    result = call()
    return result, time.process_time() - start
