"""How soon one kernel of a large program first runs, beside that kernel alone and the program's source."""

from pathlib import Path

from drivers import Driver, Launcher
from engine import require
from measure import Goal, print_table
from packages import Source, darktable
from run_time import call, each_driver, seconds

PROGRAM, KERNEL = "basic.cl", "exposure"
LAUNCH = [KERNEL, "--global", "16,16", *["image2d(16x16,rgba,float)"] * 2, "16", "16", "0.5", "2"]
# The program's kernels become functions, which are dropped unless the one kernel calls them.
ALONE = f"""#define kernel static
#define __kernel static
#define {KERNEL} inner
#include "{PROGRAM}"
#undef kernel
#undef {KERNEL}
kernel void {KERNEL}(read_only image2d_t in, write_only image2d_t out, int width, int height, float black, float scale)
{{
    inner(in, out, width, height, black, scale);
}}
"""


def time_first_launch(launcher: Launcher, request: list[str]) -> float:
    """In a new process, from when it knows its device."""
    launcher.close()
    start = seconds(launcher, "spent")
    require(launcher.ask(*request), request[0])
    require(launcher.ask("run", *LAUNCH), KERNEL)
    return seconds(launcher, "spent") - start


def run_on(driver: Driver, build: Path, source: Source, scratch: Path, repeats: int) -> list[Goal]:
    whole, alone = str(scratch / "whole.kfb"), str(scratch / "alone.kfb")
    sides = {"From the program's bundle": ["bundle", str(scratch), whole, KERNEL],
             "From a bundle of it alone": ["bundle", str(scratch), alone, KERNEL]}
    if driver.api == "opencl":
        sides["From source"] = ["source", str(source.path.parent), whole, " ".join(source.options), PROGRAM]
    launcher = Launcher(build / "tests/launcher", driver, validates=False)
    turns = [[time_first_launch(launcher, request) for request in sides.values()] for _ in range(repeats)]
    launcher.close()
    ours, single, *from_source = times = [min(column) for column in zip(*turns)]
    print_table(f"{driver.name}: the first launch of {KERNEL}, of darktable's {PROGRAM}",
                [["Loaded", "CPU ms"], *([side, f"{time * 1e3:.0f}"] for side, time in zip(sides, times))])
    return [Goal(f"{driver.name}: first launch, over that of the kernel alone", ours / single, 1.5),
            *(Goal(f"{driver.name}: first launch from source, over kiln's", time / ours, 10, at_least=True)
              for time in from_source if driver.name == "intel")]  # PoCL builds each kernel at its launch anyway


def run(build: Path, scratch: Path, drivers: list[str], repeats: int) -> list[Goal]:
    source = next(source for source in darktable(build) if source.path.name == PROGRAM)
    (scratch / "alone.cl").write_text(ALONE)
    call([build / "kiln", "-q", "-w", *source.options, source.path, "-o", scratch / "whole.kfb"],
         [build / "kiln", "-q", "-w", *source.options, scratch / "alone.cl", "-o", scratch / "alone.kfb"])
    return [goal for driver in each_driver(drivers) for goal in run_on(driver, build, source, scratch, repeats)]
