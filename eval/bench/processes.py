"""The wall time and peak memory of a whole process."""

import subprocess
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

import psutil

from citewell.rag.errors import CitewellError

_SAMPLING_SECONDS = 0.05


@dataclass(frozen=True, slots=True)
class Usage:
    seconds: float
    peak_mb: float


def measure_process(command: Sequence[str], environment: Mapping[str, str]) -> Usage:
    """Runs `command` to its end. Memory is the resident size of it and its children, sampled."""
    start = time.perf_counter()
    process = psutil.Popen(
        command,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    samples, finished = [0], threading.Event()
    sampler = threading.Thread(target=_sample, args=(process, samples, finished), daemon=True)
    sampler.start()
    try:
        _, errors = process.communicate()
        seconds = time.perf_counter() - start
    finally:
        finished.set()
        sampler.join()
        if process.poll() is None:
            process.kill()
            process.wait()
    if process.returncode:
        lines = errors.decode(errors="replace").strip().splitlines()
        cause = lines[-1] if lines else f"exit status {process.returncode}"
        raise CitewellError(f"A process of the benchmark failed: {cause}")
    return Usage(seconds, max(samples) / 1e6)


def _sample(process: psutil.Process, samples: list[int], finished: threading.Event) -> None:
    while not finished.is_set():
        with suppress(psutil.Error):  # a process can end between being listed and being read
            family = [process, *process.children(recursive=True)]
            samples.append(sum(member.memory_info().rss for member in family))
        finished.wait(_SAMPLING_SECONDS)
