"""Makes Sphinx's search find Chinese words, and put the lesson on a term first."""

import re
from functools import cache

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.search.en import SearchEnglish

from .assets import load_on_demand
from .chinese import HAN


class PairSearch(SearchEnglish):
    """Indexes Chinese by characters and overlapping pairs, so needs no dictionary.

    A word splitter would cut 线程束 in the index but not in the reader's query.
    """

    lang = "pairs"
    js_splitter_code = rf"""
var splitQuery = (query) =>
  (query.match(/[{HAN}]+|(?:(?![{HAN}])[\p{{L}}\p{{N}}_])+/gu) || []).flatMap((word) =>
    /^[{HAN}]{{2}}/.test(word) ? [...word.slice(1)].map((c, i) => word[i] + c) : word);
"""

    def __init__(self, options: dict[str, str]) -> None:
        super().__init__(options)
        # Sphinx would stem each word again for every page.
        self._stem = cache(super().stem)

    def stem(self, word: str) -> str:
        return self._stem(word) if word.isascii() else word

    def split(self, input: str) -> list[str]:
        patterns = (rf"[^\W{HAN}]+", f"[{HAN}]", f"(?=([{HAN}]{{2}}))")
        return [word for pattern in patterns for word in re.findall(pattern, input)]


def _choose_search(app: Sphinx, config: Config) -> None:
    config.html_search_language = PairSearch.lang


def _join_texts(app: Sphinx, doctree: nodes.document) -> None:
    """Search reads one text node at a time, and a word may span two source lines."""
    for parent in list(doctree.findall(nodes.TextElement)):
        for index in range(len(parent) - 1, 0, -1):
            left, right = parent[index - 1], parent[index]
            if isinstance(left, nodes.Text) and isinstance(right, nodes.Text):
                parent[index - 1 : index + 1] = [nodes.Text(f"{left}{right}")]


def _needs(pagename: str, body: str) -> list[str]:
    return ["search-ranking.js"] if pagename == "search" else []


def setup(app: Sphinx) -> None:
    app.add_search_language(PairSearch)
    app.connect("config-inited", _choose_search)
    app.connect("doctree-read", _join_texts, priority=510)  # After chinese.py.
    load_on_demand(app, _needs)
