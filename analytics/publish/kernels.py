"""Kernels that run on this very Python, and that can all be stopped at once."""

import os
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any

import psutil
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import run_sync

from analytics.language import current_language

# Bytes. A process gives little memory back, so a kernel that has grown past this is replaced.
LARGEST_SHARED = 700_000_000
# Publishing makes millions of objects but little garbage, so looking for it often is wasted time.
GC_THRESHOLD = 100_000


class Kernel(AsyncKernelManager):
    """papermill starts it when it is first used."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        super().__init__()
        self._environment = environment
        self._clients: list[Any] = []
        self._process: subprocess.Popen[bytes] | None = None
        self._is_killed = False

    @property
    def kernel_spec(self) -> KernelSpec:
        # A kernel found by name could belong to another Python, which lacks this package.
        return KernelSpec(
            argv=[sys.executable, "-P", "-m", "ipykernel", "-f", "{connection_file}"],
            language="python",
            metadata={"supported_encryption": "curve"},
        )

    async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
        await super().start_kernel(
            **options,
            transport_encryption="auto",
            env=os.environ | self._environment,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self._process = self.provisioner.process  # type: ignore[union-attr]
        if self._is_killed:
            self.kill()

    def client(self, **options: Any) -> Any:
        self._clients.append(super().client(**options))
        return self._clients[-1]

    def disconnect(self) -> None:
        """papermill leaves its connection open when the kernel is not its own."""
        while self._clients:
            self._clients.pop().stop_channels()

    @property
    def has_grown(self) -> bool:
        if not self._process:
            return False
        try:
            return psutil.Process(self._process.pid).memory_info().rss > LARGEST_SHARED
        except psutil.Error:
            return True

    def kill(self) -> None:
        self._is_killed = True
        if self._process:
            self._process.kill()

    def close(self) -> None:
        if self.has_kernel:
            run_sync(self.shutdown_kernel)(now=True)


class Kernels:
    """A kernel takes seconds to start, so one that is `shared` serves notebook after notebook."""

    def __init__(self, scratch: Path, *, threads: int) -> None:
        self._all: list[Kernel] = []
        self._idle: list[Kernel] = []
        self._lock = Lock()
        self._is_stopped = False
        self._environment = {
            # The user's IPython profile and a random order of sets would both change the output.
            "IPYTHONDIR": str(scratch / "ipython"),
            "PYTHONHASHSEED": "0",
            # Kernels that each took every core would only wait for one another.
            "POLARS_MAX_THREADS": str(threads),
            "DOMINORANK_LANG": current_language(),
        }
        (scratch / "ipython" / "profile_default").mkdir(parents=True, exist_ok=True)

    @contextmanager
    def lent(self, *, shared: bool) -> Iterator[Kernel]:
        with self._lock:
            if self._is_stopped:
                raise RuntimeError("stopped")
            if shared and self._idle:
                kernel = self._idle.pop()
            else:
                self._all.append(kernel := Kernel(self._environment))
            # An idle kernel would only hold memory while this one works.
            replaced = self._idle.pop() if self._idle and not shared else None
        if replaced:
            replaced.close()
        try:
            yield kernel
        finally:
            kernel.disconnect()
        if shared and not kernel.has_grown:
            self._idle.append(kernel)
        else:
            kernel.close()

    def kill(self) -> None:
        """Whatever runs in them, or waits for one, fails at once."""
        with self._lock:
            self._is_stopped = True
            for kernel in self._all:
                kernel.kill()

    def close(self) -> None:
        for kernel in self._all:
            kernel.close()
