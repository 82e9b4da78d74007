"""`publish_release`, which the command line, the desk and users' programs all call."""

from datetime import date
from functools import partial
from pathlib import Path

from analytics.archive.revision import Day
from analytics.arguments import as_date
from analytics.errors import DominorankError, UnknownNameError
from analytics.language import _, current_language
from analytics.language.catalogue import catalogue
from analytics.publish.championship import contents
from analytics.publish.manifest import RANKING
from analytics.publish.notebooks import OWN_FOLDER
from analytics.publish.progress import OnProgress, Progress
from analytics.publish.release import Published, publish
from analytics.publish.releases_folder import ReleasesFolder
from analytics.rulebook.loading import Rules, as_rulebook
from analytics.shipped import PathLike, store_path


def publish_release(
    championship: str | None = None,
    *,
    ranking: Day = None,
    out: PathLike = "reports",
    lang: str | None = None,
    day: Day = None,
    override: str | None = None,
    notebooks: PathLike | None = OWN_FOLDER,
    store: PathLike | None = None,
    rules: Rules = None,
    revision: int | None = None,
    progress: OnProgress | None = None,
) -> Published:
    """Publishes a `championship`, or the `ranking` of a date, and brings the site up to date.

    The other arguments are the options of `dominorank publish`, where `day` is `--date`. With
    `notebooks=None`, none of your own is used. `progress` is called with each step in words, how
    many of its parts are done, and how many it has.

    >>> from analytics import import_files, verify
    >>> old_list = "date,athlete,name,federation,points\\n2025-01-01,7,Invented Athlete,VEN,822"
    >>> size = Path("balances.csv").write_text(old_list)
    >>> change = import_files("balances.csv")
    >>> publish_release(ranking="2025-12-31", lang="es").number
    1
    >>> [verdict.faults for verdict in verify("reports")]  # the release, and the site
    [(), ()]
    """
    if (championship is None) == (ranking is None):
        raise DominorankError(
            _("Name a championship, or give a date with --ranking: one of the two.")
        )
    dated = as_date(day or date.today())
    if championship is not None and str(championship).startswith(RANKING):
        raise UnknownNameError("championship", championship, [])
    return publish(
        partial(
            contents,
            store_path(store),
            as_rulebook(rules, "idf"),
            str(championship) if ranking is None else f"{RANKING}{as_date(ranking):%Y-%m-%d}",
            home=ReleasesFolder(Path(out)),
            lang=catalogue(lang or current_language()).lang,
            day=dated,
            revision=revision,
        ),
        Path(out),
        dated,
        override,
        notebooks=None if notebooks is None else Path(notebooks),
        progress=Progress(progress),
    )
