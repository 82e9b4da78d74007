// ipywidgets has no place to drop files, and is slow with a thousand fields. So those two are
// plain HTML forms, whose content goes to Python through the hidden text widget beside them.
if (!window.deskListens) {
  window.deskListens = true;

  const send = (form, content) => {
    const carrier = form.closest(".desk-form").querySelector(".carrier input");
    carrier.value = JSON.stringify({ ...content, time: Date.now() });
    carrier.dispatchEvent(new Event("change", { bubbles: true }));
  };

  const encoded = (file) =>
    new Promise((resolve) => {
      const reader = new FileReader();
      reader.onloadend = () => resolve(reader.error ? null : reader.result.split("base64,")[1] ?? "");
      reader.readAsDataURL(file);
    });

  const sendFiles = async (form, chosen) => {
    const size = chosen.reduce((sum, file) => sum + file.size, 0);
    const fits = size <= Number(form.dataset.mostBytes);
    const read = async (file) => [file.name, fits ? await encoded(file) : null];
    send(form, { size, files: await Promise.all(chosen.map(read)) });
    form.reset();
  };

  const sendFields = (form, submitted) =>
    send(form, { submitted, fields: Object.fromEntries(new FormData(form)) });

  const on = (kind, selector, act) =>
    document.addEventListener(kind, (event) => event.target.closest?.(selector) && act(event), true);

  on("change", ".desk .drop", ({ target }) => target.files.length && sendFiles(target.form, [...target.files]));
  on("change", ".desk .scores", ({ target }) => sendFields(target.form, false));
  on("submit", ".desk .scores", (event) => {
    event.preventDefault();
    sendFields(event.target, true);
  });

  // A file that misses its place would replace the page.
  on("dragover", ".desk", (event) => event.preventDefault());
  on("drop", ".desk", (event) => {
    const chosen = [...event.dataTransfer.files];
    const form = event.target.closest(".desk").querySelector(".drop");
    if (!chosen.length) return;
    event.preventDefault();
    if (form) sendFiles(form, chosen);
  });

  // Enter goes on to the next score, as in a spreadsheet.
  on("keydown", ".desk .scores input", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    const stops = [...event.target.form.querySelectorAll(".points, button")];
    const after = (stop) => event.target.compareDocumentPosition(stop) & Node.DOCUMENT_POSITION_FOLLOWING;
    stops.find(after).focus();
  });

  // The second half of a double click could land on a button of the next screen.
  on("click", ".desk button", (event) => {
    if (event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  });

  // A new message may be far above the button that led to it.
  on("animationstart", ".desk .arrives", ({ target }) => target.scrollIntoView({ block: "nearest" }));
}
