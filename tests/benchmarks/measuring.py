"""Reading processes (from Linux's /proc) and printing figures."""

import contextlib
import os
import statistics
import time
from pathlib import Path

from tests.support.services import family_of


def cpu_seconds(root):
    """Used so far by that process and all its descendants, ended ones included."""
    ticks = 0
    for pid in family_of(root):
        with contextlib.suppress(FileNotFoundError, ProcessLookupError):
            ticks += sum(map(int, Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


def status_total(root, name):
    """The sum of a line of /proc/PID/status, such as VmRSS (in KB) or Threads, over a process and its descendants."""
    lines = [line for pid in family_of(root) for line in Path(f"/proc/{pid}/status").read_text().splitlines()]
    return sum(int(line.split()[1]) for line in lines if line.startswith(f"{name}:"))


class Meter:
    """After its block: `seconds`, and in `cpu` the CPU seconds of each named list of processes and of the driver."""

    def __init__(self, **groups):
        self._groups = groups

    def __enter__(self):
        self._before = self._read()
        self._driver, self._started = time.process_time(), time.perf_counter()
        return self

    def __exit__(self, *exception):
        self.seconds, self.driver_cpu = time.perf_counter() - self._started, time.process_time() - self._driver
        self.cpu = {name: used - self._before[name] for name, used in self._read().items()}
        self.server_cpu = sum(self.cpu.values())

    def _read(self):
        return {name: sum(map(cpu_seconds, roots)) for name, roots in self._groups.items()}


def server_meter(stand, processes):
    stores = [stand.postgres.process.pid, stand.redis.process.pid]
    return Meter(application=[process.pid for process in processes], stores=stores)


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def spread(values, digits=0):
    """The median, then the least and the most."""
    if len(values) == 1:
        return f"{values[0]:,.{digits}f}"
    return f"{statistics.median(values):,.{digits}f} ({min(values):,.{digits}f}–{max(values):,.{digits}f})"


def verdict(met):
    return "met" if met else "MISSED"


def print_table(header, rows):
    lines = [[str(cell) for cell in line] for line in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        print("| " + " | ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)) + " |")
    print(flush=True)
