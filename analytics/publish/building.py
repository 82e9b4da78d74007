"""Running a publication's notebooks, and writing its folder from their reports."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice
from pathlib import Path

from analytics.language import _
from analytics.publish.collecting import report_of
from analytics.publish.executed import executed_notebook
from analytics.publish.notebooks import Notebook
from analytics.publish.privacy import BirthDates, public_dates
from analytics.publish.progress import Progress
from analytics.publish.running import Run, Runner
from analytics.publish.withholding import is_masked
from analytics.render.datasets import data_files, datasets
from analytics.render.downloads import downloads
from analytics.render.html.pages import Pages
from analytics.render.pdf.bulletin import bulletin
from analytics.render.workbook import workbook
from analytics.reporting.exhibits import Exhibit, Note, Paragraph
from analytics.reporting.file_names import file_names
from analytics.reporting.outline import without_idle_headings
from analytics.reporting.publication import Layout, Masthead, Report
from analytics.rulebook.book import Rulebook
from analytics.store.store import Store

MANIFEST = "manifest.json"
ABOUT = "about-release"
_SUBJECTS_AT_ONCE = 200


@dataclass(frozen=True, kw_only=True)
class Sources:
    """What every notebook of one publication calculates from."""

    store: Path
    revision: int
    rulebook: Rulebook
    lang: str

    def birth_dates(self, public_days: Iterable[date]) -> BirthDates:
        facts = Store(self.store).facts(self.revision)
        return BirthDates(facts, {*public_dates(facts, self.rulebook), *public_days})


@dataclass(frozen=True)
class Executed:
    reports: list[Report]
    notebooks: dict[str, bytes]  # by their paths in the folder


def start(
    notebooks: Sequence[Notebook],
    sources: Sources,
    parameters: Mapping[str, object],
    runner: Runner,
    *,
    read: tuple[Path, int | None],
    public_days: Iterable[date] | None,
) -> Callable[[Progress], Executed]:
    """Starts the notebooks on the store and revision `read`. The result waits for them to end.

    Unless `public_days` is None, any other day that is a birth date stops them.
    """
    rules = runner.scratch() / "rulebook.json"
    rules.write_text(sources.rulebook.model_dump_json(), encoding="utf-8")
    given = {"store": read[0].absolute(), "rules": rules, "revision": read[1], "lang": sources.lang}
    runs = runner.start(notebooks, given | dict(parameters))

    def executed(progress: Progress) -> Executed:
        private = None if public_days is None else sources.birth_dates(public_days)
        done = {}
        for run in runs:
            done[run.notebook.name] = _report(run, private), executed_notebook(run)
            progress.advance()
        names = file_names(notebook.name for notebook in notebooks)
        return Executed(
            [done[name][0] for name in names],
            {f"notebooks/{file}.ipynb": done[name][1] for name, file in names.items()},
        )

    return executed


def _report(run: Run, private: BirthDates | None) -> Report:
    subjects: dict[str, Sequence[Exhibit]] = {}
    for part in _in_parts(run):
        if private:
            private.refuse(part)
        report = report_of(part)
        subjects |= report.subjects
    return replace(report, subjects=subjects)


def _in_parts(run: Run) -> Iterator[Run]:
    """A few subjects at a time, to spare memory. A withheld athlete has no page."""
    shown = (one for one in run.subjects if not is_masked(one))
    while True:
        some = {one: run.subjects[one] for one in islice(shown, _SUBJECTS_AT_ONCE)}
        yield replace(run, subjects=some)
        if len(some) < _SUBJECTS_AT_ONCE:
            return


def write_folder(
    folder: Path,
    masthead: Masthead,
    executed: Executed,
    *,
    stem: str,
    about: Sequence[Exhibit],
    progress: Progress,
) -> None:
    """`stem` names the PDF and the workbook. `about` opens the page that offers them."""
    say = masthead.say
    progress.step(_("Writing the pages, PDF and workbook"), 3)
    reports = [without_cautions(report, masthead) for report in executed.reports]
    tables = datasets(reports, say)
    files = executed.notebooks | dict(data_files(tables))
    documents = {f"{stem}.pdf": say("Bulletin (PDF)") if masthead.status else say("Report (PDF)")}
    with ThreadPoolExecutor(1) as typesetter:
        pdf = typesetter.submit(copy_context().run, bulletin, masthead, reports, progress.warn)
        if tables:
            documents[f"{stem}.xlsx"] = say("Workbook (Excel)")
            files[f"{stem}.xlsx"] = workbook(masthead, tables)
        progress.advance()
        files[f"{stem}.pdf"] = pdf.result()
    progress.advance()
    offers = downloads(documents, tables, list(executed.notebooks), say)
    last = Report(ABOUT, [*about, *offers], layout=Layout(menu=bool(masthead.status)))
    offered = documents | {f"{ABOUT}.html": say("Data and downloads")}
    pages = Pages(masthead, [*reports, last], files=[*files, MANIFEST], downloads=offered)
    write_files(folder, files.items())
    write_files(folder, pages.written())
    progress.advance()


def write_files(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    made = set()
    for name, content in files:
        if (file := folder / name).parent not in made:
            file.parent.mkdir(parents=True, exist_ok=True)
            made.add(file.parent)
        file.write_bytes(content)


def without_cautions(report: Report, masthead: Masthead) -> Report:
    """A notebook says these itself for JupyterLab, where there is no masthead to say them."""
    said = masthead.cautions

    def page(exhibits: Sequence[Exhibit]) -> list[Exhibit]:
        kept = (x for x in exhibits if not (isinstance(x, Note | Paragraph) and x.text in said))
        return without_idle_headings(kept)

    subjects = {subject: page(exhibits) for subject, exhibits in report.subjects.items()}
    return replace(report, exhibits=page(report.exhibits), subjects=subjects)
