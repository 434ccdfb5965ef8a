"""Times commands side by side, and prints tables."""

import math
import os
import shutil
import statistics
import subprocess
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from drivers import prefixes

Command = Sequence[str | Path]
Recipe = Sequence[Command]

ENOUGH_SECONDS = 1.0  # a recipe that has taken this long in all is not repeated


@dataclass
class Cost:
    cpu: float  # seconds, user and system, with children
    wall: float
    memory: float  # bytes resident in the largest process


def find_tool(name: str) -> str | None:
    """Prefers the tools that were set up beside the drivers."""
    return shutil.which(name, path=os.pathsep.join([*map(str, sorted(prefixes().glob("*/bin"))), os.environ["PATH"]]))


def run_once(recipe: Recipe, log: Path | None = None) -> Cost | None:
    """None if a command fails."""
    cost = Cost(0, 0, 0)
    with open(log or os.devnull, "wb") as messages:
        for command in recipe:
            start = time.perf_counter()
            process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=messages, stderr=messages)
            _, process.returncode, usage = os.wait4(process.pid, 0)
            cost.wall += time.perf_counter() - start
            if process.returncode:
                return None
            cost.cpu += usage.ru_utime + usage.ru_stime
            cost.memory = max(cost.memory, usage.ru_maxrss * 1024)
    return cost


def run_in_turn(recipes: dict[str, Recipe], repeats: int) -> dict[str, Cost]:
    """The least cost of each recipe that succeeds. They take turns, so that a busy moment hits all alike."""
    runs: dict[str, list[Cost]] = {name: [] for name in recipes}
    for _ in range(repeats):
        for name, costs in list(runs.items()):
            if sum(cost.cpu for cost in costs) >= ENOUGH_SECONDS:
                continue
            if cost := run_once(recipes[name]):
                costs.append(cost)
            else:
                del runs[name]
    return {name: Cost(min(c.cpu for c in costs), min(c.wall for c in costs), min(c.memory for c in costs))
            for name, costs in runs.items()}


def mean(values: Iterable[float]) -> float:
    """The geometric one, or NaN of nothing."""
    listed = list(values)
    return statistics.geometric_mean(listed) if listed else float("nan")


def print_table(title: str, rows: list[list[str]]) -> None:
    """In Markdown. The first row is the head."""
    widths = [max(len(row[column]) for row in rows) for column in range(len(rows[0]))]
    print(f"\n{title}\n")
    for row in [rows[0], ["-" * width for width in widths], *rows[1:]]:
        print("| " + " | ".join(cell.ljust(width) for cell, width in zip(row, widths)) + " |", flush=True)


@dataclass
class Goal:
    text: str
    value: float
    bound: float
    at_least: bool = False

    def is_measured(self) -> bool:
        return not math.isnan(self.value)

    def is_met(self) -> bool:
        return self.value >= self.bound if self.at_least else self.value <= self.bound


def print_goals(goals: list[Goal]) -> None:
    rows = [[goal.text, f"{goal.value:.2f}", f"{'at least' if goal.at_least else 'at most'} {goal.bound:g}",
             "met" if goal.is_met() else "MISSED"] for goal in goals]
    print_table("Goals", [["What", "Measured", "Goal", ""], *rows])
