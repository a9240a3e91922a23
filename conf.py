"""Sphinx settings. One build makes one language:

sphinx-build -D language=zh_CN . build/site/zh -d build/doctrees/zh
sphinx-build -D language=en . build/site/en -d build/doctrees/en
"""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
sys.path[:0] = [str(ROOT / "docs" / "_ext"), str(ROOT / "src" / "cli")]

project = "Superstep"
language = "zh_CN"
extensions = ["myst_parser", "breathe", "sphinx_copybutton", "book"]
exclude_patterns = [".*", "build", "my", "src", "tests"]
nitpicky = True
# Signatures mention types from CUDA and the standard library, which have no page.
nitpick_ignore_regex = [("cpp:identifier", ".*")]
suppress_warnings = [
    "myst.xref_ambiguous",  # A label may equal a page's name, and the label wins.
    "toc.not_included",  # book/checks.py reports this, with a line.
]
highlight_language = "text"
myst_enable_extensions = ["colon_fence", "deflist", "dollarmath"]
myst_heading_anchors = 4

breathe_domain_by_extension = {"cu": "cpp", "cuh": "cpp"}
cpp_id_attributes = [
    "__constant__",
    "__device__",
    "__forceinline__",
    "__global__",
    "__grid_constant__",
    "__host__",
    "__restrict__",
    "__shared__",
]
cpp_maximum_signature_line_length = 88

templates_path = ["docs/_templates"]
html_theme = "sphinx_book_theme"
html_theme_options = {
    "article_header_end": ["language-switch.html", "article-header-buttons.html"],
    "footer_content_items": [],
    "navbar_persistent": [],
    "pygments_light_style": "github-light",
    "pygments_dark_style": "github-dark",
    "use_download_button": False,
    "use_fullscreen_button": False,
}
html_context = {"default_mode": "auto"}
html_sidebars: dict[str, list[str]] = {"source/**": []}
html_static_path = ["docs/_static"]
html_css_files = ["book.css", "code.css", "figures.css"]
html_css_files += ["tables.css", "charts.css", "diagrams.css"]
html_js_files = ["language-switch.js"]
html_favicon = "docs/_static/favicon.svg"
html_copy_source = False
html_use_index = False
html_domain_indices = False
copybutton_selector = ":not(.whole-file) > .highlight pre"
