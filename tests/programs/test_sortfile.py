"""`sortfile` and `sortfile_managed` as a user meets them.

Managed memory runs on the executor only, and with SUPERSTEP_SKIP_MANAGED not at all.
"""

import random
import resource
import shlex
import signal
import time

import pytest
from runner import BAD_INPUT, CANNOT_RUN

MANAGED = "sortfile_managed"
CONTENTS = [
    b"",
    b"\xff",
    "直方图 and scan\0".encode(),
    b"\x80" * 7000,
    random.Random(1).randbytes(20_011),
]


def command(runner, args, program="sortfile"):
    return [str(runner.programs / program), *shlex.split(args)]


def sorts(runner, args, program="sortfile", **more):
    status, out, err = runner.finish(command(runner, args, program), **more)
    assert status == 0, err
    return out


def refuses(runner, args, status, program="sortfile", **more):
    """The message of a run that must fail, and leave every file as it was."""
    runner.save("out", "an earlier output")
    before = runner.files()
    got, out, err = runner.finish(command(runner, args, program), **more)
    assert (got, out) == (status, ""), err
    assert runner.files() == before
    return err


def check_contents(runner, args, program="sortfile"):
    for content in CONTENTS:
        runner.save("in", content)
        sorts(runner, f"{args} in out", program)
        assert runner.files() == {"in": content, "out": bytes(sorted(content))}


@pytest.mark.parametrize("args", ["qsort", "count", "count --memory-limit 16K"])
def test_sorts_on_the_cpu(on_cpu, args):
    check_contents(on_cpu, f"--method {args}")


def test_streams_a_file_larger_than_the_limit(on_device):
    check_contents(on_device, "--memory-limit 16K")


def test_sorts_by_cub(on_gpu):
    on_gpu.save("in", CONTENTS[-1])
    sorts(on_gpu, "--method cub in out")
    assert on_gpu.files()["out"] == bytes(sorted(CONTENTS[-1]))


def test_sorts_in_managed_memory(on_executor):
    check_contents(on_executor, "", MANAGED)


def test_only_explicit_copies_take_a_file_larger_than_the_device(
    on_executor, monkeypatch
):
    monkeypatch.setenv("SUPERSTEP_MEMORY_MIB", "1")
    monkeypatch.setenv("SUPERSTEP_RACES", "off")
    on_executor.save("in", b"b" * 2**20 + b"a")
    assert "free device memory" in refuses(on_executor, "in out", CANNOT_RUN, MANAGED)
    sorts(on_executor, "--memory-limit 512K in out")
    assert on_executor.files()["out"] == b"a" + b"b" * 2**20


def test_streams_a_file_over_4_gib(on_gpu):
    size, out = 2**32 + 1000, on_gpu.folder / "out"
    with (on_gpu.folder / "in").open("wb") as file:  # Mostly a hole, which reads as 0.
        file.write(b"\xff\x07")
        file.seek(size - 1)
        file.write(b"\x05")
    try:
        sorts(on_gpu, "in out")
        with out.open("rb") as file:
            zeros = bytes(2**20)
            assert all(file.read(2**20) == zeros for _ in range(2**12))
            assert file.read() == bytes(997) + b"\x05\x07\xff"
    finally:
        out.unlink(missing_ok=True)


def test_sorts_a_file_onto_itself(on_cpu):
    on_cpu.save("in", "cab")
    sorts(on_cpu, "--method count in in")
    assert on_cpu.files() == {"in": b"abc"}


def test_compares_methods_on_a_sample(on_cpu, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(on_cpu.folder))
    lines = sorts(on_cpu, "--sample 9K --method qsort --method count").splitlines()
    assert lines[-10].split() == ["milliseconds", "qsort", "count"]
    assert on_cpu.files() == {}


@pytest.mark.parametrize(
    ("args", "status", "words"),
    [
        ("missing out", BAD_INPUT, "cannot read missing"),
        (". out", BAD_INPUT, "not a regular file"),
        ("/proc/self/status out", BAD_INPUT, "longer than its size"),
        ("in", BAD_INPUT, "INPUT OUTPUT"),
        ("in out --method bogo", BAD_INPUT, "explicit, qsort, count"),
        ("in out --method count", BAD_INPUT, "need --sample"),
        ("in out --fast", BAD_INPUT, "--help"),
        ("in out --memory-limit 1K", BAD_INPUT, "16K"),
        ("in out --memory-limit -1", BAD_INPUT, "not a size"),
        ("in out --memory-limit 99999999999G", BAD_INPUT, "not a size"),
        ("in out --memory-limit 16K", CANNOT_RUN, "--memory-limit is 16384"),
        ("in nowhere/out", CANNOT_RUN, "cannot write nowhere/out"),
    ],
)
def test_refuses(on_cpu, args, status, words):
    on_cpu.save("in", CONTENTS[-1])
    assert words in refuses(on_cpu, f"--method qsort {args}", status)


def test_says_what_to_do_without_a_gpu(gpu_hidden):
    gpu_hidden.save("in", "cab")
    assert "--method count" in refuses(gpu_hidden, "in out", CANNOT_RUN)


def test_a_failed_write_leaves_the_earlier_output(on_cpu):
    def allow_short_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))

    on_cpu.save("in", CONTENTS[-1])
    args = "--method count in out"
    assert "cannot write" in refuses(
        on_cpu, args, CANNOT_RUN, preexec_fn=allow_short_files
    )


@pytest.fixture
def at_work(on_cpu):
    """A run that has opened its files, and has minutes of reading ahead of it."""
    on_cpu.save("out", "an earlier output")
    with (on_cpu.folder / "in").open("wb") as file:
        file.truncate(2**36)
    with on_cpu.start(command(on_cpu, "--method count in out")) as process:
        while process.poll() is None and not any(on_cpu.folder.glob(".draft-*")):
            time.sleep(0.005)
        yield process
        process.kill()
    (on_cpu.folder / "in").unlink()
    assert on_cpu.files() == {"out": b"an earlier output"}


def test_an_interrupt_leaves_the_earlier_output(at_work):
    at_work.terminate()
    assert at_work.wait(60) == -signal.SIGTERM


def test_an_interrupt_removes_the_sample(on_cpu, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(on_cpu.folder))
    with on_cpu.start(
        command(on_cpu, "--method qsort --sample 32M"),
        # A shell starts its background jobs with this signal ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not any(on_cpu.folder.glob("*.in")):
            time.sleep(0.005)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == -signal.SIGINT
    assert on_cpu.files() == {}


def test_notices_an_input_that_shrinks(at_work, on_cpu):
    on_cpu.save("in", "")
    assert "shorter than its size" in at_work.communicate(timeout=60)[1]
    assert at_work.returncode == BAD_INPUT
