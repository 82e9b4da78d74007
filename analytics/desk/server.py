"""Voilà, serving the desk's notebook to this computer alone, and only with its token."""

import errno
import logging
import os
import secrets
import signal
import sys
import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado import ioloop, web
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration

from analytics.desk import files
from analytics.errors import DominorankError
from analytics.language import LANGUAGE_VARIABLE, _, current_language, default_language
from analytics.shipped import shipped

_LOOPBACK = "127.0.0.1"
_USUAL_PORT, _OTHER_PORTS = 8866, 50


class _ThisPython(KernelSpecManager):
    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        return KernelSpec(
            argv=[sys.executable, "-P", "-m", "ipykernel_launcher", "-f", "{connection_file}"],
            language="python",
            metadata={"supported_encryption": "curve"},
        )


class _InWorkingFolder(AsyncMappingKernelManager):
    def cwd_for_path(self, path: str, **more: Any) -> str:
        return str(Path.cwd())


class _Files(JupyterHandler, web.StaticFileHandler):
    """Voilà's own handler of files asks for no token."""

    @web.authenticated
    async def get(self, path: str, include_body: bool = True) -> None:  # type: ignore[override]
        if self.get_argument("download", None):
            self.set_attachment_header(Path(path).name)
        self.set_header("Cache-Control", "no-cache")
        await super().get(path, include_body)


class _NoToken(web.RequestHandler):
    """In place of Jupyter's page, which is in English and tells of commands."""

    def get(self) -> None:
        self.set_status(403)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.write(_("This address has no valid key. Open the desk again from its launcher."))


class _Server(Voila):  # type: ignore[misc]
    ready: Callable[[str], None]

    def init_handlers(self) -> list[Any]:
        # The lab gives these files the same addresses.
        own = [
            (f"/files/{folder.as_posix()}/(.*)", _Files, {"path": folder.absolute()})
            for folder in (files.SITE, files.MADE)
        ]
        return [("/login", _NoToken), *own, *super().init_handlers()]

    def listen(self) -> None:
        self.ioloop = ioloop.IOLoop.current()
        try:
            self.ready(f"http://{_LOOPBACK}:{self._bound_port()}/?token={self.token}")
            self.ioloop.start()
        except KeyboardInterrupt:
            pass
        finally:
            self.stop()

    def _bound_port(self) -> int:
        for port in range(self.port, self.port + self.port_retries + 1):
            try:
                self.app.listen(port, _LOOPBACK)
                return port
            except OSError as error:
                if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                    raise
        raise DominorankError(_("Port {port} is not free. Choose another.", port=self.port))


def serve(store: Path, port: int | None, *, browser: bool, tell: Callable[[str], None]) -> None:
    """Serves until it is stopped. `tell` is given the address, with its token."""
    lang = current_language()
    os.environ["DOMINORANK_STORE"] = str(store)
    # The variable would override a language chosen on the screen, so it is set only if needed.
    os.environ[LANGUAGE_VARIABLE] = ""
    if default_language() != lang:
        os.environ[LANGUAGE_VARIABLE] = lang

    def ready(address: str) -> None:
        tell(address)
        if browser:
            # A daemon, or Python would wait for this thread when the desk is stopped.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    # No `initialize`: it would read the user's own Voilà settings, which could expose the desk.
    server = _Server(config=_settings(port))
    server.ready = ready
    server.voila_configuration = VoilaConfiguration(parent=server)
    server.setup_template_dirs()
    server.template_paths.insert(0, str(Path(__file__).with_name("static")))
    logging.getLogger("tornado").setLevel(logging.ERROR)
    # Closing its window stops the desk as Ctrl-C does.
    for name in {"SIGTERM", "SIGHUP"} & {*dir(signal)}:
        signal.signal(getattr(signal, name), signal.default_int_handler)
    server.start()


def _settings(port: int | None) -> Config:
    notebook = shipped("notebooks") / "desk.ipynb"
    server = {
        "notebook_path": str(notebook),
        "root_dir": str(notebook.parent),
        "token": secrets.token_urlsafe(24),
        "port": port or _USUAL_PORT,
        "port_retries": 0 if port else _OTHER_PORTS,
        "log_level": logging.ERROR,
        "tornado_settings": {
            "allow_remote_access": False,
            # A larger message would be lost in silence. Base64 makes files a third larger.
            "websocket_max_message_size": 2 * files.MOST_MEGABYTES * 10**6,
        },
    }
    page = {
        "kernel_spec_manager_class": _ThisPython,
        "multi_kernel_manager_class": _InWorkingFolder,
        "attempt_fix_notebook": False,
        "allow_template_override": "NO",
        "file_allowlist": [],
        "extension_allowlist": [
            "@jupyter-widgets/jupyterlab-manager",
            "@voila-dashboards/widgets-manager8",
        ],
        "resources": {
            "language_code": current_language(),
            "title": _("Results desk"),
            "opening": _("Opening the desk…"),
            "stopped": _(
                "The desk is not answering. Everything that you confirmed is stored. Reload this"
                " page, or open the desk again from its launcher."
            ),
        },
    }
    return Config(
        Voila=server,
        VoilaConfiguration=page,
        # Only the kernel of a tab that is gone is culled.
        MappingKernelManager={"transport_encryption": "auto", "cull_idle_timeout": 3_600},
        # A new kernel would not know the page's widgets, which would then look frozen.
        KernelRestarter={"restart_limit": 0},
    )
