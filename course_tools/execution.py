"""Execute one lecture in a fresh kernel."""

import asyncio
import os
import subprocess
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

from course_tools import jupyter
from course_tools.notebook_files import drop_widgets, outputs, read_notebook

CELL_TIMEOUT_SECONDS = 600


def execute(lecture: Path, **variables: str) -> nbformat.NotebookNode:
    """The lecture with fresh outputs. `variables` are added to the kernel's environment."""
    notebook = read_notebook(lecture)
    # With no folders to search, the only kernel there is runs on this very Python.
    this_python = KernelSpecManager(kernel_dirs=[])
    client = NotebookClient(
        notebook,
        km=AsyncKernelManager(kernel_name="python3", kernel_spec_manager=this_python),
        timeout=CELL_TIMEOUT_SECONDS,
        record_timing=False,
        coalesce_streams=True,
        store_widget_state=False,
    )
    environment = os.environ | jupyter.environment() | jupyter.ONE_THREAD | variables
    kernel: dict[str, Any] = {
        "cwd": str(lecture.parent),
        "env": environment,
        "stderr": subprocess.DEVNULL,
    }
    asyncio.run(client.async_execute(cleanup_kc=True, **kernel))
    notebook.metadata.language_info = {"name": "python"}  # no version: any supported one will do
    drop_widgets(notebook)
    return notebook


def stand_ins_shown(notebook: nbformat.NotebookNode) -> list[str]:
    """The data sets that were simulated in this run, going by their banners."""
    return [
        name for each in outputs(notebook) if (name := each.get("metadata", {}).get("stand_in"))
    ]
