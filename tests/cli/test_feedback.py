import pytest

from course_cli import feedback
from course_cli.grading import Grade


@pytest.mark.parametrize(
    ("error", "language", "words"),
    [
        ("launching: bad (cudaErrorX)", "zh", "：启动时出现 bad (cudaErrorX)。"),
        ("running: bad (cudaErrorX)", "zh", "：运行时出现 bad (cudaErrorX)。"),
        ("launching: bad (cudaErrorX)", "en", ": launching: bad (cudaErrorX)."),
        ("cudaFree(p): bad", "zh", "：cudaFree(p): bad。"),
    ],
)
def test_translates_all_of_an_error_but_what_cuda_said(error, language, words):
    grade = Grade(False, {"verdict": "cuda error", "error": error})
    assert feedback.explain(grade, language).endswith(words)
