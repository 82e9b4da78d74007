// Searching and unfolding the tables of one output in JupyterLab.
{
  const sheet = document.currentScript.previousElementSibling;
  const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

  sheet.onclick = ({ target }) => {
    const row = target.closest("tr"), more = row?.nextElementSibling;
    if (!more?.matches(".more")) return;
    more.hidden = !more.hidden;
    row.querySelector(".opener button").ariaExpanded = !more.hidden;
  };
  for (const scroll of sheet.querySelectorAll("[data-long] > .scroll:not(.search + *)")) {
    const bar = document.createElement("div"), input = bar.appendChild(document.createElement("input"));
    bar.className = "search";
    input.type = "search";
    input.placeholder = input.ariaLabel = sheet.dataset.search;
    input.oninput = () => {
      const wanted = fold(input.value).split(/\s+/);
      for (const row of scroll.querySelectorAll(":scope > table > tbody > :not(.more)")) {
        const text = fold(row.textContent);
        row.classList.toggle("unfound", !wanted.every((word) => text.includes(word)));
      }
    };
    scroll.before(bar);
  }
}
