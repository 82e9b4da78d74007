"""JupyterLab on the working folder, with a kernel that knows the store."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

# Both would ask the network: for Jupyter's news, and for extensions to install.
_DISABLED = ("apputils-extension:announcements", "extensionmanager-extension")


def open_lab(notebooks: Path, store: Path, arguments: Sequence[str] = ()) -> int:
    """Runs JupyterLab, open at the tour, until the user stops it. Returns its exit status."""
    notebooks, home = notebooks.resolve(), Path.cwd().resolve()
    root = home if notebooks.is_relative_to(home) else notebooks
    tour = quote((notebooks / "tour.ipynb").relative_to(root).as_posix())
    settings = {
        "ServerApp.root_dir": root,
        "LabApp.default_url": f"/lab/tree/{tour}",
        # By default, an upload of over 10 MB to the desk's notebook is lost with no message.
        "ServerApp.tornado_settings": json.dumps({"websocket_max_message_size": 40_000_000}),
    }
    # Jupyter refuses a setting that is given twice.
    own = [f"--{name}={value}" for name, value in settings.items() if name not in str(arguments)]
    with TemporaryDirectory(prefix="dominorank-") as jupyter:
        _write_settings(Path(jupyter), store)
        searched = {
            name: os.pathsep.join(filter(None, (jupyter, os.environ.get(name))))
            for name in ("JUPYTER_PATH", "JUPYTER_CONFIG_PATH")
        }
        command = [sys.executable, "-m", "jupyterlab", *own, *arguments]
        with subprocess.Popen(command, env=os.environ | searched) as server:
            while True:
                try:
                    return server.wait()
                except KeyboardInterrupt:
                    continue  # JupyterLab got it too, and asks whether to stop


def _write_settings(folder: Path, store: Path) -> None:
    launch = ("-m", "ipykernel_launcher", "--ext=analytics.publish.in_lab")
    files = {
        "kernels/python3/kernel.json": {
            "argv": [sys.executable, *launch, "-f", "{connection_file}"],
            "display_name": "Python 3",
            "language": "python",
            "env": {"DOMINORANK_HOME": str(Path.cwd()), "DOMINORANK_STORE": str(store.absolute())},
        },
        "labconfig/page_config.json": {
            "disabledExtensions": {f"@jupyterlab/{name}": True for name in _DISABLED}
        },
    }
    for name, settings in files.items():
        (folder / name).parent.mkdir(parents=True)
        (folder / name).write_text(json.dumps(settings), encoding="utf-8")
