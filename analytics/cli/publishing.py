"""Making a release or a report while the user watches. Its imports are slow, so they wait."""

from collections.abc import Callable, Mapping
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analytics.cli.output import tell
from analytics.facts.given import as_date
from analytics.language.catalogue import catalogue

if TYPE_CHECKING:
    from analytics.publish.contents import Contents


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
) -> None:
    from analytics.cli.progress import shown_progress
    from analytics.publish.release import publish

    say = catalogue(lang)
    with shown_progress() as progress:
        progress.step("Calculating and auditing")
        planned = contents()
        published = publish(planned, out, day, override, notebooks=notebooks, progress=progress)
    outcome = "told.published" if published.is_new else "told.unchanged"
    status = say(f"release.status.{published.status}").lower()
    tell(say(outcome, number=str(published.number), status=status))
    for hold in published.holds:
        cure = say.phrases.get(f"release.cure.{hold}", "")
        tell(f"  {say(f'release.hold.{hold}')} {cure}".rstrip())
    if planned.audit_warnings:
        tell(say("told.audit_warnings", count=planned.audit_warnings, subject=planned.subject))
    tell(say("told.open", page=str(published.folder / "index.html")))


def report_and_tell(
    name: str, out: Path, parameters: Mapping[str, object], *, lang: str, **sources: Any
) -> None:
    """`sources` are further arguments of `write_report`, such as the store and the rulebook."""
    from analytics.cli.progress import shown_progress
    from analytics.publish.report import write_report

    with shown_progress() as progress:
        index = write_report(name, out, parameters, lang=lang, progress=progress, **sources)
    tell(catalogue(lang)("told.report", page=str(index)))
