"""Twins have the same headings, labels, listings, equations, figures and numbers."""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations, zip_longest

from .outline import read
from .pair import LANGUAGES, Pair, Problem


def _missing(pair: Pair) -> Iterator[Problem]:
    absent = [pair.page(each) for each in LANGUAGES if not pair.page(each).exists()]
    if len(absent) == len(LANGUAGES):
        yield Problem(pair.lock, 1, "this lock has no pages; delete it")
        return
    for language, other in permutations(LANGUAGES):
        if pair.page(other) in absent:
            message = f"the twin {pair.page(other).name} is missing"
            yield Problem(pair.page(language), 1, message)


def _first_different_block(pair: Pair) -> Iterator[Problem]:
    zh, en = pair.page("zh"), pair.page("en")
    blocks = ([b for each in read(page) for b in each.blocks] for page in (zh, en))
    for ours, theirs in zip_longest(*blocks):
        if ours == theirs:
            continue
        if ours and theirs:
            message = f"here is {ours.text}, but {en.name}:{theirs.line} has"
            yield Problem(zh, ours.line, f"twins differ: {message} {theirs.text}")
        else:
            page, twin, extra = (zh, en, ours) if ours else (en, zh, theirs)
            message = f"twins differ: {twin.name} ends without {extra.text}"
            yield Problem(page, extra.line, message)
        return


def _different_numbers(pair: Pair) -> Iterator[Problem]:
    for page, twin in permutations(map(pair.page, LANGUAGES)):
        for ours, theirs in zip(read(page), read(twin), strict=True):
            for number in Counter(ours.numbers) - Counter(theirs.numbers):
                where = f"the section at {twin.name}:{theirs.heading.line}"
                message = f"twins differ: {where} lacks {number.text}"
                yield Problem(page, number.line, message)


def differences(pair: Pair) -> list[Problem]:
    """Each check makes sense only once the one before it passes."""
    return (
        list(_missing(pair))
        or list(_first_different_block(pair))
        or list(_different_numbers(pair))
    )
