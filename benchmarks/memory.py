"""This process's memory, on Linux."""

from pathlib import Path


def megabytes() -> float:
    """The most that has been resident. `getrusage` would count the parent's from before exec."""
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return int(status["VmHWM"].split()[0]) / 1024
