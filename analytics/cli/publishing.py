"""Making a release or a report while the user watches. Slow modules load only when needed."""

from collections.abc import Collection, Mapping
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analytics.arguments import as_date
from analytics.cli.output import confirmed, is_interactive, tell, tell_warnings
from analytics.errors import DominorankError
from analytics.language import _, current_language

if TYPE_CHECKING:
    from analytics.publish.release import Published


def day_of(given: str | None) -> date:
    return as_date(given) if given else date.today()


def tell_published(published: "Published") -> None:
    tell_warnings(published.warnings)
    tell(published.summary)
    for hold in published.holds:
        tell(f"  {hold}")
    tell(_("Open {page}", page=published.site))


def report_and_tell(name: str, out: Path, parameters: Mapping[str, object], **sources: Any) -> None:
    """`sources` are further arguments of `write_report`, such as the store and the rulebook."""
    from analytics.cli.progress import shown_progress
    from analytics.publish.progress import Progress
    from analytics.publish.report import write_report

    with shown_progress() as shown:
        progress = Progress(shown)
        index = write_report(
            name, out, parameters, lang=current_language(), progress=progress, **sources
        )
    tell_warnings(progress.warnings)
    tell(_("The report is written. Open {page}", page=index))


def confirm_own_notebooks(folder: Path, releases: Collection[str], *, yes: bool = False) -> None:
    """Only a person at a terminal is asked. A script is told, and goes on."""
    from analytics.publish.notebooks import own_notebooks

    added, edited = own_notebooks(releases, folder)
    if not added and not edited:
        return
    tell(_("These notebooks of yours change what is published:"))
    for file in added:
        tell("  " + _("{file} (added)", file=file))
    for file in edited:
        tell("  " + _("{file} (edited)", file=file))
    tell(_("To leave one out, begin its file's name with _."))
    if yes or not is_interactive():
        return
    if not confirmed(_("Publish with them?")):
        raise DominorankError(_("Nothing was published."))
