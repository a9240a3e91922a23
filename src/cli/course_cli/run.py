"""`./course run`: builds one program and runs it, on the GPU or on the executor."""

import argparse
import os
import shlex
import signal
from pathlib import Path

from . import cmake, executor, folders, gpu, host_compiler, mpi, programs
from .errors import CourseError
from .paths import BUILD
from .process import say, step


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("program", metavar="NAME-or-FILE.cu")
    parser.add_argument("--cpu", action="store_true", help="use no GPU")
    parser.add_argument(
        "--ranks",
        type=int,
        metavar="N",
        help=f"for a program that uses MPI or OpenSHMEM; default: {mpi.DEFAULT_RANKS}",
    )
    parser.epilog = "Whatever follows -- goes to the program."


def _build_for_gpu(source: Path) -> Path:
    card, tools = gpu.require_gpu()
    folder = BUILD / "run" / programs.build_name(source)
    folder.mkdir(parents=True, exist_ok=True)
    program = folder / "program"
    # The libraries are linked only if the program calls them.
    text = source.read_text(encoding="utf-8", errors="replace")
    libraries = [f"-l{name}" for name in ("cublas", "cufft") if name in text]
    flags = [*gpu.NVCC_FLAGS, *host_compiler.require(tools), *libraries]
    step([tools.nvcc, source, *flags, "-o", program], f"nvcc rejected {source.name}")
    say(f"running on the GPU ({card.name})")
    return program


def _one_file(source: Path, no_gpu: str | None) -> Path:
    if no_gpu is None:
        return _build_for_gpu(source)
    if source in programs.examples() and folders.declared(source, "needs"):
        raise CourseError(f"{source.stem} needs a GPU ({no_gpu})")
    program = executor.build(source)
    say(f"running on the CPU executor ({no_gpu})")
    return program


def _several_files(program: folders.Program, no_gpu: str | None) -> Path:
    """Such a program chooses where to run, and says so itself."""
    if no_gpu and (called := cmake.beyond_executor(program)):
        raise CourseError(
            f"{program.name} calls {called}, so it needs a GPU ({no_gpu})"
        )
    built = cmake.build_program("cpu" if no_gpu else "gpu", program)
    if no_gpu:
        say(f"using no GPU ({no_gpu})")
    return built


def main(args: argparse.Namespace) -> int:
    reason = "you asked for it" if args.cpu else gpu.why_no_gpu()
    reason = reason and reason.split(";")[0]
    known = programs.of_several_files()
    program = known.get(args.program)
    has_ranks = program is not None and mpi.has_ranks(program)
    if args.ranks is not None and (not has_ranks or args.ranks < 1):
        raise CourseError(
            "--ranks takes 1 or more, and is for programs that use MPI or OpenSHMEM"
        )
    if program is None:
        source = programs.find(args.program, others=known)
        file, command = _one_file(source, reason), [source.stem]
    else:
        file, command = _several_files(program, reason), [program.name]
    if has_ranks:
        command = mpi.command(file, args.ranks)
        file = Path(command[0])
        say(shlex.join(command + args.program_args))
    # The program takes over this process, so its output and status are its own.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execvp(file, command + args.program_args)
