"""How many cores this process may really use."""

import os
from functools import cache
from math import ceil, inf
from os.path import dirname


def available_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return ceil(min(cores or 1, quota()))


@cache
def quota(root: str = "") -> float:
    """The least that Linux allows any control group round this process, as a container's is."""
    least = inf
    for entry in _words(f"{root}/proc/self/cgroup"):
        controllers, _, group = entry.partition(":")[2].partition(":")
        names = ("cpu.cfs_quota_us", "cpu.cfs_period_us") if controllers else ("cpu.max",)
        while not controllers or "cpu" in controllers.split(","):
            folder = f"{root}/sys/fs/cgroup/{controllers}{group}"
            found = [word for name in names for word in _words(f"{folder}/{name}")]
            if len(found) == 2 and found[0].isdigit():
                least = min(least, int(found[0]) / int(found[1]))
            if group == (group := dirname(group)):
                break
    return least


def _words(path: str) -> list[str]:
    try:
        with open(path, encoding="utf-8") as file:
            return file.read().split()
    except OSError:
        return []
