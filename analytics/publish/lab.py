"""JupyterLab on the user's own copy of the notebooks."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from analytics.publish.notebooks import COPIES, copied_digests, is_untouched, read_notebook
from analytics.shipped import shipped

# A kernel starts beside its notebook, but the store and the rulebook lie in the working folder.
_LAUNCH = (
    "import os; os.chdir(os.environ['DOMINORANK_HOME']);"
    " from ipykernel.kernelapp import launch_new_instance; launch_new_instance()"
)
_OFFLINE = (
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
)


def copy_notebooks(folder: Path) -> list[str]:
    """Adds or renews the shipped notebooks, but never an edited one. Returns their names."""
    folder.mkdir(parents=True, exist_ok=True)
    if folder.samefile(shipped("notebooks")):
        return []
    digests, copied = copied_digests(folder), []
    for source in sorted(shipped("notebooks").glob("*.ipynb")):
        copy, digest = folder / source.name, read_notebook(source).digest
        if not copy.exists() or (is_untouched(copy) and digests[source.name] != digest):
            copy.write_bytes(source.read_bytes())
            digests[source.name] = digest
            copied.append(source.stem)
    (folder / COPIES).write_text(json.dumps(digests, indent=1), encoding="utf-8")
    return copied


def open_lab(folder: Path, store: Path, arguments: Sequence[str] = ()) -> int:
    """Runs JupyterLab until the user stops it, and returns its exit status."""
    with TemporaryDirectory(prefix="dominorank-") as jupyter:
        _write_kernel(Path(jupyter, "kernels", "python3"), store)
        search = os.pathsep.join(filter(None, (jupyter, os.environ.get("JUPYTER_PATH"))))
        home = f"--ServerApp.root_dir={folder.absolute()}"
        command = [sys.executable, "-m", "jupyterlab", home, *_OFFLINE, *arguments]
        with subprocess.Popen(command, env=os.environ | {"JUPYTER_PATH": search}) as server:
            while True:
                try:
                    return server.wait()
                except KeyboardInterrupt:
                    continue  # JupyterLab got it too, and asks whether to stop


def _write_kernel(folder: Path, store: Path) -> None:
    specification = {
        "argv": [sys.executable, "-c", _LAUNCH, "-f", "{connection_file}"],
        "display_name": "Python 3",
        "language": "python",
        "env": {"DOMINORANK_HOME": str(Path.cwd()), "DOMINORANK_STORE": str(store.absolute())},
    }
    folder.mkdir(parents=True)
    (folder / "kernel.json").write_text(json.dumps(specification), encoding="utf-8")
