"""Installs what a command needs, once: apt packages and pinned Python packages."""

import hashlib
import importlib.metadata
import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from .errors import CourseError
from .locks import locked
from .paths import BUILD, ROOT
from .process import output, say, step

VENV = BUILD / "venv"
_VERSION = r"\d+(?:\.\d+)+"
USE_CONDA = (
    "get conda (https://github.com/conda-forge/miniforge), which needs no root; run"
    " `conda env create -f environment.yml` once, and `conda activate superstep`"
    " in each terminal"
)


@dataclass(frozen=True)
class Need:
    """An apt package, and the program, header or file that shows it is there."""

    package: str
    program: str = ""
    header: str = ""
    file: str = ""

    def is_met(self) -> bool:
        if self.program:
            return shutil.which(self.program) is not None
        if self.header:
            return any((p / "include" / self.header).exists() for p in _prefixes())
        return Path(self.file).exists()


def _numbers(version: str) -> list[int]:
    return [int(number) for number in version.split(".")]


@dataclass(frozen=True, kw_only=True)
class Tool(Need):
    """A program of which older versions are no use."""

    name: str
    oldest: str
    version_flag: str
    remedy: str  # For a reader who does without conda.
    variable: str = ""  # It may name another program, as it does for CMake.

    def command(self) -> list[str]:
        return shlex.split(os.environ.get(self.variable, "")) or [self.program]

    def is_met(self) -> bool:
        return shutil.which(self.command()[0]) is not None

    def version(self) -> str | None:
        found = re.search(_VERSION, output([*self.command(), self.version_flag]) or "")
        return found[0] if found else None

    def why_too_old(self) -> str | None:
        """About the program that is here or, if there is none, the one in apt."""
        if self.is_met():
            source, version = f"{shutil.which(self.command()[0])} is", self.version()
        else:
            source, version = "apt has only", offered_version(self.package)
        if version is None or _numbers(version) >= _numbers(self.oldest):
            return None
        needed = f"{self.name} {self.oldest} or later is needed"
        return f"{needed}, but {source} {version}; {self.remedy}"


# Only GCC answers -dumpfullversion, so another compiler in CXX is left to CMake.
TOOLS = (
    Tool(
        "g++",
        "c++",
        name="GCC",
        oldest="16",
        version_flag="-dumpfullversion",
        remedy="name a newer one in CXX",
        variable="CXX",
    ),
    Tool(
        "cmake",
        "cmake",
        name="CMake",
        oldest="4.4",
        version_flag="--version",
        remedy="put a newer one first on PATH, as from `pipx install cmake`",
    ),
)
CMAKE = (*TOOLS, Need("ninja-build", program="ninja"))
GTEST = Need("libgtest-dev", header="gtest/gtest.h")
BENCHMARK = Need("libbenchmark-dev", header="benchmark/benchmark.h")
CLI11 = Need("libcli11-dev", header="CLI/CLI.hpp")
JSON = Need("nlohmann-json3-dev", header="nlohmann/json.hpp")


class _Mpi(Need):
    """The compiler wrapper comes with mpirun, even where the headers are missing."""

    def is_met(self) -> bool:
        folders = (output(["mpicxx", "--showme:incdirs"]) or "").split()
        return any(Path(folder, self.header).exists() for folder in folders)


class _InSubfolder(Need):
    """Distributions put this header in a folder of their own choosing."""

    def is_met(self) -> bool:
        nested = (any(p.glob(f"include/*/{self.header}")) for p in _prefixes())
        return super().is_met() or any(nested)


# For the words of a program's `// [uses ...]` lines.
USED = {
    "boost": (Need("libboost-dev", header="boost/tokenizer.hpp"),),
    "cli11": (CLI11,),
    "json": (JSON,),
    "mpi": (
        _Mpi("libopenmpi-dev", header="mpi.h"),
        Need("openmpi-bin", program="mpirun"),
    ),
    "openblas": (_InSubfolder("libopenblas-dev", header="openblas_config.h"),),
    "png": (Need("libpng-dev", header="png.h"),),
    "shmem": (
        _Mpi("libopenmpi-dev", header="shmem.h"),
        Need("openmpi-bin", program="oshrun"),
    ),
}


