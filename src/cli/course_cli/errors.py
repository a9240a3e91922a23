"""The one kind of failure that is the reader's to mend."""


class CourseError(Exception):
    """Shown without a traceback. The message names the cause and, if known, the fix."""
