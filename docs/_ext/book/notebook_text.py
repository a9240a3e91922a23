"""What every notebook says, and the code of its set-up cell."""

# English, then Chinese.
WORDS = {
    "opening": (
        "This notebook holds the programs of one chapter of Superstep. The book "
        "explains them, under the same headings. Run the set-up cell first.\n\n"
        "In Colab, choose a GPU under *Runtime > Change runtime type*. In your own "
        "Jupyter, `nvcc` must be on `PATH`. Without a GPU, set `COURSE` to the "
        "course's folder, and the programs run on its CPU executor.",
        "本笔记本收录《超步》其中一章的程序，讲解见书中的同名小节。"
        "请先运行下面的准备单元格。\n\n"
        "在 Colab 中，先在“代码执行程序 > 更改运行时类型”里选择 GPU。"
        "在自己的 Jupyter 中，`nvcc` 必须位于 `PATH` 中。"
        "没有 GPU 时，把 `COURSE` 设为课程所在的文件夹，程序就会在 CPU 执行器上运行。",
    ),
    "examples": (
        "Each example has a cell that saves it, and one that builds and runs it. "
        "After an edit, run both again.",
        "每个示例有两个单元格：前一个保存源文件，后一个编译并运行。"
        "修改代码之后，两个都要重新运行。",
    ),
    "course": ("The course's folder, if you have it.", "课程所在的文件夹，可以留空。"),
    "folder": (
        "A new folder, so that no file of yours is overwritten.",
        "新建一个文件夹，以免覆盖你自己的文件。",
    ),
    "compiler": (
        "nvcc refuses a g++ newer than itself. An older one may be installed too.",
        "nvcc 不接受比它新的 g++，这时改用已安装的旧版本。",
    ),
    "working": ("Files are saved in", "文件保存在"),
    "bad course": (
        "COURSE is not the course's folder:",
        "COURSE 不是课程所在的文件夹：",
    ),
    "on executor": (
        "There is no GPU, so programs run on the CPU executor.",
        "没有 GPU，程序将在 CPU 执行器上运行。",
    ),
    "no nvcc": (
        "nvcc was not found. Put the CUDA Toolkit's bin folder on PATH.",
        "找不到 nvcc。请把 CUDA Toolkit 的 bin 文件夹加入 PATH。",
    ),
    "no gpu": (
        "There is no GPU. Choose a runtime that has one, or set COURSE.",
        "没有 GPU。请选择带 GPU 的运行时，或者设置 COURSE。",
    ),
    "needs gpu": ("This needs a GPU.", "这一步需要 GPU。"),
    "needs course": (
        "This needs the course's folder: set COURSE in the first cell.",
        "这一步需要课程的文件夹：请在第一个单元格中设置 COURSE。",
    ),
    "faulty": (
        "The example `{name}`, which has a fault on purpose.",
        "示例 `{name}`，其中有故意留下的错误。",
    ),
    "example": ("The example `{name}`.", "示例 `{name}`。"),
    "program": (
        "The program `{name}` has several files, and is built in the course's folder.",
        "程序 `{name}` 由多个文件组成，要在课程的文件夹中构建。",
    ),
    "more": ("More examples", "更多示例"),
}

SET_UP = """\
COURSE = ""  # {course}

import os, shlex, shutil, subprocess, tempfile
from pathlib import Path

def works(command):
    return subprocess.run(command, shell=True, capture_output=True).returncode == 0

START = globals().get("START", Path.cwd())
script = START / Path(COURSE).expanduser() / "course"
if COURSE and not script.is_file():
    raise FileNotFoundError(f"{bad_course} {{COURSE}}")
course = shlex.quote(str(script))
HAS_GPU = works("nvidia-smi -L")
ON_EXECUTOR = bool(COURSE) and not HAS_GPU

# {folder}
WORK = globals().get("WORK") or tempfile.mkdtemp(prefix="superstep-")
os.chdir(WORK)
print("{working}", WORK)

# {compiler}
probe = "nvcc -E -x cu /dev/null"
if not works(probe):
    for compiler in sorted(Path("/usr/bin").glob("g++-[1-9]*")):
        if works(f"{{probe}} -ccbin {{compiler}}"):
            os.environ["NVCC_PREPEND_FLAGS"] = f"-ccbin {{compiler}}"

if ON_EXECUTOR:
    print("{on_executor}")
elif not HAS_GPU:
    print("{no_gpu}")
elif not shutil.which("nvcc"):
    print("{no_nvcc}")
else:
    !nvidia-smi -L && nvcc --version"""
