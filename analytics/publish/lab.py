"""JupyterLab on the working folder, with a kernel that knows the store."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

_OFFLINE = (
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
)


def open_lab(notebooks: Path, store: Path, arguments: Sequence[str] = ()) -> int:
    """Runs JupyterLab, open at the tour, until the user stops it. Returns its exit status."""
    notebooks, home = notebooks.resolve(), Path.cwd().resolve()
    root = home if notebooks.is_relative_to(home) else notebooks
    tour = quote((notebooks / "tour.ipynb").relative_to(root).as_posix())
    places = {"ServerApp.root_dir": root, "LabApp.default_url": f"/lab/tree/{tour}"}
    # Jupyter refuses a setting that is given twice.
    own = [f"--{name}={value}" for name, value in places.items() if name not in str(arguments)]
    with TemporaryDirectory(prefix="dominorank-") as jupyter:
        _write_kernel(Path(jupyter, "kernels", "python3"), store)
        search = os.pathsep.join(filter(None, (jupyter, os.environ.get("JUPYTER_PATH"))))
        command = [sys.executable, "-m", "jupyterlab", *own, *_OFFLINE, *arguments]
        with subprocess.Popen(command, env=os.environ | {"JUPYTER_PATH": search}) as server:
            while True:
                try:
                    return server.wait()
                except KeyboardInterrupt:
                    continue  # JupyterLab got it too, and asks whether to stop


def _write_kernel(folder: Path, store: Path) -> None:
    launch = ("-m", "ipykernel_launcher", "--ext=analytics.publish.in_lab")
    specification = {
        "argv": [sys.executable, *launch, "-f", "{connection_file}"],
        "display_name": "Python 3",
        "language": "python",
        "env": {
            "DOMINORANK_HOME": str(Path.cwd()),
            "DOMINORANK_STORE": str(store.absolute()),
        },
    }
    folder.mkdir(parents=True)
    (folder / "kernel.json").write_text(json.dumps(specification), encoding="utf-8")
