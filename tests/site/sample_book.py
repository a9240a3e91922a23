"""Writes a small book that uses every directive. All its numbers are synthetic.

Rung k of the ladder takes 10^-k microseconds per element, so every figure that a page
derives can be checked by hand.
"""

import json
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from bs4 import BeautifulSoup

from course_cli import sources
from course_cli.paths import ROOT

CHAPTER = "chapters/01-sample"
CASES = (1000, 2**16, 2**20, 2**22, 2**24, 2**28)
# Nanoseconds per element.
SPEEDS = {"first": 100, "second": 1, "library": 0.01, "vendor": 0.02}

RUNG = """\
// [takes n > 0]
// [fault race]
#include "../ladder.hpp"

namespace superstep::{ladder} {{
namespace {{
  // [begin kernel]
  __global__ void __launch_bounds__(256) {name}_kernel(int* in, int n) {{
    // [begin loop]
    int sum = 0;
    for (int i = {start}; i < n; i += {step}) sum += in[i];
    // [end loop]
    *in = sum;  // </pre><b>text</b>
  }}
  // [end kernel]
}}  // namespace

/// \\~english Launches the {name} kernel.
/// \\~chinese 启动核函数，
/// 然后立即返回。
/// \\~ @pre `n > 0`
cudaError_t {name}(const int* in, int* out, int n, cudaStream_t stream);
}}  // namespace superstep::{ladder}
"""

HEADER = """\
/// @file
/// \\~english Sums of arrays. \\~chinese 数组求和。
#pragma once
namespace superstep {
/// \\~english Owns scratch memory.
/// \\~chinese 持有临时内存。
class Scratch {
 public:
  /// \\~english Its size in bytes.
  /// \\~chinese 字节数。
  size_t size() const;
  Scratch(const Scratch&) = delete;

 private:
  void* memory_;
};

/// \\~english Adds floats.
/// \\~chinese 单精度求和。
cudaError_t total(const float* in, size_t n, float* out, Scratch& scratch);
/// \\~english Adds doubles.
/// \\~chinese 双精度求和。
cudaError_t total(const double* in, size_t n, double* out, Scratch& scratch);
}  // namespace superstep
"""

DIAGRAM = """\
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 480 60" text-anchor="middle">
  <rect class="blue" x="10" y="10" width="140" height="40" rx="4"/>
  <text lang="en" x="80" y="35">thread block</text>
  <text lang="zh" x="80" y="35">线程块</text>
  <path class="arrow orange" d="M150 30H300"/>
  <rect class="green solid" x="302" y="10" width="140" height="40" rx="4"/>
  <text class="inverse mono" x="372" y="35">sum</text>
</svg>
"""

# «English¦Chinese» is the part that differs between the twins.
LESSON = """\
(sample)=
# «A sample lesson¦示例课程»

«A warp reads shared memory.¦一个线程束读取共享
内存。**注意：**这里是*重点*，
`code` 不变。»

```{diagram} blocks
:alt: «A block and its sum¦线程块及其和»
«One block, one sum.¦一个线程块，一个和。»
```

(sample-code)=
## «The code¦代码»

```{listing} rungs/10_first.cu kernel
```

```{listing} rungs/20_second.cu kernel
:diff:
«The loop has changed.¦循环变了。»
```

```{api} sample::second
```

```{api} total
```

```{api} Scratch::size
```

```{output} hello
```

## «The numbers¦数字»

«On¦在» {gpu}`toy` ({peak}`toy`): {time}`toy/second/1000`, {bandwidth}`toy/second/1000`,
{flops}`toy/second/1000`, {share}`toy/library/2^20`, {speedup}`toy/library/2^20 vendor`,
{speedup}`toy/second/1000 toy/first/1000`, {counter}`toy/first/1000 sectors`,
{given}`32 GB/s`.

```{results} toy
:cases: 1000 2^28
:show: time speedup
:vendor: CUB
«Two sizes.¦两种规模。»
```

```{results} toy
:rungs: library vendor
:show: time bandwidth speedup
```

```{bars} toy
:cases: 2^20
:vendor: CUB
«The ladder.¦各个版本。»
```

```{sweep} toy
:rungs: second library vendor
:show: time
«Every size.¦各种规模。»
```

```{counters} toy
:show: sectors
:titles: «Stride¦步长» | «Sectors per request¦每次请求的扇区数»
```

(sample-boxes)=
## «Boxes¦提示框»

::::{predict}
«Is it faster?¦会更快吗？»
:::{answer}
«Yes, it takes¦是的，只需» {time}`toy/library/2^20`.
:::
::::

:::{misconception} «More is faster¦越多越快»
«Not always:¦未必：» $n/p + l$«, ¦，»{eq}`cost`.
:::

$$
T = \\frac{n}{p} + g h + l \\quad \\text{«per step¦每步»}
$$ (cost)

::::{exercise} «Try it¦动手试试»
«Change the loop.¦修改循环。»
:::{solution}
[](#sample-code)
:::
::::
"""

STENCIL = """\
(stencil)=
# «A stencil¦模板计算»

[«This page¦本页»](#stencil): {updates}`01-sample:heat/host/1000`

```{listing} /chapters/01-sample/rungs/25_host.cpp
:diff:
```

```{api} sample::host
```

```{results} 01-sample:heat
:cases: 1000
:show: updates
```

```{roofline} 01-sample:toy
:bytes: 30*sectors sectors
:flops: 2 TFLOP/s
```
"""

FRONT = """\
# «Front¦首页»

[](#sample-boxes): {time}`01-sample:toy/first/1000`

```{toctree}
:glob:

chapters/*/index
docs/*
```
"""


