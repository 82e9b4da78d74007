"""Files that open the desk with a double click."""

import shlex
import sys
from pathlib import Path

from analytics.language.catalogue import catalogue

_PROGRAM = "import sys; from analytics.cli.main import main; sys.exit(main(['desk']))"


def launchers(lang: str) -> dict[str, bytes]:
    """By name, for Windows, macOS and Linux.

    A double click may not see the user's PATH, so each tries this Python first. On another
    computer it looks for `dominorank`.
    """
    name = catalogue(lang)("Open the desk")
    python = sys.executable.replace("%", "%%")
    windows = (
        "@echo off",
        "chcp 65001 >nul",
        'pushd "%~dp0"',
        f'if exist "{python}" goto here',
        "dominorank desk || pause",
        "exit /b",
        ":here",
        f'"{python}" -P -c "{_PROGRAM}" || pause',
    )
    python = shlex.quote(sys.executable)
    shell = (
        'cd "$(dirname "$0")" || exit',
        f'[ -x {python} ] && exec {python} -P -c "{_PROGRAM}"',
        'PATH="$PATH:$HOME/.local/bin" exec dominorank desk',
    )
    script = "\n".join(("#!/bin/sh", *shell, "")).encode()
    return {
        f"{name} (Windows).cmd": "\r\n".join((*windows, "")).encode(),
        f"{name} (macOS).command": script,
        f"{name} (Linux).sh": script,
    }


def write_launchers(folder: Path, lang: str) -> list[Path]:
    """Writes those that the folder lacks, and returns the ones that were there and are kept."""
    from analytics.publish.workspace import write_whole

    kept = []
    for name, content in launchers(lang).items():
        if (file := folder / name).exists():
            kept.append(file)
        else:
            write_whole(file, content)
            file.chmod(0o755)
    return kept
