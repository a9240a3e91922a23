"""Counts what the test runners report, with the reason for every skip."""

import re
import xml.etree.ElementTree as ET
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path


def _skip_reason(case: ET.Element, skipped: ET.Element) -> str:
    # CTest knows only that a test was skipped; the reason is in the test's output.
    found = re.search(r"Skipped\n(.+)", case.findtext("system-out") or "")
    return found[1] if found else skipped.get("message", "no reason given")


@dataclass
class Tally:
    passed: int = 0
    failed: list[str] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)

    def add_run(self, name: str, status: int, junit: Path) -> None:
        """Adds one runner's JUnit report. A runner that failed always counts."""
        before = len(self.failed)
        cases = ET.parse(junit).findall(".//testcase") if junit.exists() else []
        for case in cases:
            skipped = case.find("skipped")
            if case.find("failure") is not None or case.find("error") is not None:
                self.failed.append(f"{name}: {case.get('name')}")
            elif skipped is not None:
                self.skipped[_skip_reason(case, skipped)] += 1
            else:
                self.passed += 1
        if len(self.failed) == before and (status != 0 or not cases):
            self.failed.append(f"{name}: ran {len(cases)} tests, exit status {status}")

    def summary(self) -> str:
        lines = [f"skipped {n}: {reason}" for reason, n in self.skipped.most_common()]
        lines += [f"FAILED {name}" for name in self.failed]
        skips = self.skipped.total()
        lines.append(
            f"{self.passed} passed, {len(self.failed)} failed, {skips} skipped"
        )
        return "\n".join(lines)
