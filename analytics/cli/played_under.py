"""Saying so when a rulebook's settings do not reach a stored championship."""

from analytics.cli.output import tell
from analytics.language import _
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
        note = _(
            "{championship} keeps the rules that it was played under, so these"
            " [classification] settings are not applied: {settings}. To correct its"
            " rules, import it again with --rules {file} and a --reason.",
            championship=championship,
            settings=", ".join(files),
            file=next(iter(files.values())),
        )
        tell(_("Note: {text}", text=note))
