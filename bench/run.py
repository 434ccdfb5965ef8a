#!/usr/bin/env python3
"""Measures kiln beside its peers. Run it through `make bench`; docs/performance.md gives the method."""

import argparse
import sys
import tempfile
from pathlib import Path

import bundles
import compile_time
import gpu_code
import first_launch
import growth
import host
import parameters
import real_programs
import run_time
import translation
from measure import print_goals

PARTS = ["compile", "run", "translation", "host", "parameters", "real", "first-launch", "aco", "growth", "bundles"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Options that choose may be repeated.")
    parser.add_argument("--build", type=Path, default=Path("build"), help="the build folder (default: build)")
    parser.add_argument("--part", action="append", choices=PARTS, help="only this part")
    parser.add_argument("--suite", action="append", choices=compile_time.SUITES, help="compile only this suite")
    parser.add_argument("--side", action="append", choices=compile_time.SIDES, help="compile only in this way")
    parser.add_argument("--driver", action="append", choices=sorted({*run_time.DRIVERS, *translation.DRIVERS}),
                        help="run only on this driver")
    parser.add_argument("--kernel", action="append", help="run only this kernel of bench/kernels")
    parser.add_argument("--shape", action="append", choices=growth.SHAPES, help="grow only this shape")
    parser.add_argument("--scale", type=int, default=1, help="multiplies the sizes of the shapes")
    parser.add_argument("--repeats", type=int, default=3, help="of each measurement, whose least counts (default: 3)")
    parser.add_argument("--check", action="store_true", help="fail if a goal is missed")
    settings = parser.parse_args()
    build, parts = settings.build.resolve(), settings.part or PARTS

    goals = []
    with tempfile.TemporaryDirectory(prefix="kiln-bench-") as folder:
        scratch = Path(folder)
        if "compile" in parts:
            goals += compile_time.run(build, scratch, settings.suite or list(compile_time.SUITES),
                                      settings.side, settings.repeats)
        if "run" in parts:
            goals += run_time.run(build, scratch, settings.driver or run_time.DRIVERS, settings.kernel,
                                  settings.repeats)
        if "translation" in parts:
            goals += translation.run(build, scratch, settings.driver or translation.DRIVERS, settings.kernel,
                                     settings.repeats)
        if "host" in parts:
            goals += host.run(build, scratch, settings.driver or run_time.DRIVERS, settings.repeats)
        if "parameters" in parts:
            goals += parameters.run(build, scratch, settings.driver or run_time.DRIVERS, settings.repeats)
        if "aco" in parts:
            goals += gpu_code.run(build, scratch)
        if "real" in parts:
            goals += real_programs.run(build, scratch, settings.driver or run_time.DRIVERS, settings.repeats)
        if "first-launch" in parts:
            goals += first_launch.run(build, scratch, settings.driver or run_time.DRIVERS, settings.repeats)
        if "growth" in parts:
            goals += growth.run(build, scratch, settings.shape or list(growth.SHAPES), settings.scale, settings.repeats)
        if "bundles" in parts:
            goals += bundles.run(build, scratch)
    goals = [goal for goal in goals if goal.is_measured()]
    print_goals(goals)
    return int(settings.check and not all(goal.is_met() for goal in goals))


if __name__ == "__main__":
    sys.exit(main())
