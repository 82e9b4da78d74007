"""Files that the library makes for the user to take away."""

import shutil
import zipfile
from datetime import datetime
from pathlib import Path

from analytics.desk import files
from analytics.importing.export import export_championship
from analytics.language import _, current_language
from analytics.store.backup import back_up


def blank_workbook() -> Path:
    from analytics.render import blank_workbook

    file = files.new_download(_("New championship"), ending=".xlsx")
    file.write_bytes(blank_workbook.blank_workbook(current_language()))
    return file


def stored_workbook(championship: str) -> Path:
    export_championship(championship, file := files.new_download(championship, ending=".xlsx"))
    return file


def backup() -> Path:
    """One copy stays in the working folder. The one returned is to take elsewhere."""
    file = files.new_download("dominorank", f"{datetime.now():%Y-%m-%d %H%M%S}", ending=".duckdb")
    back_up(file)
    files.BACKUPS.mkdir(exist_ok=True)
    shutil.copyfile(file, files.BACKUPS / file.name)
    if files.SETTINGS.exists():
        shutil.copyfile(files.SETTINGS, files.BACKUPS / f"{file.stem}.toml")
    return file


def settings() -> Path:
    """The store does not hold them, and the same results rank differently without them."""
    return shutil.copyfile(files.SETTINGS, files.new_download(files.SETTINGS.stem, ending=".toml"))


def zipped_site() -> Path:
    """Other reports in the site's folder are left out: an audit, for example, is not public."""
    from analytics.publish.releases_folder import SITE_RECORD, ReleasesFolder

    record = ReleasesFolder(files.SITE).site_record()
    public = {"index.html", "releases", SITE_RECORD, *(record.entries if record else ())}
    file = files.new_download(_("Website"), f"{datetime.now():%Y-%m-%d}", ending=".zip")
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as packed:
        for name in sorted(one.relative_to(files.SITE) for one in files.SITE.rglob("*")):
            if name.parts[0] in public and not any(part.startswith(".") for part in name.parts):
                packed.write(files.SITE / name, name)
    return file
