// What a whole page does as it opens.
const words = JSON.parse(document.body.dataset.words);
enlivenTables(document.body, words);
for (const here of document.querySelectorAll(":is(.menu, .chips) [aria-current]")) here.parentNode.scrollLeft = here.offsetLeft - 80;

// Another language opens at the same row.
for (const link of document.querySelectorAll(".languages a")) link.onclick = () => { link.hash = location.hash; };

// The site's search box. Its index is a script, because a page on a disk may fetch nothing else.
document.querySelectorAll(".finder").forEach((form) => {
  const MOST_SHOWN = 60;
  const input = form.querySelector("input"), panel = form.querySelector("div");
  const [status, list] = panel.children;
  let loading, entries;

  function load() {
    return loading ??= new Promise((resolve) => {
      const src = `${form.dataset.root}assets/search-index.js`;
      document.head.append(make("script", { src, onload: resolve }));
    }).then(() => {
      entries = searchIndex.map(([href, name, detail, ...keys]) =>
        ({ href, name, detail, ...findable([name, ...keys]) }));
    });
  }

  async function show() {
    await load();
    const fit = matcher(input.value);
    const found = entries.map((entry) => [fit(entry), entry]).filter(([score]) => score)
      .sort(([a], [b]) => b - a).map(([, entry]) => entry);
    list.replaceChildren(...found.slice(0, MOST_SHOWN).map(({ href, name, detail }) => {
      const item = make("li"), link = make("a", { href: form.dataset.root + href });
      link.append(name, make("small", { textContent: detail }));
      item.append(link);
      return item;
    }));
    status.textContent = found.length ? words.results.replace("{count}", found.length) : words.nothing;
    panel.hidden = !input.value.trim();
  }

  input.onfocus = input.oninput = show;
  form.onsubmit = async (event) => {
    event.preventDefault();
    await show();
    if (!panel.hidden) list.querySelector("a")?.click();
  };
  form.onkeydown = (event) => {
    if (event.key === "Escape") panel.hidden = true;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key], stops = [input, ...list.querySelectorAll("a")];
    if (!step) return;
    event.preventDefault();
    stops[stops.indexOf(document.activeElement) + step]?.focus();
  };
  for (const kind of ["click", "focusin"]) {
    addEventListener(kind, ({ target }) => { if (!form.contains(target)) panel.hidden = true; });
  }
});
