// Searching, sorting and unfolding. Every table reads whole without this script.
function enlivenTables(root, words) {
  const lang = root.closest("[lang]").lang;
  const FIRST_ROWS = 50;
  const collator = new Intl.Collator(lang, { numeric: true, sensitivity: "base" });
  const breakdown = (row) => (row.nextElementSibling?.matches(".more") ? row.nextElementSibling : null);
  const textsOf = (node) => [...node.childNodes].flatMap((n) => n.data ?? textsOf(n));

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

  // A list of everyone who is linked to in the column, with the rows that they are in.
  function picker(rows, head) {
    const met = new Map(), select = make("select", { ariaLabel: words.pick });
    for (const row of rows) {
      for (const link of row.cells[head.cellIndex].querySelectorAll("a")) {
        const key = link.getAttribute("href");
        if (!met.has(key)) met.set(key, { name: link.textContent, rows: new Set() });
        met.get(key).rows.add(row);
      }
    }
    const options = [...met].sort(([, a], [, b]) => collator.compare(a.name, b.name))
      .map(([key, one]) => new Option(`${one.name} (${one.rows.size})`, key));
    select.append(new Option(words.pick, ""), ...options);
    return { select, allows: (row) => !select.value || met.get(select.value).rows.has(row) };
  }

  // Such as "Won 2 · Lost 1".
  function tally(rows) {
    const counts = new Map();
    for (const row of rows) {
      const result = row.querySelector("td.good, td.bad, td.muted")?.firstChild?.textContent;
      if (result) counts.set(result, (counts.get(result) ?? 0) + 1);
    }
    return [...counts].map((count) => count.join(" ")).join(" · ");
  }

  function enliven(figure, turn) {
    const scroll = figure.querySelector(".scroll"), table = scroll.firstChild, body = table.tBodies[0];
    const rows = [...body.rows].filter((row) => !row.matches(".more")), things = new Map();
    const thingOf = (row) => things.get(row) ?? things.set(row, findable(textsOf(row))).get(row);
    const bar = make("div", { className: "search" }), count = make("small", { role: "status" });
    const input = make("input", { type: "search", placeholder: words.filter, ariaLabel: words.filter, autocomplete: "off" });
    const picked = table.tHead.querySelector("[data-pick]"), pick = picked && picker(rows, picked);
    const all = make("button", { className: "show-all" });
    // A long table hides what follows it, so it opens on its first rows, unless a link leads further.
    const target = rows.findIndex((row) => row.querySelector(`[id="${CSS.escape(location.hash.slice(1))}"]`));
    let order = rows, most = rows.length > FIRST_ROWS * 1.5 ? FIRST_ROWS + Math.max(0, target) : Infinity;

    function show() {
      const fit = matcher(input.value), found = [];
      for (const row of order) {
        const matches = (!input.value || fit(thingOf(row)) > 0) && (!pick || pick.allows(row));
        row.classList.toggle("unfound", !matches);
        row.classList.toggle("beyond", matches && found.push(row) > most);
      }
      const share = words.found.replace("{found}", found.length).replace("{count}", rows.length);
      count.textContent = pick?.select.value ? tally(found) : input.value ? share : "";
      all.textContent = words.all.replace("{count}", found.length.toLocaleString(lang));
      all.hidden = found.length <= most;
    }

    // The page's history keeps each choice, so that Back returns to the table as it was left.
    function remembered(control, name) {
      control.oninput = show;
      if (root !== document.body) return control;
      control.value = history.state?.[name + turn] ?? "";
      control.oninput = () => {
        show();
        history.replaceState({ ...history.state, [name + turn]: control.value }, "");
      };
      return control;
    }

    if (pick?.select.length > 1) bar.append(remembered(pick.select, "pick"));
    else if ("long" in figure.dataset) bar.append(remembered(input, "filter"));
    if (table.querySelector("th.w")) {
      const label = make("label"), box = make("input", { type: "checkbox", autocomplete: "off" });
      box.onchange = () => figure.classList.toggle("all-columns", box.checked);
      label.append(box, words.columns);
      bar.append(label);
    }
    bar.append(count);
    scroll.before(bar);
    scroll.after(all);
    all.onclick = () => { most = Infinity; show(); };
    show();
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
      requestAnimationFrame(() => {
        scroll.classList.toggle("fits", fits);
        scroll.tabIndex = fits ? -1 : 0;
      });
    });
    [scroll, table].forEach((box) => observer.observe(box));
  }

  root.querySelectorAll("figure.table").forEach(enliven);
}
