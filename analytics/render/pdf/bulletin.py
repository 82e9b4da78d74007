"""The PDF of a publication."""

import json
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime, time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typst

from analytics.errors import DominorankError
from analytics.language import N_, _
from analytics.render.pdf.blocks import FONT, Block, blocks, printed, saved
from analytics.reporting.exhibits import Title
from analytics.reporting.publication import Masthead, Report

_TEMPLATE = Path(__file__).parent / "bulletin.typ"
_OFFICES = (N_("President"), N_("Technical committee"), N_("Statistician"))


def bulletin(masthead: Masthead, reports: Sequence[Report], warn: Callable[[str], None]) -> bytes:
    with TemporaryDirectory(prefix="dominorank-") as name:
        folder = Path(name)
        parts = [part for report in reports for part in _parts(report, masthead, folder)]
        content = _front_matter(masthead, folder) | {"parts": parts}
        (folder / "content.json").write_text(json.dumps(content), encoding="utf-8")
        (folder / "main.typ").write_bytes(_TEMPLATE.read_bytes())
        return _compiled(folder / "main.typ", masthead, warn)


def _front_matter(masthead: Masthead, folder: Path) -> Block:
    say, brand = masthead.say, masthead.brand
    signatories = brand.signatories or [say(office) for office in _OFFICES]
    return {
        "title": masthead.title,
        "owner": brand.name,
        "colour": brand.deep,
        "font": FONT,
        "lang": say.locale.partition("_")[0],
        "logo": saved(brand.logo, brand.logo_format, folder),
        "imprint": masthead.imprint,
        "status": masthead.status_word,
        "cautions": " ".join(masthead.cautions),
        "signatories": signatories if masthead.status else [],
        "words": {
            "contents": say("Contents"),
            "page": say("Page {page} of {pages}"),
            "signatures": say("Signatures"),
            "sign_here": say("Name, signature and date"),
        },
    }


def _parts(report: Report, masthead: Masthead, folder: Path) -> Iterator[Block]:
    """A part starts a new page. A page with nothing for paper but its title is left out."""
    pages = report.pages() if report.layout.bulletin else ()
    has_own_page = False
    for subject, exhibits in pages:
        kept = printed(exhibits)
        default = Title(subject or report.label(masthead.say))
        title = next((exhibit for exhibit in kept if isinstance(exhibit, Title)), default)
        if rest := [exhibit for exhibit in kept if exhibit is not title]:
            yield {
                "title": blocks([title], folder)[0],
                "level": 2 if has_own_page else 1,
                "landscape": report.layout.landscape,
                "large": report.layout.large,
                "blocks": blocks(rest, folder),
            }
            has_own_page = has_own_page or subject is None


def _compiled(source: Path, masthead: Masthead, warn: Callable[[str], None]) -> bytes:
    """PDF/A refuses a letter that its fonts lack, where a plain PDF would print an empty box."""
    options: dict[str, Any] = {
        "timestamp": datetime.combine(masthead.day, time(), UTC),
        "pdf_tags": False,
    }
    fault = ""
    for own_fonts_only, standards in ((True, ["a-2b"]), (False, ["a-2b"]), (False, [])):
        try:
            options |= {"ignore_system_fonts": own_fonts_only, "pdf_standards": standards}
            content: bytes = typst.compile(str(source), **options)
        except typst.TypstError as error:
            fault = error.message
            continue
        if not standards:
            warn(
                _(
                    "The PDF may show a box for a letter ({fault}). Install a font that has it.",
                    fault=fault,
                )
            )
        return content
    raise DominorankError(
        _("The PDF cannot be set: {fault}. Check the logo and any added picture.", fault=fault)
    )
