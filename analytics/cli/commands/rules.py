"""The rulebook in force."""

import sys
from typing import Annotated

import polars as pl
import typer

from analytics.archive.archive import Archive
from analytics.cli import options
from analytics.cli.output import print_table, tell_notices
from analytics.language import current_language
from analytics.reporting.rulebook_text import commented_rulebook, settings_table
from analytics.rulebook.book import Rulebook
from analytics.rulebook.loading import load_rulebook, overlaid, uses_example_points
from analytics.rulebook.overlay import Overlay
from analytics.rules.ranking.notices import EXAMPLE_POINTS

_WIDEST_VALUE = 44


def show(
    championship: Annotated[
        str | None, typer.Argument(help="Show the rules that this championship is classified by.")
    ] = None,
    rules: options.Rules = None,
    toml: Annotated[
        bool, typer.Option("--toml", help="Print a commented rulebook file, ready to edit.")
    ] = False,
    store: options.Store = None,
    revision: options.Revision = None,
    output_format: options.Format = "table",
) -> None:
    """Show every setting with its value, and its article or whose ruling it is.

    Example: `dominorank rules show --rules proposal.toml`, or `--rules dcs` for the Challenge
    Series.
    """
    rulebook, lang = load_rulebook(rules), current_language()
    if championship is not None:
        archive = Archive(store, rules=rulebook, revision=revision)
        rulebook = _as_played(rulebook, archive, championship)
    if toml:
        sys.stdout.write(commented_rulebook(rulebook, lang))
    else:
        table = settings_table(rulebook, lang)
        print_table(_shortened(table) if output_format == "table" else table, output_format)
    if uses_example_points(rulebook):
        tell_notices([EXAMPLE_POINTS])


def _as_played(rulebook: Rulebook, archive: Archive, championship: str) -> Rulebook:
    own = dict(archive.classification_rules(championship))
    differing = {key: own[key] for key, value in rulebook.classification if own[key] != value}
    return overlaid(rulebook, [Overlay(championship, {"classification": differing})])


def _shortened(table: pl.DataFrame) -> pl.DataFrame:
    """A points table has hundreds of values. The other formats give them all."""
    value = pl.col("value")
    start = value.str.head(_WIDEST_VALUE).str.replace(r",[^,]*$", ", …]")
    too_long = value.str.len_chars() > _WIDEST_VALUE
    return table.with_columns(value=pl.when(too_long).then(start).otherwise(value))
