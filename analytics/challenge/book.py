"""The Challenge Series takes only a rulebook of its own."""

from analytics.errors import DominorankError
from analytics.rulebook.book import Rulebook


def require_series_book(rulebook: Rulebook) -> None:
    if rulebook.book != "dcs":
        raise DominorankError(
            f"These rules extend '{rulebook.book}', so they are not the Challenge Series'."
            ' Name a rulebook that says extends = "dcs", or leave --rules out.'
        )
