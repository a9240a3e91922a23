"""What a reader meets: refusals, odd files, warnings and limits."""

import os
import re
import subprocess

import pytest

from course_cli import executor
from course_cli.errors import CourseError
from course_cli.paths import ROOT

KERNEL = "__global__ void k(int* p) {{ {} }}"
REFUSED = {
    "inline PTX": KERNEL.format('asm volatile("mov.u32 %0, %laneid;" : "=r"(*p));'),
    "tensor cores": "#include <mma.h>",
    "grid-wide barriers": "#include <cooperative_groups.h>\n"
    + KERNEL.format("cooperative_groups::this_grid().sync();"),
    "CUB": "#include <cub/cub.cuh>",
    "Thrust": "#include <thrust/device_vector.h>",
    "cuBLAS": "#include <cublas_v2.h>",
    "half": "#include <cuda_fp16.h>",
    "CUDA graphs": "cudaGraph_t graph;",
    "textures": "cudaTextureObject_t texture;",
    "the driver API": "#include <cuda.h>\nint status = cuInit(0);",
    "dynamic parallelism": KERNEL.format("k<<<1, 1>>>(p);"),
    "the device heap": KERNEL.format("p = new int[4];"),
    "separate compilation": "extern __device__ int elsewhere;",
    "__CUDA_ARCH__": "#ifdef __CUDA_ARCH__\nusing T = int;\n#endif",
    "math functions": KERNEL.format("*p = erfinvf(0.5f);"),
    "cudaIpcGetMemHandle": "int status = cudaIpcGetMemHandle(0, 0);",
}


@pytest.mark.parametrize("feature", REFUSED)
def test_a_feature_outside_the_subset_is_refused_by_name(write_cu, feature):
    source = write_cu(REFUSED[feature] + "\nint main() {}\n")
    refusal = rf"program\.cu:\d+: outside the CPU executor's subset: .*{feature}"
    with pytest.raises(CourseError, match=refusal):
        executor.build(source)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("int x = 1；", "U\\+FF1B"),
        ("k<<<1, 1>>(nullptr);", "expected '>>>'"),
        ("cudaMaloc(nullptr, 4);", "cudaMaloc', unless it is misspelt"),
        ("k<<<1, 1>>>(1.5);", "no matching function"),
    ],
)
def test_a_mistake_is_shown_at_the_readers_line(write_cu, line, message):
    source = write_cu(f"{KERNEL.format('')}\nint main() {{\n  {line}\n}}\n")
    with pytest.raises(CourseError, match=rf"program\.cu:3\b.*{message}"):
        executor.build(source)


def test_a_windows_file_in_a_chinese_folder_works_without_nvcc(tmp_path):
    folder = tmp_path / "我的 课程"
    folder.mkdir()
    files = {
        "核函数.cuh": "// 每个线程写一格\n"
        "__global__ void fill(int* p) {\n  p[threadIdx.x] = 1;\n}\n",
        "作业 1.cu": '#include "核函数.cuh"\n#define TWO \\\n  2\n'
        "int main(int, char** argv) {  // 主函数\n"
        "  int* p;\n  cudaMalloc(&p, TWO * sizeof(int));\n"
        '  fill<<<1, atoi(argv[1])>>>(p);\n  puts("完成");\n  return 5;\n}\n',
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8-sig", newline="\r\n")
    paths = os.environ["PATH"].split(os.pathsep)
    path = os.pathsep.join(p for p in paths if "cuda" not in p)

    def course(command, threads):
        return subprocess.run(
            [ROOT / "course", *command, "作业 1.cu", "--", threads],
            cwd=folder,
            env={**os.environ, "PATH": path},
            capture_output=True,
            text=True,
        )

    good = course(["run", "--cpu"], "2")
    assert (good.returncode, good.stdout) == (5, "完成\n")
    assert "\n核函数.cuh:3: out of bounds" in course(["run", "--cpu"], "3").stderr
    assert re.search(r"1\.0 +2\.0 +3 \| +p\[", course(["profile"], "2").stdout)
    assert sorted(file.name for file in folder.iterdir()) == sorted(files)


PRINTING = """
__global__ void hello() { printf("device %d\\n", threadIdx.x); }
int main(int argc, char** argv) {
  hello<<<1, atoi(argv[1])>>>();
  printf("host\\n");
  if (argc > 2) cudaDeviceSynchronize();
}
"""


def test_kernel_output_appears_when_the_host_waits(run_on_cpu, write_cu):
    source = write_cu(PRINTING)
    done = run_on_cpu(source, "2", "wait")
    assert (done.stdout, done.stderr) == ("host\ndevice 0\ndevice 1\n", "")
    assert "program.cu:2: warning: the program ended" in run_on_cpu(source, "2").stderr
    unseen = run_on_cpu(source, "2000", "wait").stderr
    assert "program.cu:4: warning: this launch never ran: a block of 2000" in unseen


def test_a_kernel_called_like_a_function_is_reported(run_on_cpu, write_cu):
    done = run_on_cpu(write_cu(KERNEL.format("") + "\nint main() { k(nullptr); }"))
    assert "k was called without <<<...>>>" in done.stderr
    assert done.returncode != 0


FILLING = """
__global__ void fill(float* p) { p[blockIdx.x * 256 + threadIdx.x] = 1; }
int main(int, char** argv) {
  const int mebibytes = atoi(argv[1]);
  for (int round = 0; round < 3; ++round) {
    float* p;
    if (cudaMalloc(&p, mebibytes << 20) == cudaErrorMemoryAllocation) return 9;
    fill<<<mebibytes << 10, 256>>>(p);
    cudaFree(p);
  }
  FILE* status = fopen("/proc/self/status", "r");
  for (char line[99]; fgets(line, sizeof line, status);) fputs(line, stdout);
}
"""


def test_memory_follows_the_allocations_and_stays_under_the_cap(run_on_cpu, write_cu):
    source = write_cu(FILLING)
    done = run_on_cpu(source, "8", SUPERSTEP_MEMORY_MIB="90")
    assert int(re.search(r"VmHWM:\s*(\d+)", done.stdout)[1]) < 100 << 10
    assert ": memory cap: " in run_on_cpu(source, "8", SUPERSTEP_MEMORY_MIB="70").stderr
    assert run_on_cpu(source, "8", SUPERSTEP_MEMORY_MIB="7").returncode == 9
    bad = run_on_cpu(source, "8", SUPERSTEP_MEMORY_MIB="2G")
    assert bad.returncode == 2
    assert "SUPERSTEP_MEMORY_MIB is '2G'" in bad.stderr
