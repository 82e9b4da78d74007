"""Installs the product far from the checkout, and uses it as a user would.

It does so twice: the wheel with the lowest versions allowed, and a git URL with the newest.
It needs only uv. With the path of an installed `dominorank`, it tries that one instead.
"""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tarfile
import time
import tomllib
import urllib.request
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
STRAY = ("*.duckdb", "*.wal", "*.pyc", "*.lock", "*-checkpoint.ipynb", "~$*")
LAB_SECONDS = 120


def require(holds: object, fault: str) -> None:
    if not holds:
        sys.exit(f"check_installs: {fault}")


def run(*words: object, folder: Path) -> None:
    print("$", *words, flush=True)
    status = subprocess.run([str(word) for word in words], cwd=folder, check=False).returncode
    require(status == 0, f"That command ended with status {status}.")


def is_stray(name: str | Path) -> bool:
    return any(map(Path(name).match, STRAY))


def built(out: Path) -> Path:
    run("uv", "build", "--quiet", "--out-dir", out, folder=ROOT)
    [sdist], [wheel] = out.glob("*.tar.gz"), out.glob("*.whl")
    with tarfile.open(sdist) as archive:
        strays = list(filter(is_stray, archive.getnames()))
    require(not strays, f"The sdist holds {strays}.")
    with zipfile.ZipFile(wheel) as archive:
        held = {name.removeprefix("analytics/_shipped/") for name in archive.namelist()}
    files = (file for part in ("analytics/", "notebooks/", "data/*/") for file in _under(part))
    lacking = {file.relative_to(ROOT).as_posix() for file in files} - held
    require(not lacking, f"The wheel lacks {sorted(lacking)}. See .ci/ship.py.")
    return wheel


def _under(folders: str) -> list[Path]:
    # Hidden files belong to editors and file managers.
    found = ROOT.glob(f"{folders}**/[!.]*")
    return [file for file in found if file.is_file() and not is_stray(file)]


def installed(environment: Path, *what: object) -> str:
    outside = environment.parent
    run("uv", "venv", "--quiet", "--python", sys.executable, environment, folder=outside)
    into = ("--python", environment, "--compile-bytecode")
    run("uv", "pip", "install", "--quiet", *into, *what, folder=outside)
    scripts = environment / ("Scripts" if os.name == "nt" else "bin")
    command = shutil.which("dominorank", path=scripts)
    require(command, "No command was installed.")
    return str(command)


def use(command: str, folder: Path) -> None:
    folder.mkdir()
    run(command, "init", ".", "--example", "--lang", "es", folder=folder)
    for name in ("campeonato.xlsx", "copa.xlsx", "dominorank.toml", "notebooks/ranking.ipynb"):
        require((folder / name).is_file(), f"init wrote no {name}.")
    run(command, "demo", "--lang", "es", folder=folder)
    run(command, "verify", "reports/demo", folder=folder)
    require(list(folder.glob("reports/demo/releases/1/*.pdf")), "The demo has no bulletin.")
    try_lab(command, folder)
    try_desk(command, folder)


def try_lab(command: str, folder: Path) -> None:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    token = secrets.token_hex()
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def ask(path: str, data: bytes | None = None) -> Any:
        headers = {"Authorization": f"token {token}"}
        request = urllib.request.Request(f"http://127.0.0.1:{port}/{path}", data, headers)
        with direct.open(request, timeout=LAB_SECONDS) as answer:
            return answer.read()

    options = ("--no-browser", "--allow-root", "--log-level=WARN", "--ServerApp.port_retries=0")
    words = [command, "lab", "--ip=127.0.0.1", f"--port={port}", *options]
    print("$", *words, flush=True)
    lab = subprocess.Popen(words, cwd=folder, env=os.environ | {"JUPYTER_TOKEN": token})
    deadline = time.monotonic() + LAB_SECONDS
    while not _listens(port):
        require(lab.poll() is None, f"lab ended with status {lab.returncode}.")
        if time.monotonic() > deadline:
            lab.kill()
            require(False, "lab does not answer.")
        time.sleep(0.2)
    try:
        require(b"JupyterLab" in ask("lab"), "lab serves no JupyterLab.")
        names = [one["name"] for one in json.loads(ask("api/contents/notebooks"))["content"]]
        require("ranking.ipynb" in names, f"lab lists only {names}.")
        kernel = json.loads(ask("api/kernelspecs/python3"))["spec"]
        home = kernel["env"].get("DOMINORANK_HOME")
        require(home and folder.samefile(home), "lab's kernel is not in the working folder.")
    finally:
        ask("api/shutdown", b"")
    require(lab.wait(LAB_SECONDS) == 0, f"lab ended with status {lab.returncode}.")


def try_desk(command: str, folder: Path) -> None:
    words = [command, "desk", "--no-browser"]
    print("$", *words, flush=True)
    with subprocess.Popen(words, cwd=folder, stdout=subprocess.PIPE, text=True) as desk:
        try:
            address = desk.stdout.readline().strip()
            require(address.startswith("http://127.0.0.1:"), f"desk printed {address!r}.")
            browser = urllib.request.build_opener(
                urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
            )
            with browser.open(address, timeout=LAB_SECONDS) as page:
                require(b"jupyter.widget-view" in page.read(), "desk serves no widgets.")
        finally:
            desk.terminate()


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def main() -> None:
    for name in ("DOMINORANK_STORE", "PYTHONPATH", "VIRTUAL_ENV"):
        os.environ.pop(name, None)
    with TemporaryDirectory() as name:
        scratch = Path(name)
        commands = [str(Path(given).absolute()) for given in sys.argv[1:]]
        if not commands:
            project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))[
                "project"
            ]
            bounded = (one for one in project["dependencies"] if ">=" in one)
            lowest = ("--resolution", "lowest-direct", built(scratch / "dist"), *bounded)
            commands = [
                installed(scratch / "instalación mínima", *lowest),
                installed(scratch / "instalación nueva", f"git+{ROOT.as_uri()}"),
            ]
        for number, command in enumerate(commands, 1):
            use(command, scratch / f"Federación de Dominó (año {number})")
    print("The installed command works.")


if __name__ == "__main__":
    main()
