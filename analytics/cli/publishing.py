"""Making a release or a report while the user watches. Its imports are slow, so they wait."""

from collections.abc import Callable, Mapping
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analytics.cli.output import tell, tell_warnings
from analytics.cli.own_notebooks import confirm_own_notebooks
from analytics.facts.given import as_date
from analytics.language import _
from analytics.language.catalogue import catalogue

if TYPE_CHECKING:
    from analytics.publish.contents import Contents
    from analytics.publish.release import Published


def day_of(given: str | None) -> date:
    return as_date(given) if given else date.today()


def publish_and_tell(
    contents: Callable[[], "Contents"],
    out: Path,
    *,
    lang: str,
    day: date,
    override: str | None,
    notebooks: Path,
    yes: bool = False,
) -> None:
    """For the Challenge Series."""
    from analytics.cli.progress import shown_progress
    from analytics.publish.progress import Progress
    from analytics.publish.release import publish

    catalogue(lang)  # which refuses an unknown language
    confirm_own_notebooks(notebooks, ["challenge"], yes=yes)
    with shown_progress() as shown:
        done = publish(contents, out, day, override, notebooks=notebooks, progress=Progress(shown))
    tell_published(done)


def tell_published(published: "Published") -> None:
    tell_warnings(published.warnings)
    tell(published.summary)
    for hold in published.holds:
        tell(f"  {hold}")
    tell(_("Open {page}", page=published.site))


def report_and_tell(
    name: str, out: Path, parameters: Mapping[str, object], *, lang: str, **sources: Any
) -> None:
    """`sources` are further arguments of `write_report`, such as the store and the rulebook."""
    from analytics.cli.progress import shown_progress
    from analytics.publish.progress import Progress
    from analytics.publish.report import write_report

    with shown_progress() as shown:
        progress = Progress(shown)
        index = write_report(name, out, parameters, lang=lang, progress=progress, **sources)
    tell_warnings(progress.warnings)
    tell(_("The report is written. Open {page}", page=index))