def _prefixes() -> list[Path]:
    listed = os.environ.get("CMAKE_PREFIX_PATH", "").split(os.pathsep)
    places = [os.environ.get("CONDA_PREFIX", ""), *listed, "/usr/local", "/usr"]
    return [Path(place) for place in places if place]


def can_install() -> bool:
    """Whether apt is there, with a way to become root."""
    root = os.geteuid() == 0 or shutil.which("sudo") is not None
    return root and shutil.which("apt-get") is not None


def offered_version(package: str) -> str | None:
    """The version that apt would install, as far as its lists know."""
    entry = output(["apt-cache", "show", "--no-all-versions", package]) or ""
    # Failing an exact match, apt takes the name for a pattern.
    pattern = rf"^Package: {re.escape(package)}\n(?:.+\n)*?Version: .*?({_VERSION})"
    found = re.search(pattern, entry, re.MULTILINE)
    return found[1] if found else None


def too_old(needs: Iterable[Need]) -> str | None:
    """A line for each tool that is too old, and one for the route that mends all."""
    tools = [need for need in dict.fromkeys(needs) if isinstance(need, Tool)]
    reasons = [reason for tool in tools if (reason := tool.why_too_old())]
    return ".\n  ".join([*reasons, f"Or {USE_CONDA}"]) if reasons else None


def _refuse_too_old(needs: Iterable[Need]) -> None:
    if reasons := too_old(needs):
        raise CourseError(reasons)


def _apt_install(needs: list[Need]) -> None:
    packages = sorted({need.package for need in needs})
    names = " ".join(packages)
    advice = f"Install them yourself, or {USE_CONDA}."
    if not can_install():
        raise CourseError(f"these Debian packages are missing: {names}. {advice}")
    say(f"installing with apt: {names}")
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-q"]
    apt += ["-o", "DPkg::Lock::Timeout=300"]
    failure = f"apt could not install {names}. {advice}"
    step([*apt, "update"], failure)
    _refuse_too_old(needs)  # The lists may have been empty until now.
    step([*apt, "install", "-y", "--no-install-recommends", *packages], failure)


def require(*needs: Need) -> None:
    """Installs those of `needs` that are missing, naming them first."""
    _refuse_too_old(needs)
    with locked(BUILD, "apt.lock"):
        if missing := [need for need in dict.fromkeys(needs) if not need.is_met()]:
            _apt_install(missing)


def _conda_provides(requirements: Path) -> bool:
    """Whether this is a conda environment that has every package in the file."""
    if not (Path(sys.prefix) / "conda-meta").is_dir():
        return False
    text = requirements.read_text(encoding="utf-8")
    try:
        for name in re.findall(r"^[\w.-]+", text, re.MULTILINE):
            importlib.metadata.version(name)
    except importlib.metadata.PackageNotFoundError:
        return False
    return True


def python_with(*requirement_files: str) -> Path:
    """An interpreter that has the packages listed in these files at the root."""
    files = [ROOT / name for name in requirement_files]
    if all(_conda_provides(file) for file in files):
        return Path(sys.executable)
    with locked(BUILD, "venv.lock"):
        return _venv_with(files)


def _venv_with(files: list[Path]) -> Path:
    python = VENV / "bin" / "python"
    if not (python.exists() and (VENV / "bin" / "pip").exists()):
        if output([sys.executable, "-c", "import ensurepip"]) is None:
            with locked(BUILD, "apt.lock"):
                _apt_install([Need("python3-venv")])
        create = [sys.executable, "-m", "venv", "--clear", str(VENV)]
        step(create, f"could not create {VENV}")
    for file in files:
        stamp = VENV / f"installed-{hashlib.sha256(file.read_bytes()).hexdigest()[:16]}"
        if not stamp.exists():
            say(f"installing {file.name} into {VENV.relative_to(ROOT)}")
            install = [str(python), "-m", "pip", "install", "-q", "-r", str(file)]
            step(install, f"pip could not install {file.name}")
            stamp.touch()
    return python
