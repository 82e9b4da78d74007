"""One notebook published on its own: a study, an audit, a wall sheet."""

import json
import os
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import replace
from datetime import date
from pathlib import Path

from analytics.atomic_files import move
from analytics.errors import DominorankError
from analytics.language import _
from analytics.language.catalogue import catalogue
from analytics.publish.building import Sources, start, write_folder
from analytics.publish.notebooks import OWN_FOLDER, STANDARD_PARAMETERS, find_notebook
from analytics.publish.progress import Progress
from analytics.publish.running import Runner
from analytics.publish.staging import drafting
from analytics.publish.withholding import Withholding
from analytics.reporting.brand import brand_of
from analytics.reporting.exhibits import Title
from analytics.reporting.file_names import file_names
from analytics.reporting.publication import Masthead, title_of
from analytics.rulebook.book import Rulebook
from analytics.rulebook.loading import load_rulebook, uses_example_points
from analytics.shipped import store_path
from analytics.store.store import Store

# Lists a report's own files, so that writing it again removes nothing else.
_CONTENTS = ".report.json"


def write_report(
    name: str,
    out: str | os.PathLike[str],
    parameters: Mapping[str, object] | None = None,
    *,
    store: str | os.PathLike[str] | None = None,
    rulebook: Rulebook | None = None,
    revision: int | None = None,
    lang: str = "en",
    day: date | None = None,
    invented: bool | None = None,
    example_points: bool | None = None,
    notebooks: Path | None = OWN_FOLDER,
    progress: Progress | None = None,
    runner: Runner | None = None,
) -> Path:
    """Writes the notebook `name` into `out` as pages, PDF, workbook and data; returns its index."""
    notebook, folder, say = find_notebook(name, notebooks), Path(out), catalogue(lang)
    given = {key: _absolute(value) for key, value in (parameters or {}).items()}
    notebook.check_parameters(key for key in given if key not in STANDARD_PARAMETERS)
    earlier = check_report_folder(folder)
    source = Store(store_path(store))
    book = rulebook or load_rulebook(
        book="dcs" if notebook.layout.release == "challenge" else "idf"
    )
    sources = Sources(
        store=source.path, revision=source.revision(revision), rulebook=book, lang=lang
    )
    brand = brand_of(book.branding)
    if example_points is None:
        example_points = notebook.layout.ranking_points and uses_example_points(book)
    notebook = replace(notebook, layout=notebook.layout.model_copy(update={"bulletin": True}))
    # The committee's own papers, and the sheets for the hall, must say who everyone is.
    is_public = notebook.layout.release in ("idf", "site") and not given.get("committee")
    withholding = Withholding(source, sources.revision, source.revision() if is_public else 0)
    progress = progress or Progress()
    running = nullcontext(runner) if runner else Runner()
    with running as runner, drafting(folder.parent) as scratch:
        progress.step(_("Running {file}", file=notebook.file.name))
        read = withholding.public_store(runner.scratch(), lang)
        executed = start([notebook], sources, given, runner, read=read, public_days=None)(progress)
        [report] = executed.reports
        if len(report.subjects) == 1 and given.get(notebook.layout.subject) is not None:
            report = replace(report, exhibits=next(iter(report.subjects.values())), subjects={})
        title = title_of(report.exhibits)
        masthead = Masthead(
            title=title.text if title else report.label(say),
            lang=lang,
            brand=brand,
            day=day or date.today(),
            revision=sources.revision,
            invented=_is_invented(sources, given) if invented is None else invented,
            example_points=example_points,
            series="challenge" if book.book == "dcs" else "idf",
        )
        write_folder(
            scratch / "report",
            masthead,
            replace(executed, reports=[report]),
            stem=file_names([notebook.name])[notebook.name],
            about=[Title(say("Data and downloads"))],
            runner=runner,
            progress=progress,
        )
        _move_in(scratch / "report", folder, earlier)
    return folder / "index.html"


def _absolute(value: object) -> object:
    if isinstance(value, list | tuple):
        return [_absolute(item) for item in value]
    return value.absolute() if isinstance(value, Path) else value


def _is_invented(sources: Sources, parameters: Mapping[str, object]) -> bool:
    """Whether the championship named is invented or, with none named, anything in the store."""
    tables = Store(sources.store).facts(sources.revision).tables.values()
    flagged = [rows for rows in tables if "invented" in rows.columns]
    if wanted := parameters.get("championship"):
        of_championships = (rows for rows in flagged if "championship" in rows.columns)
        flagged = [rows.filter(championship=str(wanted)) for rows in of_championships]
    return any(rows["invented"].any() for rows in flagged)


def check_report_folder(folder: Path) -> list[Path]:
    """Refuses a folder that holds anything but an earlier report, and returns that one's files."""
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return []
    try:
        names = set(json.loads((folder / _CONTENTS).read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise DominorankError(
            _(
                "{folder}: This holds something other than an earlier report, and is left alone."
                " Name a new or empty folder with --out.",
                folder=folder,
            )
        ) from error
    return [file for file in _files(folder) if file.relative_to(folder).as_posix() in names]


def _files(folder: Path) -> list[Path]:
    return sorted(file for file in folder.rglob("*") if file.is_file())


def _move_in(draft: Path, folder: Path, earlier: Iterable[Path]) -> None:
    names = [file.relative_to(draft).as_posix() for file in _files(draft)]
    (draft / _CONTENTS).write_bytes(json.dumps(names, indent=1).encode())
    for name in (_CONTENTS, *names):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        move(draft / name, folder / name)
    for file in set(earlier) - {folder / name for name in names}:
        file.unlink()
