"""The scripts of the interactive figures, on a blank page in Chromium."""

import json

from book.interactive import SHARED_FILES
from course_cli.paths import ROOT

SCRIPTS = ROOT / "docs" / "_static" / "interactive"
FIGURES = sorted(file.stem for file in (SCRIPTS / "views").glob("*.js"))
_TAGS = {
    ".js": '<script src="{}"></script>',
    ".css": '<link rel="stylesheet" href="{}">',
}


class Bench:
    def __init__(self, driver, folder):
        files = [SCRIPTS.parent / "diagrams.css", *(SCRIPTS / f for f in SHARED_FILES)]
        files += sorted(SCRIPTS.glob("*/*.js"))
        tags = "".join(_TAGS[file.suffix].format(file.as_uri()) for file in files)
        page = folder / "bench.html"
        page.write_text(f'<!doctype html><meta charset="utf-8">{tags}')
        driver.get(page.as_uri())
        self.driver = driver

    def call(self, function, *arguments):
        """What a JavaScript function returns. JSON is far quicker than the driver."""
        script = f"return JSON.stringify(({function})(...JSON.parse(arguments[0])))"
        return json.loads(self.driver.execute_script(script, json.dumps(arguments)))

    def each(self, function, cases):
        return self.call(f"(cases) => cases.map({function})", cases)

    def model(self, method, *arguments):
        return self.call(f"(...all) => Models.{method}(...all)", *arguments)

    def still(self, name, language):
        function = """(name, language) => {
          document.documentElement.lang = language;
          return Figure.still(name);
        }"""
        return self.call(function, name, language)
