// Searching, sorting and unfolding. Every table reads whole without this script.
(() => {
  const words = document.body.dataset, lang = document.documentElement.lang;
  const FIRST_ROWS = 50;
  const collator = new Intl.Collator(lang, { numeric: true, sensitivity: "base" });
  const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const breakdown = (row) => (row.nextElementSibling?.matches(".more") ? row.nextElementSibling : null);
  const shownText = (node) => [...node.childNodes].map((n) => n.data ?? shownText(n)).join(" ");

  function sortKey(cell, isNumber) {
    if (!isNumber) return cell.querySelector("time")?.dateTime || cell.textContent || null;
    const text = cell.firstChild?.textContent ?? "";
    if (!/\d/.test(text)) return text === "=" ? 0 : null;
    const size = Number(text.split(words.decimal).map((part) => part.replace(/\D/g, "")).join("."));
    return /[−▼]/.test(text) ? -size : size;
  }

  function sorted(rows, head) {
    const isNumber = head.matches(".n, .pl"), now = head.getAttribute("aria-sort");
    const falling = now ? now === "ascending" : head.matches(".n");
    for (const other of head.parentNode.children) other.removeAttribute("aria-sort");
    head.setAttribute("aria-sort", falling ? "descending" : "ascending");
    const order = isNumber ? (a, b) => a - b : collator.compare;
    return rows
      .map((row) => ({ row, key: sortKey(row.cells[head.cellIndex], isNumber) }))
      .sort((a, b) => a.key === null || b.key === null
        ? (a.key === null) - (b.key === null)
        : order(a.key, b.key) * (falling ? -1 : 1))
      .map(({ row }) => row);
  }

  function enliven(figure) {
    const scroll = figure.querySelector(".scroll"), table = scroll.firstChild, body = table.tBodies[0];
    const rows = [...body.rows].filter((row) => !row.matches(".more"));
    const texts = new Map(rows.map((row) => [row, fold(shownText(row))]));
    const input = make("input", { type: "search", placeholder: words.search, ariaLabel: words.search });
    const count = make("small", { role: "status" });
    const all = make("button", { className: "show-all" });
    // A long table hides what follows it, so it opens on its first rows.
    let order = rows, most = rows.length > FIRST_ROWS * 1.5 ? FIRST_ROWS : Infinity;

    function show() {
      const wanted = fold(input.value).split(/\s+/);
      let found = 0;
      for (const row of order) {
        const matches = wanted.every((word) => texts.get(row).includes(word));
        row.classList.toggle("unfound", !matches);
        row.classList.toggle("beyond", matches && ++found > most);
      }
      count.textContent = input.value ? words.found.replace("{found}", found).replace("{count}", rows.length) : "";
      all.textContent = words.all.replace("{count}", found.toLocaleString(lang));
      all.hidden = found <= most;
    }

    if ("long" in figure.dataset) {
      const bar = make("div", { className: "search" });
      bar.append(input, count);
      scroll.before(bar);
      scroll.after(all);
      input.oninput = show;
      all.onclick = () => { most = Infinity; show(); };
      show();
    }
    for (const head of rows.length > 3 ? table.tHead.querySelectorAll("th") : []) {
      const button = make("button");
      button.append(...head.childNodes);
      head.append(button);
      head.onclick = () => {
        order = sorted(rows, head);
        body.append(...order.flatMap((row) => [row, breakdown(row)].filter(Boolean)));
        show();
      };
    }
    body.onclick = ({ target }) => {
      const row = target.closest("tr"), more = row && !target.closest("a") && breakdown(row);
      if (!more) return;
      more.hidden = !more.hidden;
      row.querySelector(".opener button").setAttribute("aria-expanded", !more.hidden);
    };
    // A header can stick to the window only while its table needs no scrolling of its own.
    const observer = new ResizeObserver(() => {
      const fits = table.offsetWidth <= scroll.clientWidth + 1;
      requestAnimationFrame(() => scroll.classList.toggle("fits", fits));
    });
    [scroll, table].forEach((box) => observer.observe(box));
  }

  document.querySelectorAll("figure.table").forEach(enliven);
  const here = document.querySelector(".menu [aria-current]");
  if (here) here.parentNode.scrollLeft = here.offsetLeft - 80;
})();
