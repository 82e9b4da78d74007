"""Kernels that run on this very Python, and that can all be stopped at once."""

import os
import subprocess
import sys
from functools import cache
from importlib.util import cache_from_source
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import jupyter_client
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager

# Nobody debugs these short-lived kernels, and they make many objects but little garbage.
_LAUNCH = (
    "import gc, sys; gc.set_threshold(100_000); sys.modules['debugpy'] = None;"
    " from ipykernel import kernelapp; kernelapp.launch_new_instance()"
)


@cache
def _bytecode() -> TemporaryDirectory[str]:
    """A folder that lasts as long as this process."""
    return TemporaryDirectory(prefix="dominorank-", ignore_cleanup_errors=True)


class Kernels:
    def __init__(self, scratch: Path, *, threads: int) -> None:
        self._processes: list[subprocess.Popen[bytes]] = []
        self._stopped = False
        # The user's IPython profile and a random order of sets would both change the output.
        self._environment = {"IPYTHONDIR": str(scratch / "ipython"), "PYTHONHASHSEED": "0"}
        # Kernels that each took every core would only wait for one another.
        self._environment["POLARS_MAX_THREADS"] = str(threads)
        (scratch / "ipython" / "profile_default").mkdir(parents=True, exist_ok=True)
        if (
            sys.dont_write_bytecode
            and not Path(cache_from_source(jupyter_client.__file__)).exists()
        ):
            # Nothing installed is compiled, and each kernel would compile it all again.
            cached = {"PYTHONPYCACHEPREFIX": _bytecode().name, "PYTHONDONTWRITEBYTECODE": ""}
            self._environment |= cached

    def manager_class(self, **environment: str) -> type[AsyncKernelManager]:
        kernels = self

        class Manager(AsyncKernelManager):
            @property
            def kernel_spec(self) -> KernelSpec:
                # A kernel found by name could belong to another Python, which lacks this package.
                return KernelSpec(
                    argv=[sys.executable, "-P", "-c", _LAUNCH, "-f", "{connection_file}"],
                    language="python",
                    metadata={"supported_encryption": "curve"},
                )

            async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
                await super().start_kernel(
                    **options,
                    transport_encryption="auto",
                    env=os.environ | kernels._environment | environment,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                )
                kernels._adopt(self.provisioner.process)  # type: ignore[union-attr]

        return Manager

    def _adopt(self, process: "subprocess.Popen[bytes]") -> None:
        self._processes.append(process)
        if self._stopped:
            process.kill()

    def stop(self) -> None:
        self._stopped = True
        for process in self._processes:
            process.kill()
