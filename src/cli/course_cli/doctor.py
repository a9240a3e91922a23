"""`./course doctor`: what is here, what will run, and how to mend the rest."""

import argparse
import platform
import shlex
import shutil

from . import cmake, executor, gpu, host_compiler, programs, setup
from .errors import CourseError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It installs and changes nothing."


def _describe(tool: setup.Tool) -> str:
    path = shutil.which(tool.command()[0])
    return f"{tool.version() or 'unknown'} ({path})" if path else "none"


def _facts() -> dict[str, str]:
    driver, tools = gpu.driver(), gpu.toolkit()
    facts = {
        "System": f"{platform.system()} {platform.release()}, {platform.machine()}",
        "Python": platform.python_version(),
        **{tool.name: _describe(tool) for tool in setup.TOOLS},
        "Driver": "none",
        "Toolkit": "none",
        "GPU": "none",
    }
    if driver and driver.cuda != gpu.STUB:
        facts["Driver"] = (
            f"{gpu.driver_release()}, for CUDA {gpu.version_name(driver.cuda)}"
        )
    if tools:
        facts["Toolkit"] = f"CUDA {gpu.version_name(tools.cuda)} ({tools.nvcc})"
    if driver and (card := driver.gpu):
        facts["GPU"] = (
            f"{card.name}, compute capability {card.capability / 10},"
            f" {card.memory / 2**30:.0f} GiB"
        )
    extras = [
        name
        for name in ("compute-sanitizer", "ncu")
        if shutil.which(name) or (tools and tools.nvcc.with_name(name).exists())
    ]
    facts["Checkers"] = ", ".join(extras) or "none"
    return facts


def _host_compiler() -> tuple[bool, str | None]:
    """Whether nvcc fails for want of one, and the advice about it."""
    tools = gpu.toolkit()
    if not tools or gpu.why_no_toolkit() or not host_compiler.ANY_GCC.is_met():
        return False, None
    try:
        compiler = host_compiler.find(tools)
    except CourseError as refusal:
        if package := host_compiler.package_for(refusal):
            mend = f"the first command that needs it installs {package} with apt"
            return False, f"{str(refusal).partition(';')[0]}; {mend}"
        return True, str(refusal)
    if not host_compiler.bare_nvcc_needs_one(tools):
        return False, None
    return False, f"give a bare nvcc -ccbin {shlex.quote(compiler)}, as ./course does"


def _traps_of_bare_nvcc() -> list[str]:
    """What `./course run` gets round, but `nvcc file.cu -o file` does not."""
    driver, tools = gpu.driver(), gpu.toolkit()
    traps = []
    if tools and shutil.which("nvcc") is None:
        traps.append(f"the shell will not find nvcc; put {tools.nvcc.parent} on PATH")
    if driver and tools and gpu.why_no_gpu() is None and tools.cuda > driver.cuda:
        traps.append(
            f"the driver cannot read the PTX of CUDA {gpu.version_name(tools.cuda)};"
            " give nvcc -arch=native, as ./course does, or update the driver"
        )
    return traps


def _outlook(nvcc_fails: bool, too_old: bool) -> dict[str, str]:
    if too_old:
        run = "no" if nvcc_fails or gpu.why_no_gpu() else "only .cu files, on the GPU"
        return {"run": run, "test": "no", "bench": "no"}
    if nvcc_fails:
        run = "on the CPU executor" if gpu.why_no_gpu() else "only with --cpu"
        return {"run": run, "test": "only with --only cpu", "bench": "no"}
    if gpu.why_no_gpu() is None:
        kernels = "on the GPU and on the CPU executor"
        return {"run": "on the GPU", "test": f"kernels run {kernels}", "bench": "yes"}
    compiled = "" if gpu.why_no_toolkit() else "; nvcc compiles them too"
    return {
        "run": "on the CPU executor",
        "test": f"kernels run on the CPU executor{compiled}",
        "bench": "no",
    }


def _advice(too_old: str | None, about_host: str | None) -> list[str]:
    advice = [too_old, gpu.why_no_gpu(), gpu.why_no_toolkit(), about_host]
    advice += _traps_of_bare_nvcc()
    needs = [*executor.NEEDS, setup.GTEST, setup.BENCHMARK, setup.CLI11]
    needs += cmake.needs_of(*programs.of_several_files().values())
    missing = " ".join(n.package for n in dict.fromkeys(needs) if not n.is_met())
    if missing and not too_old:
        mend = "the first command that needs them installs them with apt"
        if not setup.can_install():
            mend = f"apt cannot be used here, so {setup.USE_CONDA}"
        advice.append(f"packages are missing ({missing}); {mend}")
    return list(dict.fromkeys(filter(None, advice)))


def main(args: argparse.Namespace) -> int:
    for name, fact in _facts().items():
        print(f"{name:10}{fact}")
    print()
    too_old = setup.too_old(setup.TOOLS)
    nvcc_fails, about_host = _host_compiler()
    outlooks = {"site": "yes", **_outlook(nvcc_fails, bool(too_old))}
    for command, outlook in outlooks.items():
        print(f"./course {command:7}{outlook}")
    for advice in _advice(too_old, about_host):
        print(f"\nTo mend: {advice}.")
    return 0
