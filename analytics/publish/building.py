"""Running a publication's notebooks, and writing its folder from their reports."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from pathlib import Path

from analytics.facts.championship import RESULTS
from analytics.language import _
from analytics.publish.collecting import report_of
from analytics.publish.executed import executed_notebook
from analytics.publish.notebooks import Notebook
from analytics.publish.privacy import BirthDates, public_dates
from analytics.publish.progress import Progress
from analytics.publish.running import Run, Runner
from analytics.render.datasets import Dataset, data_files, datasets
from analytics.render.downloads import downloads
from analytics.render.html.pages import Noted, PageKey, Pages
from analytics.render.pdf.bulletin import bulletin
from analytics.render.workbook import workbook
from analytics.reporting.exhibits import Exhibit, Note, Paragraph
from analytics.reporting.file_names import file_names
from analytics.reporting.outline import without_idle_headings
from analytics.reporting.publication import Layout, Masthead, PagesOnDemand, Report
from analytics.rulebook.book import Rulebook
from analytics.store.store import Store

MANIFEST = "manifest.json"
ABOUT = "about-release"


@dataclass(frozen=True, kw_only=True)
class Sources:
    """What every notebook of one publication calculates from."""

    store: Path
    revision: int
    rulebook: Rulebook
    lang: str

    def birth_dates(self, public_days: Iterable[date]) -> BirthDates:
        facts = Store(self.store).facts(self.revision, without=[RESULTS])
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
    private = None if public_days is None else sources.birth_dates(public_days)

    def collected(run: Run) -> tuple[Report, bytes]:
        if private:
            private.refuse(run)
        return report_of(run), executed_notebook(run)

    runs = runner.start(notebooks, given | dict(parameters), collected)

    def executed(progress: Progress) -> Executed:
        done = {}
        for report, notebook in runs:
            done[report.name] = report, notebook
            progress.advance()
        names = file_names(notebook.name for notebook in notebooks)
        return Executed(
            [done[name][0] for name in names],
            {f"notebooks/{file}.ipynb": done[name][1] for name, file in names.items()},
        )

    return executed


def write_folder(
    folder: Path,
    masthead: Masthead,
    executed: Executed,
    *,
    stem: str,
    about: Sequence[Exhibit],
    runner: Runner,
    progress: Progress,
) -> None:
    """`stem` names the PDF and the workbook. `about` opens the page that offers them."""
    say = masthead.say
    progress.step(_("Writing the pages, PDF and workbook"), 3)
    reports = [without_cautions(report, masthead) for report in executed.reports]
    size = sum(len(report.subjects) for report in reports)
    data = runner.later(partial(_data, masthead, reports, f"{stem}.xlsx"), size)
    typeset = runner.later(partial(_typeset, masthead, reports), size)
    documents = {f"{stem}.pdf": say("Bulletin (PDF)") if masthead.status else say("Report (PDF)")}
    tables, files = data()
    progress.advance()
    documents |= {f"{stem}.xlsx": say("Workbook (Excel)")} if tables else {}
    offers = downloads(documents, tables, list(executed.notebooks), say)
    last = Report(ABOUT, [*about, *offers], layout=Layout(menu=bool(masthead.status)))
    offered = documents | {f"{ABOUT}.html": say("Data and downloads")}
    files |= executed.notebooks
    linked = [*files, *documents, MANIFEST]
    write_files(folder, files.items())
    write_pages(folder, Pages(masthead, [*reports, last], files=linked, downloads=offered), runner)
    progress.advance()
    pdf, warnings = typeset()
    write_files(folder, [(f"{stem}.pdf", pdf)])
    for warning in warnings:
        progress.warn(warning)
    progress.advance()


def _data(
    masthead: Masthead, reports: Sequence[Report], workbook_name: str
) -> tuple[list[Dataset], dict[str, bytes]]:
    tables = datasets(reports, masthead.say)
    book = {workbook_name: workbook(masthead, tables)} if tables else {}
    return tables, dict(data_files(tables)) | book


def _typeset(masthead: Masthead, reports: Sequence[Report]) -> tuple[bytes, list[str]]:
    warnings: list[str] = []
    return bulletin(masthead, reports, warnings.append), warnings


def write_pages(folder: Path, pages: Pages, runner: Runner) -> None:
    for stage in pages.stages():
        for noted in runner.shared(partial(_write_share, folder, pages), stage):
            pages.noted.add(noted)
    write_files(folder, pages.last_files())


def _write_share(folder: Path, pages: Pages, share: Sequence[PageKey]) -> Noted:
    write_files(folder, pages.files(share))
    return pages.noted


def write_files(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    made = set()
    for name, content in files:
        if (file := folder / name).parent not in made:
            file.parent.mkdir(parents=True, exist_ok=True)
            made.add(file.parent)
        file.write_bytes(content)


def without_cautions(report: Report, masthead: Masthead) -> Report:
    """A notebook says these itself for JupyterLab, where there is no masthead to say them."""
    page = partial(_page_without, masthead.cautions, report)
    return replace(report, exhibits=page(None), subjects=PagesOnDemand(report.subjects, page))


def _page_without(said: Sequence[str], report: Report, subject: str | None) -> list[Exhibit]:
    shown = report.page(subject)
    kept = (x for x in shown if not (isinstance(x, Note | Paragraph) and x.text in said))
    return without_idle_headings(kept)
