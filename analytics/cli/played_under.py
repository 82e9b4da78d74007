"""Saying so when a rulebook's settings do not reach a stored championship."""

from analytics.cli.output import tell
from analytics.language import _
from analytics.rulebook.book import Rulebook
from analytics.rulebook.classification import ClassificationRules
from analytics.rulebook.loading import load_rulebook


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


def tell_what_if(rulebook: Rulebook, file: str | None) -> None:
    """The official ranking is that of the working folder's rules."""
    if file and (rulebook.what_if or rulebook.ranking != load_rulebook().ranking):
        tell(_("These figures are a what-if, under the rules in {file}.", file=file))
