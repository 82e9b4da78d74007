"""An exhibit as JupyterLab shows it."""

from analytics.present.catalogue import catalogue
from analytics.present.exhibits import Exhibit
from analytics.present.html.body import Body, asset


def styled(exhibit: Exhibit) -> str:
    body = Body(catalogue(getattr(exhibit, "lang", "en"))).render([exhibit])
    return f'<style>{asset("exhibits.css")}</style><div class="dr in-notebook">{body}</div>'
