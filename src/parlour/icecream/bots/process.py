"""A bot in a process of its own, so that its crash or its endless loop ends nothing else.

This is no sandbox: the bot can do whatever its user can.
"""

import multiprocessing
import os
import random
import signal
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from types import ModuleType

from parlour.icecream.rules import Row, Rules
from parlour.refusal import quote

# Python's own start does not count against a bot.
_SECONDS_TO_START = 60


class Failed(Exception):
    """Its text is the end of a sentence about the bot, or a whole one."""


@contextmanager
def running(file: str, rules: Rules, seconds: float) -> Iterator[Callable[[list[Row]], str]]:
    """Gives a function from the rows so far to the bot's guess."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs, file, rules))

    def answer(patience: float) -> str:
        try:
            if not ours.poll(patience):
                raise Failed(f"it took more than {patience:g} s.")
            fine, text = ours.recv()
        except (EOFError, OSError):
            raise Failed("its process ended.") from None
        if not fine:
            raise Failed(text)
        return str(text)

    def ask(rows: list[Row]) -> str:
        with suppress(OSError):
            ours.send(rows)
        return answer(seconds)

    process.start()
    theirs.close()
    try:
        try:
            answer(_SECONDS_TO_START)
            answer(seconds)
        except Failed as failure:
            raise Failed(f"It did not load: {failure}") from None
        yield ask
    finally:
        process.kill()
        process.join()
        ours.close()


def _serve(referee: Connection, file: str, rules: Rules) -> None:
    # What a bot prints must not spoil the results, or be lost when its process is ended.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    sys.stdout = sys.stderr
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # So that a bot which uses chance gets the same result each time.
    random.seed(0)
    referee.send((True, "started"))
    try:
        guess = _load(Path(file))
        referee.send((True, "loaded"))
        while True:
            given = guess(rules, referee.recv())
            if not isinstance(given, str):
                raise Failed(f"it returned {quote(given)}, which is no string of digits.")
            referee.send((True, str(given)))
    except BaseException as error:
        with suppress(OSError):
            referee.send((False, _describe(error, file)))


def _load(file: Path) -> Callable[[Rules, list[Row]], object]:
    if not file.is_file():
        raise Failed("there is no such file.")
    # As for a script, its neighbours can be imported.
    sys.path.insert(0, str(file.resolve().parent))
    bot = sys.modules["__bot__"] = ModuleType("__bot__")
    bot.__file__ = str(file)
    exec(compile(file.read_bytes(), file, "exec"), vars(bot))
    guess: Callable[[Rules, list[Row]], object] | None = vars(bot).get("guess")
    if not callable(guess):
        raise Failed("it defines no function guess(rules, rows).")
    return guess


def _describe(error: BaseException, file: str) -> str:
    if isinstance(error, Failed):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if Path(frame.filename) == Path(file)]
    where = f" at line {lines[-1]}" if lines else ""
    return f"it crashed{where} with {type(error).__name__}" + f": {error}" * bool(str(error))
