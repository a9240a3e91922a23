"""`./course run`: builds one program and runs it, on the GPU or on the executor."""

import argparse
import os
import signal
from pathlib import Path

from . import executor, gpu, programs, setup
from .paths import BUILD
from .process import say, step


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("program", metavar="NAME-or-FILE.cu")
    parser.add_argument("--cpu", action="store_true", help="use the CPU executor")
    parser.epilog = "Whatever follows -- goes to the program."


def _build_for_gpu(source: Path) -> Path:
    card, tools = gpu.require_gpu()
    setup.require(setup.COMPILER)
    folder = BUILD / "run" / programs.build_name(source)
    folder.mkdir(parents=True, exist_ok=True)
    program = folder / "program"
    # The libraries are linked only if the program calls them.
    text = source.read_text(encoding="utf-8", errors="replace")
    libraries = [f"-l{name}" for name in ("cublas", "cufft") if name in text]
    flags = ["-O2", "-std=c++17", "-lineinfo", "-arch=native", *libraries]
    step([tools.nvcc, source, *flags, "-o", program], f"nvcc rejected {source.name}")
    say(f"running on the GPU ({card.name})")
    return program


def main(args: argparse.Namespace) -> int:
    source = programs.find(args.program)
    reason = "you asked for it" if args.cpu else gpu.why_no_gpu()
    if reason is None:
        program = _build_for_gpu(source)
    else:
        program = executor.build(source)
        say(f"running on the CPU executor ({reason.split(';')[0]})")
    # The program takes over this process, so its output and status are its own.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(program, [source.stem, *args.program_args])
