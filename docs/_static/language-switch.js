// Sends the language switch to the section being read, and keeps a search query.
(() => {
  function placeBeingRead() {
    const target = document.getElementById(location.hash.slice(1));
    const top = target?.getBoundingClientRect().top;
    if (top >= 0 && top < innerHeight) return location.hash;
    const passed = [...document.querySelectorAll("article section[id]")].filter(
      (section) => section.getBoundingClientRect().top < innerHeight / 3,
    );
    return scrollY > 0 && passed.length ? `#${passed.at(-1).id}` : "";
  }

  for (const type of ["click", "auxclick", "contextmenu"]) {
    document.addEventListener(type, (event) => {
      const link = event.target.closest("a.language-switch");
      if (!link) return;
      link.hash = placeBeingRead();
      link.search = location.search;
    });
  }
})();
