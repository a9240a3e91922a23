// Draws the formulas. One that KaTeX cannot parse is shown as red TeX.
for (const element of document.querySelectorAll(".tex")) {
  katex.render(element.textContent, element, {
    displayMode: element.tagName === "DIV",
    throwOnError: false,
    strict: false,
  });
}
