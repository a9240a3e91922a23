// Puts the section that teaches a term above the pages that only use it. Sphinx alone
// ranks a long heading, and every page with the term in any heading, all alike.
(() => {
  const find = Search._performSearch;
  const isLesson = (page) => /^chapters\/[^/]+\/[^/]+$/.test(page);

  // "SM" starts a word of "the SMs", but not of "parallelism".
  function names(heading, query) {
    const at = heading.toLowerCase().indexOf(query);
    return at >= 0 && !(at > 0 && /^\w\w$/.test(heading.slice(at - 1, at + 1)));
  }

  function headings(query) {
    const { alltitles, docnames, filenames, titles } = Search._index;
    return Object.entries(alltitles)
      .filter(([heading]) => names(heading, query))
      .flatMap(([heading, places]) =>
        places.map(([file, id]) => [
          docnames[file],
          titles[file] === heading ? heading : `${titles[file]} > ${heading}`,
          id === null ? "" : `#${id}`,
          null,
          // Above any match in the text. The more of the heading, the better.
          30 + (50 * query.length) / heading.length + 50 * isLesson(docnames[file]),
          filenames[file],
          SearchResultKind.title,
        ]),
      );
  }

  Search._performSearch = (query, ...terms) => {
    const best = new Map();
    const wanted = query.toLowerCase().trim();
    for (const result of [...find(query, ...terms), ...(wanted ? headings(wanted) : [])]) {
      best.set(result[0] + result[2], result);
    }
    // Sphinx shows the last first. Of two equals, the earlier in the book leads.
    return [...best.values()].sort((a, b) => a[4] - b[4] || b[0].localeCompare(a[0]));
  };

  // Sphinx would quote the page's menus and tables of contents, and labels of drawings.
  Search.htmlToText = (html, anchor) => {
    const page = new DOMParser().parseFromString(html, "text/html");
    const article = page.querySelector("article") ?? page.body;
    const unread = `script, style, svg, .headerlink, .toctree-wrapper, .downloads,
      .legend, .card-tag, [data-figure]`;
    for (const each of article.querySelectorAll(unread)) each.remove();
    for (const cell of article.querySelectorAll("th, td")) cell.append(" ");
    const part = (anchor && page.getElementById(anchor.slice(1))) || article;
    return part.textContent.replace(/\s+/g, " ").trim() || article.textContent || " ";
  };
})();
