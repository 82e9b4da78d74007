"""An exhibit as JupyterLab shows it."""

from analytics.language.catalogue import catalogue
from analytics.render.html.body import Body, asset
from analytics.reporting.exhibits import Exhibit


def styled(exhibit: Exhibit) -> str:
    body = Body(catalogue(getattr(exhibit, "lang", "en"))).render([exhibit])
    return f'<style>{asset("exhibits.css")}</style><div class="dr in-notebook">{body}</div>'
