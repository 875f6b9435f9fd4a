"""Loaded before a student's program, so that cherryo can choose its random numbers.

It also starts each run by forking, announces reads of input, puts the date back and skips short waits.
It talks to cherryo through two named pipes, whose protocol `program/control.rs` describes.
"""

from __future__ import annotations

import atexit
import builtins
import ctypes
import gc
import io
import os
import random
import select
import struct
import sys
import time

# Importing `typing` would slow the end of every run.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, Callable

READY, DRAW, INPUT = range(3)
# Enough stack frames to distinguish a roll from other uses of a function that wraps `randint`.
FRAMES = 12
# Sleeps of up to this many seconds are taken to be pauses for effect, and are skipped.
LONGEST_SKIPPED_SLEEP = 60
# With this option of `prctl`, whatever a run leaves running becomes our child.
SET_CHILD_SUBREAPER = 36
OWN_VALUE_BITS = 62
FLOAT_COUNT = 2**53


class Channel:
    """The two pipes to cherryo."""

    def __init__(self) -> None:
        self.requests = os.open(os.environ["CHERRYO_REQUESTS"], os.O_WRONLY)
        self.replies = os.open(os.environ["CHERRYO_REPLIES"], os.O_RDONLY)

    def ask(self, what: int, first: int = 0, second: int = 0, third: int = 0) -> int:
        if not sys.stdout.closed:
            sys.stdout.flush()
        os.write(self.requests, struct.pack("<4Q", what, first, second, third))
        goes_on, number = struct.unpack("<2Q", os.read(self.replies, 16))
        if not goes_on:
            os._exit(0)
        return int(number)


def call_site() -> int:
    places: list[tuple[int, int | None]] = []
    frame: FrameType | None = sys._getframe(2)
    while frame is not None and len(places) < FRAMES:
        places.append((frame.f_code.co_firstlineno, frame.f_lineno))
        frame = frame.f_back
    return hash(tuple(places)) % 2**63


def steer(generator: Any, channel: Channel) -> None:
    """Replaces the three methods of a generator class on which all its other methods are built."""
    own_bits: Callable[[Any, int], int] = generator.getrandbits

    def below(self: Any, count: int) -> int:
        own_value = own_bits(self, OWN_VALUE_BITS)
        if not 0 < count < 2**OWN_VALUE_BITS:
            return own_bits(self, count.bit_length() + OWN_VALUE_BITS) % max(count, 1)
        return channel.ask(DRAW, call_site(), count, own_value)

    generator._randbelow = below
    generator.random = lambda self: below(self, FLOAT_COUNT) / FLOAT_COUNT
    generator.getrandbits = lambda self, bits: below(self, 2**bits)


def announce_input(channel: Channel) -> None:
    class Keyboard(io.FileIO):
        def readinto(self, buffer: Any) -> int | None:
            if not select.select([self], [], [], 0)[0]:
                channel.ask(INPUT)
            return super().readinto(buffer)

    # The built-in `input` would read a terminal without going through `sys.stdin`.
    def read_line(prompt: object = "") -> str:
        print(prompt, end="", flush=True)
        line = sys.stdin.readline()
        if not line:
            raise EOFError
        return line.rstrip("\n")

    sys.stdin = io.TextIOWrapper(io.BufferedReader(Keyboard(0, closefd=False)), sys.stdin.encoding)
    setattr(builtins, "input", read_line)


def move_clock(seconds_back: int) -> None:
    real_time, real_sleep = time.time, time.sleep
    shift = float(-seconds_back)

    def sleep(seconds: float) -> None:
        nonlocal shift
        if 0 <= seconds <= LONGEST_SKIPPED_SLEEP:
            shift += seconds
        else:
            real_sleep(seconds)

    setattr(time, "sleep", sleep)
    setattr(time, "time", lambda: real_time() + shift)


def exit_quickly() -> None:
    """Ends a run without shutting the interpreter down, which would take longer than the game itself."""
    status: object = None

    # `atexit` is not told the exit status, so it is noted when the exception is made.
    class NotedExit(SystemExit):
        def __init__(self, *arguments: object) -> None:
            nonlocal status
            super().__init__(*arguments)
            status = self.code

    def leave(code: object = None) -> None:
        raise NotedExit(code)

    def finish() -> None:
        if status or hasattr(sys, "last_value") or sys.stdout.closed:
            return
        sys.stdout.flush()
        os._exit(0)

    setattr(builtins, "SystemExit", NotedExit)
    setattr(sys, "exit", leave)
    atexit.register(finish)


def serve_runs(channel: Channel) -> int:
    """Returns in a new process each time that a run is asked for, with how far to put the date back."""
    status, left_strays = 0, False
    # Otherwise each run would copy all our memory, just to look through it for garbage.
    gc.freeze()
    ctypes.CDLL(None).prctl(SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    while True:
        seconds_back = channel.ask(READY, status, left_strays)
        run = os.fork()
        if run == 0:
            return seconds_back
        status = os.waitpid(run, 0)[1]
        left_strays = has_living_child()


def has_living_child() -> bool:
    try:
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    except ChildProcessError:
        return False
    return True


def start() -> None:
    channel = Channel()
    steer(random.SystemRandom, channel)
    steer(random.Random, channel)
    # These two were bound to the module's own generator before its class was changed.
    for name in ("random", "getrandbits"):
        setattr(random, name, getattr(getattr(random, "_inst"), name))
    announce_input(channel)
    if os.environ.pop("CHERRYO_SERVE", None):
        move_clock(serve_runs(channel))
        exit_quickly()


if "CHERRYO_REQUESTS" in os.environ:
    start()
