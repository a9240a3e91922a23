"""Runs a program that may never end, flood its output or eat all memory."""

import contextlib
import os
import select
import signal
import subprocess
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from .process import Command

OUTPUT_MIB = 1
MEMORY_MIB = 2048
_POLL_SECONDS = 0.05

# Set it to stop every program that any thread is running.
interrupted = threading.Event()


@dataclass(frozen=True)
class Ended:
    status: int
    output: str
    exceeded: str | None  # "time", "output" or "memory"


def _resident_bytes(session: int) -> int:
    pages = 0
    # Twenty times a second, so other processes cost no file and not even a Path.
    for process in filter(str.isdigit, os.listdir("/proc")):  # noqa: PTH208
        with contextlib.suppress(OSError):  # It has ended meanwhile.
            if os.getsid(int(process)) == session:
                pages += int(Path("/proc", process, "statm").read_bytes().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE")


def _watch(process: subprocess.Popen[bytes], seconds: float, output: bytearray) -> str:
    """Collects the output. Returns the limit that was exceeded, or nothing."""
    assert process.stdout is not None
    pipes, now = [process.stdout.fileno()], time.monotonic()
    deadline, next_look = now + seconds, now + _POLL_SECONDS
    while not interrupted.is_set():
        has_ended = process.poll() is not None
        if select.select(pipes, [], [], 0 if has_ended else _POLL_SECONDS)[0]:
            chunk = os.read(pipes[0], 1 << 16)
            output += chunk
            if not chunk:
                pipes.clear()
        elif has_ended:
            return ""
        if len(output) > OUTPUT_MIB << 20:
            return "output"
        if (now := time.monotonic()) > deadline:
            return "time"
        if now > next_look:
            next_look = now + _POLL_SECONDS
            if _resident_bytes(process.pid) > MEMORY_MIB << 20:
                return "memory"
    raise KeyboardInterrupt


@contextlib.contextmanager
def session(
    command: Command, folder: Path, out: IO[bytes] | int, **environment: str
) -> Iterator[subprocess.Popen[bytes]]:
    """Starts it in `folder`. Afterwards it is stopped, with whatever it has started."""
    with subprocess.Popen(
        command,
        cwd=folder,
        env=os.environ | environment,
        stdin=subprocess.DEVNULL,
        stdout=out,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def run(command: Command, folder: Path, seconds: float, **environment: str) -> Ended:
    output = bytearray()
    environment = {"TMPDIR": str(folder), **environment}
    with session(command, folder, subprocess.PIPE, **environment) as process:
        exceeded = _watch(process, seconds, output)
    return Ended(process.returncode, output.decode(errors="replace"), exceeded or None)
