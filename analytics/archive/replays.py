"""Which competition a proposal is about, and its replay: for the command and the notebook."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from analytics.analysis.impact.proposal import Proposed, read_proposals
from analytics.analysis.impact.replay import Replay
from analytics.archive.archive import Archive
from analytics.archive.revision import Day
from analytics.errors import DominorankError
from analytics.language import _
from analytics.rulebook.book import Rulebook
from analytics.rulebook.loading import Rules, as_rulebook

if TYPE_CHECKING:
    from analytics.archive.series import Series


@dataclass(frozen=True, kw_only=True)
class Choice:
    """The list to replay: one of the IDF's, or a `season` of the Challenge Series."""

    as_of: Day = None
    category: str = "open"
    modality: str | None = None
    gender: str | None = None
    federation: str | None = None
    club: str | None = None
    season: str | None = None


def baseline_for(
    proposals: Proposed | Sequence[Proposed], rules: Rules, *, series: bool = False
) -> Rulebook:
    """`rules`, or those in force: for the Challenge Series, if a proposal extends its book."""
    of_series = series or any(proposal.book == "dcs" for proposal in read_proposals(proposals))
    baseline = as_rulebook(rules, "dcs" if of_series else "idf")
    if of_series and baseline.book != "dcs":
        raise DominorankError(
            _(
                "The baseline extends {book}, but this study is of the Challenge Series."
                " Give --rules a file that extends dcs, or leave it out.",
                book=baseline.book,
            )
        )
    return baseline


def replay_of(archive: "Archive | Series", choice: Choice) -> Replay:
    if isinstance(archive, Archive):
        if choice.season is not None or archive.rulebook.book == "dcs":
            raise DominorankError(
                _("A study of the Challenge Series takes a Series and a `season`.")
            )
        return archive._replay(
            choice.as_of,
            choice.category,
            choice.modality,
            choice.gender,
            choice.federation,
            choice.club,
        )
    if choice != Choice(as_of=choice.as_of, season=choice.season):
        raise DominorankError(
            _(
                "The Challenge Series has one leaderboard a season."
                " Leave out --category, --modality, --gender, --federation and --club."
            )
        )
    return archive._replay(choice.season, choice.as_of)
