"""What the server will take on. docs/serve.md states these figures."""

from typing import NamedTuple


class Limits(NamedTuple):
    seconds: float = 60
    """A question that is estimated at more is refused, and one that runs twice as long stopped."""
    memory_mb: int = 1500
    """Likewise."""
    slow_seconds: float = 1
    """Questions estimated at more than this never take the last solver."""
    slow_at_once: int = 2
    waiting: int = 8
    """How many slow questions may wait for their turn. Of quick ones, `QUICK_WAITING` may."""


QUICK_WAITING = 200
LONGEST_QUERY = 4000
