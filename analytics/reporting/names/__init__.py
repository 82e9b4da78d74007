"""Words for a reader, who knows things by name and not by id."""

from analytics.reporting.exhibits import Paragraph
from analytics.reporting.names.events import EventNames
from analytics.reporting.names.ids import event_titles as event_titles
from analytics.reporting.names.ranking import RankingNames


class Names(EventNames, RankingNames):
    """The names of what an archive holds, in the language of `say`.

    >>> from analytics import sample_archive
    >>> from analytics.reporting import catalogue
    >>> Names(sample_archive(), catalogue("es")).federation("ESP")
    'España'
    """


def sentences(*texts: object, bulletin: bool = True) -> Paragraph | None:
    """A paragraph of the texts that are not empty, so each can follow `condition and`.

    >>> ties = 0
    >>> sentences("Cuba won.", ties and "Some places are shared.").text
    'Cuba won.'
    """
    text = " ".join(str(one) for one in texts if one)
    return Paragraph(text, bulletin=bulletin) if text else None
