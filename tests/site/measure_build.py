"""Times the site on a synthetic book as large as the finished course.

Run it from the root, once `./course site` has set things up:

    PYTHONPATH=src/cli build/venv/bin/python tests/site/measure_build.py
"""

import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sample_book import DIAGRAM, HEADER, RUNG, SPEEDS, Book, timings, write_sample

from course_cli import sources

CHAPTERS = 13
PAGES_PER_CHAPTER = 2
RUNGS_PER_PAGE = 3
PADDING = "".join(f"  int v{i} = in[i + {i}] * {i};  // Filler.\n" for i in range(70))

STEP = """
(c{chapter}-{name})=
## «Step¦步骤» {name}

{prose}

```{{diagram}} blocks
:alt: «Blocks¦线程块»
«Blocks¦线程块»
```

```{{listing}} rungs/{number}_{name}.cu kernel
:diff: rungs/10_r10.cu
```

```{{api}} c{chapter}::{name}
```

$n/p$ {{time}}`w{number}/{name}/2^20` {{speedup}}`w{number}/{name}/2^20 vendor`

```{{results}} w{number}
:cases: 2^20
```

```{{{chart}}} w{number}
:cases: {cases}
```
"""


def prose(rng):
    """About 900 words in each language."""
    paragraphs = []
    for _ in range(10):
        english = " ".join(f"word{rng.randrange(3000)}" for _ in range(90))
        chinese = "".join(chr(0x4E00 + rng.randrange(150)) for _ in range(150))
        paragraphs.append(f"«{english}¦{chinese}»")
    return "\n\n".join(paragraphs)


def write_chapter(book, chapter, rng):
    folder = f"chapters/{chapter + 10}-c{chapter}"
    numbers = range(10, 10 + PAGES_PER_CHAPTER * RUNGS_PER_PAGE)
    book.write(f"{folder}/ladder.hpp", "#pragma once\n")
    book.write(f"{folder}/figures/blocks.svg", DIAGRAM)
    header = HEADER.replace("namespace superstep", f"namespace superstep::c{chapter}")
    book.write(f"src/include/superstep/c{chapter}.hpp", header)
    for n in numbers:
        rung = RUNG.format(ladder=f"c{chapter}", name=f"r{n}", start=0, step=n)
        rung = rung.replace("    // [end loop]\n", f"    // [end loop]\n{PADDING}")
        book.write(f"{folder}/rungs/{n}_r{n}.cu", rung)
    fingerprint = sources.ladder_hash(book.root / folder, book.root)
    pages = [f"# «Page¦页面» {chapter}.{page}\n" for page in range(PAGES_PER_CHAPTER)]
    for index, n in enumerate(numbers):
        speeds = SPEEDS | {f"r{each}": rng.random() + 0.1 for each in numbers}
        results = timings("Synthetic", fingerprint, speeds, workload=f"w{n}")
        book.write(f"{folder}/results/h100/w{n}.json", results)
        chart, cases = ("sweep", "2^16 2^20 2^24") if n % 2 else ("bars", "2^20")
        names = {"chapter": chapter, "number": n, "name": f"r{n}"}
        step = STEP.format(prose=prose(rng), chart=chart, cases=cases, **names)
        pages[index // RUNGS_PER_PAGE] += step
    book.write_pair(
        f"{folder}/index", pages[0] + "\n```{toctree}\n:glob:\n\npart*\n```\n"
    )
    for index, page in enumerate(pages[1:]):
        book.write_pair(f"{folder}/part{index}", page)
    book.confirm(folder)
    return folder


def cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(book, what):
    wall, cpu = time.monotonic(), cpu_seconds()
    subprocess.run(book.course_site(), cwd=book.root / "src/cli", check=True)
    print(
        f"{what}: {time.monotonic() - wall:.1f} s, {cpu_seconds() - cpu:.1f} s of CPU"
    )


def main(root):
    book = Book(root, Path(sys.executable))
    write_sample(book)
    book.copy_machinery()
    rng = random.Random(0)
    folder = [write_chapter(book, chapter, rng) for chapter in range(CHAPTERS)][-1]
    measure(book, "full build")
    measure(book, "no change")
    for what, old, new in (
        ("a sentence", "$n/p$", "$n/q$"),
        ("a title", "\n## ", "\n## A"),
    ):
        for language in ("zh", "en"):
            book.replace(f"{folder}/index.{language}.md", old, new)
        book.confirm(folder)
        measure(book, f"{what} edited")
    book.replace(f"{folder}/rungs/10_r10.cu", "int sum = 0;", "int sum = 1;")
    measure(book, "a rung edited")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
