"""Saying so when a rulebook's settings do not reach a stored championship."""

from analytics.cli.output import tell
from analytics.rulebook.book import Rulebook
from analytics.rulebook.classification import ClassificationRules


def tell_unapplied(rulebook: Rulebook, championship: str, used: ClassificationRules) -> None:
    """A user who has just edited `[classification]` would believe that it took effect."""
    files = {
        key: file
        for key, value in rulebook.classification
        if (file := rulebook.set_by.get(f"classification.{key}")) and value != getattr(used, key)
    }
    if files:
        tell(
            f"Note: {championship} keeps the rules that it was played under, so these"
            f" [classification] settings are not applied: {', '.join(files)}. To correct its"
            f" rules, import it again with --rules {next(iter(files.values()))} and a --reason."
        )
