"""An exhibit as JupyterLab shows it: on a white sheet in any theme, as it will be published."""

from dataclasses import replace
from functools import cache

from markupsafe import Markup

from analytics.language import _
from analytics.language.catalogue import catalogue
from analytics.render.html.body import Body, asset
from analytics.render.html.links import PageLinks
from analytics.render.html.search import assignment, script_words, tables_script
from analytics.reporting.exhibits import Exhibit, Item, Links
from analytics.reporting.outline import ungrouped
from analytics.shipped import shipped

# The id, which nothing has, makes every nested rule outrank JupyterLab's rules for tables.
_STYLE = Markup("<style>:is(.dominorank, #dominorank) {{ {} }}</style>")
_SHEET = Markup('<div class="dominorank" lang="{}"><div class="dr">{}</div></div>')
_SCRIPT = Markup(
    "<script>(() => {{ {}{} enlivenTables(document.currentScript.previousElementSibling, words)"
    " }})()</script>"
)


def styled(exhibit: Exhibit) -> str:
    say = catalogue(getattr(exhibit, "lang", "en"))
    shown = [
        replace(one, items=list(map(_card, one.items))) if isinstance(one, Links) else one
        for one in ungrouped([exhibit])
    ]
    body = Body(say, PageLinks(_addresses())).render(shown)
    html = _STYLE.format(asset("exhibits.css", "notebook.css")) + _SHEET.format(say.lang, body)
    if "<table" in body:
        html += _SCRIPT.format(tables_script(), assignment("const words", script_words(say)))
    return str(html)


@cache
def _addresses() -> dict[tuple[str, str | None], str]:
    """A report's own page is its notebook. A subject's page has no address here."""
    return {(file.stem, None): file.name for file in shipped("notebooks").glob("*.ipynb")}


def _card(item: Item) -> Item:
    """A card that cannot lead to its subject says which parameter shows it."""
    if not item.link or not item.link.subject:
        return item
    advice = _('To see it, set {name} = "{id}".', name=item.link.page, id=item.link.subject)
    return replace(item, detail=" · ".join(filter(None, (item.detail, advice))))
