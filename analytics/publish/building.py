"""Running a publication's notebooks, and writing its folder from their reports."""

import shutil
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from analytics.atomic_files import scratch_in
from analytics.publish.collecting import report_of
from analytics.publish.executed import executed_notebook
from analytics.publish.notebooks import Notebook
from analytics.publish.privacy import BirthDates, public_dates
from analytics.publish.progress import Progress
from analytics.publish.running import Run, run_notebooks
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
_DRAFT = ".dominorank-draft-"
_ABANDONED_AFTER = 24 * 3600  # seconds


@contextmanager
def drafting(beside: Path) -> Iterator[Path]:
    """A scratch folder on the same disk as `beside`, so that a finished draft moves whole."""
    home = next(folder for folder in (beside, *beside.absolute().parents) if folder.is_dir())
    for left in home.glob(f"{_DRAFT}*"):
        if time.time() - left.stat().st_mtime > _ABANDONED_AFTER:
            shutil.rmtree(left, ignore_errors=True)
    with scratch_in(home, _DRAFT) as scratch:
        yield scratch


@dataclass(frozen=True, kw_only=True)
class Sources:
    """What every notebook of one publication calculates from."""

    store: Path
    revision: int
    rulebook: Rulebook
    lang: str

    def pinned(self, scratch: Path) -> dict[str, object]:
        rules = scratch / "rulebook.json"
        rules.write_text(self.rulebook.model_dump_json(), encoding="utf-8")
        store = self.store.absolute()
        return {"store": store, "rules": rules, "revision": self.revision, "lang": self.lang}

    def birth_dates(self) -> BirthDates:
        facts = Store(self.store).facts(self.revision)
        return BirthDates(facts, self.lang, public_dates(facts, self.rulebook))


@dataclass(frozen=True)
class Executed:
    reports: list[Report]
    notebooks: dict[str, bytes]  # by their paths in the folder


def execute(
    notebooks: Sequence[Notebook],
    sources: Sources,
    parameters: Mapping[str, object],
    *,
    scratch: Path,
    progress: Progress,
    is_public: bool,
) -> Executed:
    done: dict[str, tuple[Report, bytes]] = {}
    private = sources.birth_dates() if is_public else None

    def finished(run: Run) -> None:
        if private:
            private.refuse(run)
        done[run.notebook.name] = report_of(run), executed_notebook(run)
        progress.advance()

    names = file_names(notebook.name for notebook in notebooks)
    which = notebooks[0].file.name if len(notebooks) == 1 else f"{len(notebooks)} notebooks"
    progress.step(f"Running {which}", len(notebooks))
    run_notebooks(notebooks, sources.pinned(scratch) | dict(parameters), scratch, finished)
    return Executed(
        [done[name][0] for name in names],
        {f"notebooks/{file}.ipynb": done[name][1] for name, file in names.items()},
    )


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
    progress.step("Writing the pages, PDF and workbook", 3)
    reports = [_without_cautions(report, masthead) for report in executed.reports]
    tables = datasets(reports, say)
    files = executed.notebooks | dict(data_files(tables))
    documents = {f"{stem}.pdf": say("site.pdf" if masthead.status else "site.report_pdf")}
    with ThreadPoolExecutor(1) as typesetter:
        pdf = typesetter.submit(bulletin, masthead, reports, progress.warn)
        if tables:
            documents[f"{stem}.xlsx"] = say("site.workbook")
            files[f"{stem}.xlsx"] = workbook(masthead, tables)
        progress.advance()
        files[f"{stem}.pdf"] = pdf.result()
    progress.advance()
    offers = downloads(documents, tables, list(executed.notebooks), say)
    last = Report(ABOUT, [*about, *offers], layout=Layout(menu=bool(masthead.status)))
    offered = documents | {f"{ABOUT}.html": say("release.about_report")}
    site = Pages(masthead, [*reports, last], files=[*files, MANIFEST], downloads=offered)
    write_files(folder, files.items())
    write_files(folder, site.written())


def write_files(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    for name, content in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _without_cautions(report: Report, masthead: Masthead) -> Report:
    """A notebook says these itself for JupyterLab, where there is no masthead to say them."""
    said = masthead.cautions

    def page(exhibits: Sequence[Exhibit]) -> list[Exhibit]:
        kept = (x for x in exhibits if not (isinstance(x, Note | Paragraph) and x.text in said))
        return without_idle_headings(kept)

    subjects = {subject: page(exhibits) for subject, exhibits in report.subjects.items()}
    return replace(report, exhibits=page(report.exhibits), subjects=subjects)
