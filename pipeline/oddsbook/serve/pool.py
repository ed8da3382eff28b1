"""The processes that answer. Solvers hold the GIL, and only a process can be stopped midway.

Each question goes first to a *reader*, which never solves. It answers from the tables, or refuses
what costs too much, or refers the question to a *solver*.
"""

import asyncio
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from time import monotonic
from typing import cast

import psutil

from oddsbook.serve.limits import QUICK_WAITING, Limits
from oddsbook.serve.reply import Compiling, Referral, Reply, Request, refusal

_SECONDS_BETWEEN_LOOKS = 0.1
_SECONDS_TO_READ = 20
_SECONDS_TO_COMPILE = 600
_MB_WHEN_IDLE = 1000  # A worker that has grown past this is replaced.
_CLOSING = refusal(503, "The server is shutting down.")

Check = Callable[[], Awaitable[bool]]


class BusyError(Exception):
    pass


class Turns:
    """So many at once, and so many more in a queue."""

    def __init__(self, at_once: int, waiting: int) -> None:
        self._turns, self._room = asyncio.Semaphore(at_once), at_once + waiting

    @asynccontextmanager
    async def take(self) -> AsyncIterator[None]:
        if not self._room:
            raise BusyError
        self._room -= 1
        try:
            async with self._turns:
                yield
        finally:
            self._room += 1


class Worker:
    def __init__(self, process: Process, most_seconds: float, most_mb: int) -> None:
        self._process, self._most, self._is_compiling = process, (most_seconds, most_mb), True
        self._watched = psutil.Process(process.pid)
        self._is_stopped = False

    def send(self, message: object) -> None:
        cast(asyncio.StreamWriter, self._process.stdin).write(pickle.dumps(message))

    async def ask(self, request: Request, is_unwanted: Check | None) -> Reply | Referral:
        self.send(request)
        reply = asyncio.create_task(self._reply())
        watch = asyncio.create_task(self._watch(is_unwanted))
        try:
            await asyncio.wait([reply, watch], return_when=asyncio.FIRST_COMPLETED)
            return reply.result() if reply.done() else watch.result()
        finally:
            if not reply.done():
                self.stop()
            reply.cancel()
            watch.cancel()

    @property
    def is_fit(self) -> bool:
        is_alive = not self._is_stopped and self._process.returncode is None
        return is_alive and self._memory_mb() < _MB_WHEN_IDLE

    def stop(self) -> None:
        self._is_stopped = True
        with suppress(psutil.Error):
            self._watched.kill()

    async def ended(self) -> None:
        await self._process.wait()

    async def _reply(self) -> Reply | Referral:
        stream = cast(asyncio.StreamReader, self._process.stdout)
        with suppress(asyncio.IncompleteReadError):
            while True:
                size = int.from_bytes(await stream.readexactly(8))
                message: Reply | Referral | Compiling = pickle.loads(await stream.readexactly(size))
                if not isinstance(message, Compiling):
                    return message
                self._is_compiling = message.has_begun
        if self._is_stopped:
            return _CLOSING
        self._is_stopped = True
        return refusal(503, "The process that was answering has ended. Ask again.")

    async def _watch(self, is_unwanted: Check | None) -> Reply:
        """Returns once the question must be stopped. Time spent compiling does not count."""
        most_seconds, most_mb = self._most
        seconds, began = 0.0, monotonic()
        while seconds < most_seconds and monotonic() - began < most_seconds + _SECONDS_TO_COMPILE:
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            if self._memory_mb() > most_mb:
                return _stopped(f"at {most_mb:,} MB of memory")
            if not self._is_compiling:
                seconds += _SECONDS_BETWEEN_LOOKS
                if is_unwanted and await is_unwanted():
                    return _CLOSING
        return _stopped(f"after {most_seconds:g} seconds")

    def _memory_mb(self) -> float:
        with suppress(psutil.Error):
            return float(self._watched.memory_info().rss / 1e6)
        return 0


def _stopped(when: str) -> Reply:
    return refusal(422, f"That was stopped {when}. Ask with smaller numbers, or use the command.")


class Crew:
    """Workers of one kind. Each is started when it is first needed."""

    def __init__(
        self, tables: str | None, limits: Limits, *, may_solve: bool, warms_up: bool = False
    ) -> None:
        self._brief = tables, limits, may_solve, warms_up
        self._most = 2 * limits.seconds if may_solve else _SECONDS_TO_READ, 2 * limits.memory_mb
        self._idle: list[Worker] = []
        self._all: set[Worker] = set()
        self._is_closed = False

    async def hire(self) -> None:
        # In a group of its own, Ctrl-C reaches only the server. -P keeps the folder's files out.
        command = sys.executable, "-P", "-m", "oddsbook.serve.worker"
        process = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, process_group=0
        )
        worker = Worker(process, *self._most)
        worker.send(self._brief)
        self._all.add(worker)
        self._idle.append(worker)

    async def ask(self, request: Request, is_unwanted: Check | None = None) -> Reply | Referral:
        while not self._is_closed:
            if not self._idle:
                await self.hire()
            elif (worker := self._idle.pop()).is_fit:  # The last to be used has its tables open.
                try:
                    return await worker.ask(request, is_unwanted)
                finally:
                    self._idle.append(worker)
            else:
                worker.stop()
                self._all.discard(worker)
        return _CLOSING

    async def close(self) -> None:
        self._is_closed = True
        for worker in self._all:
            worker.stop()
        await asyncio.gather(*(worker.ended() for worker in self._all))


class Pool:
    def __init__(self, tables: str | None, limits: Limits) -> None:
        self._readers = Crew(tables, limits, may_solve=False, warms_up=True)
        self._solvers = Crew(tables, limits, may_solve=True)
        self._appraisers = Crew(tables, limits, may_solve=False)
        self._reading, self._appraising = Turns(1, QUICK_WAITING), Turns(1, QUICK_WAITING)
        self._solving = Turns(limits.slow_at_once + 1, QUICK_WAITING)
        self._solving_slowly = Turns(limits.slow_at_once, limits.waiting)

    async def open(self) -> None:
        await self._readers.hire()

    async def close(self) -> None:
        await asyncio.gather(*(c.close() for c in (self._readers, self._appraisers, self._solvers)))

    async def ask(self, request: Request, is_unwanted: Check) -> Reply:
        # Merely checking changed rules can take a second, so they have a reader of their own.
        has_changes = any(key.strip().lower() == "set" for key, _ in request.query)
        try:
            async with (self._appraising if has_changes else self._reading).take():
                readers = self._appraisers if has_changes else self._readers
                reply = await readers.ask(request)
            if isinstance(reply, Reply):
                return reply
            async with AsyncExitStack() as turns:
                if reply.is_slow:
                    await turns.enter_async_context(self._solving_slowly.take())
                await turns.enter_async_context(self._solving.take())
                if await is_unwanted():
                    return _CLOSING
                # A quick one is let finish, since a new worker takes longer to start.
                check = is_unwanted if reply.is_slow else None
                return cast(Reply, await self._solvers.ask(request, check))
        except BusyError:
            return refusal(503, "The server is busy with other questions. Ask again in a moment.")
