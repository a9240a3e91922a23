import pytest

from book.comments import in_language
from book.regions import Line

SOURCE = r"""
/// \~english One,
///
/// two.
/// \~chinese 一，
/// 二。
int a;  ///< \~english Three. \~chinese 三。
int b;
/// For both.
///
~Owner();
"""
EXPECTED = {
    "en": {1: "/// One,", 2: "///", 3: "/// two.", 6: "int a;  ///< Three."},
    "zh": {4: "/// 一，", 5: "/// 二。", 6: "int a;  ///< 三。"},
}


@pytest.mark.parametrize("language", EXPECTED)
def test_one_language_is_kept_with_its_line_numbers(language):
    lines = [Line(*each) for each in enumerate(SOURCE.splitlines())]
    kept = {line.number: line.text for line in in_language(lines, language)}
    assert kept == EXPECTED[language] | {n: lines[n].text for n in (0, 7, 8, 9, 10)}