def timings(gpu, fingerprint, speeds=SPEEDS, cases=CASES, workload="toy"):
    rows = [
        {
            "run_name": f"{workload}/{rung}/{n}/manual_time",
            "aggregate_name": aggregate,
            "real_time": n * speed * factor / 1000,
            "time_unit": "us",
            "bytes": 4 * n,
            "flops": n,
            "updates": 3 * n,
        }
        for rung, speed in reversed(speeds.items())
        for n in cases
        for aggregate, factor in (("mean", 7), ("median", 1), ("stddev", 9))
        if (rung, n) != ("first", 2**28)
    ]
    return {"context": context(gpu, fingerprint), "benchmarks": rows}


def context(gpu, fingerprint):
    return {
        "gpu": gpu,
        "driver": "0.0",
        "toolkit": "0.0",
        "date": "2000-01-01",
        "sources": fingerprint,
        "timing": "queued",
        "peak_bytes_per_second": "1e12",
    }


@dataclass
class Book:
    root: Path
    python: Path

    def write(self, name, content):
        file = self.root / name
        file.parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str) else json.dumps(content)
        file.write_text(text, encoding="utf-8")

    def read(self, name):
        return (self.root / name).read_text(encoding="utf-8")

    def replace(self, name, old, new):
        assert old in self.read(name)
        self.write(name, self.read(name).replace(old, new))

    def write_pair(self, stem, text):
        first, *rest = text.split("«")
        for index, language in enumerate(("en", "zh")):
            parts = (part.split("»") for part in rest)
            page = first + "".join(both.split("¦")[index] + t for both, t in parts)
            self.write(f"{stem}.{language}.md", page)

    def line_of(self, name, text):
        """`name:line`, as a report of a problem with `text` should give it."""
        before, found, _ = self.read(name).partition(text)
        assert found
        return f"{name}:{len(before.split(chr(10)))}"

    def _run(self, *arguments, cwd):
        return subprocess.run(
            [self.python, *arguments],
            cwd=cwd,
            env=os.environ | {"NO_COLOR": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def confirm(self, *names):
        paths = [self.root / name for name in names]
        return self._run("-m", "twins", *paths, cwd=ROOT / "docs" / "_ext")

    def build(self, folder="en"):
        """Plain sphinx-build, with the project's conf.py and no -W."""
        language = {"en": "en", "zh": "zh_CN"}[folder]
        options = ["-q", "-c", ROOT, "-D", f"language={language}"]
        options += ["-d", f"build/doctrees/{folder}", ".", f"build/site/{folder}"]
        return self._run("-m", "sphinx", *options, cwd=self.root)

    def page(self, language, name=f"{CHAPTER}/index"):
        """The article of a built page."""
        html = self.read(f"build/site/{language}/{name}.html")
        return BeautifulSoup(html, "html.parser").article

    def course_site(self):
        """What `./course site` does after its set-up. Run it in a copy's src/cli."""
        code = "import sys; from course_cli import site; site.build(sys.executable)"
        return [self.python, "-c", code]

    def copy_machinery(self):
        """Makes this a checkout of its own, in which `./course site` can run."""
        for name in ("conf.py", "docs/Doxyfile"):
            shutil.copy(ROOT / name, self.root / name)
        for name in ("docs/_ext", "docs/_static", "docs/_templates", "src/cli"):
            shutil.copytree(ROOT / name, self.root / name)


def write_sample(book):
    book.write_pair("docs/index", FRONT)
    book.write_pair("docs/api", "# API\n\n```{api-reference}\n```\n")
    book.write_pair(f"{CHAPTER}/index", LESSON)
    book.write("src/include/superstep/total.hpp", HEADER)
    book.write_pair("docs/stencil", STENCIL)
    book.write(f"{CHAPTER}/ladder.hpp", "#pragma once\n")
    book.write(f"{CHAPTER}/figures/blocks.svg", DIAGRAM)
    book.write(f"{CHAPTER}/examples/hello.cu", "int main() {}\n")
    for file, start, step in (
        ("10_first.cu", 0, 1),
        ("20_second.cu", "threadIdx.x", 256),
        ("25_host.cpp", "threadIdx.x", 256),
    ):
        name = Path(file).stem[3:]
        rung = RUNG.format(ladder="sample", name=name, start=start, step=step)
        book.write(f"{CHAPTER}/rungs/{file}", rung)
    results, gpu = f"{CHAPTER}/results/h100", "Synthetic <GPU>"
    ladder = sources.ladder_hash(book.root / CHAPTER, book.root)
    program = sources.program_hash(book.root / CHAPTER / "examples/hello.cu", book.root)
    book.write(f"{results}/toy.json", timings(gpu, ladder))
    speeds = {"copy_graph": 0.1, "copy": 0.2, "graph": 1, "host": 10}
    book.write(f"{results}/heat.json", timings(gpu, ladder, speeds, workload="heat"))
    launches = [
        {"name": "toy/first/1000", "metrics": {"sectors": 32.0}},
        {"name": "toy/second/1000", "metrics": {"sectors": 4.4444}},
    ]
    counters = {"context": context(gpu, ladder), "counters": launches}
    book.write(f"{results}/counters/toy.json", counters)
    output = {"command": "./hello <i>", "stdout": "<script>hi</script>\n", "status": 3}
    book.write(
        f"{results}/output/hello.json", {"context": context(gpu, program)} | output
    )
    confirmed = book.confirm("docs", CHAPTER)
    assert confirmed.returncode == 0, confirmed.stdout
