"""A real `oddsbook serve`, on a free port of this machine."""

import signal
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def serving(tables, *flags):
    """Gives its process, with its address as `url`."""
    command = [sys.executable, "-m", "oddsbook", "serve", "--tables", tables, "--port", "0", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            process.url = next(word for word in process.stdout.readline().split() if "://" in word)
            yield process
        finally:
            process.send_signal(signal.SIGINT)
