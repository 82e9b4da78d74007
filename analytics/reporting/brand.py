"""A federation's branding, ready for pages: its logo's bytes, and colours that stay legible."""

import base64
from dataclasses import dataclass
from pathlib import Path

from analytics.errors import InputError, Problem
from analytics.language import _
from analytics.rulebook.branding import Branding

LARGEST_LOGO = 500_000  # bytes
# What the accessibility guidelines ask of body text at their strictest level.
LEAST_CONTRAST = 7

_TILE = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40">\
<g transform="rotate(35 20 20)" fill="#fff">\
<rect x="11" y="2.5" width="18" height="35" rx="3.5" fill="{colour}"/>\
<rect x="13.5" y="19.4" width="13" height="1.2"/><circle cx="16" cy="7.5" r="1.8"/>\
<circle cx="20" cy="11.5" r="1.8"/><circle cx="24" cy="15.5" r="1.8"/>\
<circle cx="16" cy="25" r="1.8"/><circle cx="24" cy="25" r="1.8"/>\
<circle cx="16" cy="32.5" r="1.8"/><circle cx="24" cy="32.5" r="1.8"/></g></svg>"""


@dataclass(frozen=True)
class Brand:
    name: str
    colour: str
    deep: str  # the colour, darkened until it can carry white text and serve as text on white
    logo: bytes
    logo_format: str
    signatories: tuple[str, ...]

    @property
    def logo_uri(self) -> str:
        media = "svg+xml" if self.logo_format == "svg" else self.logo_format
        return f"data:image/{media};base64,{base64.b64encode(self.logo).decode()}"


def brand_of(branding: Branding) -> Brand:
    deep = legible(branding.colour)
    tile = _TILE.format(colour=deep).encode(), "svg"
    logo = _read_logo(Path(branding.logo)) if branding.logo else tile
    return Brand(branding.name, branding.colour, deep, *logo, branding.signatories)


def legible(colour: str) -> str:
    channels = list(bytes.fromhex(colour[1:]))
    while 1.05 / (_luminance(channels) + 0.05) < LEAST_CONTRAST:
        channels = [channel * 19 // 20 for channel in channels]
    return f"#{bytes(channels).hex().upper()}"


def _luminance(channels: list[int]) -> float:
    shares = (channel / 255 for channel in channels)
    linear = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return float(sum(w * s for w, s in zip((0.2126, 0.7152, 0.0722), linear, strict=True)))


def picture_format(content: bytes) -> str | None:
    if content.startswith(b"\x89PNG"):
        return "png"
    if content.startswith(b"\xff\xd8\xff"):
        return "jpeg"
    return "svg" if b"<svg" in content[:2000] else None


def _read_logo(file: Path) -> tuple[bytes, str]:
    cure = _("Set `logo` in [branding] to a PNG, JPEG or SVG file of at most 500 kB.")
    if not file.is_file():
        raise InputError([Problem(_("There is no such logo."), cure, str(file))])
    if file.stat().st_size > LARGEST_LOGO:
        raise InputError([Problem(_("This logo is too large."), cure, str(file))])
    content = file.read_bytes()
    if kind := picture_format(content):
        return content, kind
    raise InputError([Problem(_("This is not a picture."), cure, str(file))])
