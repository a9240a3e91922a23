"""The failures that are the reader's to mend."""

import re


class CourseError(Exception):
    """Shown without a traceback. The message names the cause and, if known, the fix."""


class Unavailable(CourseError):
    """This machine cannot make the measurement, though nothing is broken."""


def refuse_if_too_large(said: str) -> None:
    """`said` is what a program that failed wrote on standard error."""
    if re.search(r"cudaErrorMemoryAllocation|bad_alloc|too little host memory", said):
        raise Unavailable("it does not fit in this machine's memory")
