"""Checks on the Markdown of a page and its twin. Nothing here needs Sphinx."""
