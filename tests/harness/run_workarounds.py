#!/usr/bin/env python3
"""Checks that each workaround changes the module of its test. With --run, shows which workarounds, and which entries of
driver-faults.txt, the installed drivers still need."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from drivers import IGC, Fault, read_faults
from engine import CaseRun, Failure, Suite, make_parser
from run_kernels import find_cases

WAIT_SECONDS = 60  # some faults are hangs
# The names in drivers.py of those in the table.
DRIVERS = {"IGC": "igc", "Intel CPU": "intel", "PoCL": "pocl*", "lavapipe": "lavapipe*", "SwiftShader": "swiftshader"}
TRANSLATED = "-translated"


@dataclass
class Workaround:
    name: str
    driver: str
    test: str
    kind: str  # "results" or "speed"


def read_workarounds(suite: Suite) -> list[Workaround]:
    table = subprocess.check_output([suite.settings.build / "tests/workarounds/table"], text=True)
    return [Workaround(*line.split("\t")) for line in table.splitlines()]


def changes_its_test(suite: Suite, workaround: Workaround) -> bool:
    api = next(d.api for d in [IGC, *suite.all_drivers] if fnmatchcase(d.name, DRIVERS[workaround.driver]))
    with tempfile.TemporaryDirectory(prefix="kiln-test-") as scratch:
        for case in find_cases(suite, workaround.test):
            plain = case.without(workaround.name)
            runs = [CaseRun(suite, each, {}, Path(scratch)) for each in (case, plain)]
            for builds in zip(case.builds(), plain.builds()):
                if case.launches and builds[0].serves(api):
                    modules = {run.extract(run.build(build)).read_bytes() for run, build in zip(runs, builds)}
                    if len(modules) > 1:
                        return True
    return False


def outcome(suite: Suite, driver: str, script: str, *words: str) -> str:
    """Of a run of another suite: "failed", "passed" or "not run"."""
    script, chosen = ("run_igc.py", []) if driver == IGC.name else (script, ["-d", driver.removesuffix(TRANSLATED)])
    if driver == "pocl3" or driver.endswith(TRANSLATED):
        chosen.append("--translate")
    command = [sys.executable, str(Path(__file__).with_name(script)), "--build", str(suite.settings.build), "--full",
               "--wait", str(WAIT_SECONDS), *chosen, *words]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if suite.settings.verbose:
        print(done.stdout + done.stderr, flush=True)
    counts = re.search(r"(?m)^(\d+) passed, (\d+) failed", done.stdout)
    if not counts or "there is no such test" in done.stdout:
        raise Failure(f"{script} {' '.join(words)} did not run\n{done.stdout}{done.stderr}")
    return "failed" if int(counts[2]) else "passed" if int(counts[1]) else "not run"


def installed(suite: Suite, patterns: list[str]) -> list[str]:
    names = [driver.name for driver in [IGC, *suite.drivers] if driver.manifest]
    return [name for name in names if any(fnmatchcase(name, pattern) for pattern in patterns)] + [
        name + TRANSLATED for name in names if name + TRANSLATED in patterns]


def verdict(outcomes: dict[str, str]) -> str:
    for wanted, text in (("failed", "needed by"), ("passed", "NOT NEEDED by")):
        if drivers := [driver for driver, found in outcomes.items() if found == wanted]:
            return f"{text} {', '.join(drivers)}"
    return "not tried"


def try_workaround(suite: Suite, workaround: Workaround) -> str:
    if workaround.kind == "speed":
        return "for speed, so not tried"
    outcomes = {}
    for driver in installed(suite, [DRIVERS[workaround.driver]]):
        # Vectors of 256 bits show what lavapipe does on a processor without AVX-512.
        for width in ["", "--width 256"] if driver.startswith("lavapipe") else [""]:
            words = [driver, "run_kernels.py", workaround.test, *width.split()]
            outcomes[driver] = outcome(suite, *words, "--without", workaround.name)
            if outcomes[driver] == "failed":
                if outcome(suite, *words) == "failed":
                    raise Failure(f"{workaround.test} fails on {driver} with the workaround too")
                break
    return verdict(outcomes)


def command_for(test: str) -> list[str]:
    """The script and the arguments that run a test which driver-faults.txt names."""
    if match := re.fullmatch(r"piglit/(.*)", test):
        return ["run_piglit.py", f"^{re.escape(match[1])}$"]
    if match := re.fullmatch(r"accuracy/(\w+)-(.*)", test):
        return ["run_accuracy.py", "--type", match[1], match[2]]
    if match := re.fullmatch(r"(graphs|warps)-(\d+)\.c[lu]", test):
        return [f"run_{match[1]}.py", "--first", match[2], "--count", "1"]
    if match := re.fullmatch(r"random/(\d+)\.cl", test):
        return ["run_random.py", "--first", match[1], "--count", "1"]
    if match := re.fullmatch(r"seeds(\d+)-\1\.cl", test):
        return ["run_igc.py", "--first", match[1], "--seeds", "1"]
    return ["run_kernels.py", test]


def try_fault(suite: Suite, fault: Fault, test: str) -> str:
    return verdict({driver: outcome(suite, driver, *command_for(test), "--try-faults")
                    for driver in installed(suite, fault.drivers)})


def parse_arguments() -> argparse.Namespace:
    parser = make_parser(__doc__)
    parser.add_argument("--run", action="store_true", help="run the tests on the drivers")
    parser.add_argument("names", nargs="*", default=["*"], help="patterns for workarounds, or for tests with a fault")
    parser.set_defaults(build=Path(os.environ.get("KILN", "build/kiln")).parent)
    return parser.parse_args()


def main() -> int:
    suite = Suite(parse_arguments())

    def check(job: tuple[str, Workaround | Fault]) -> None:
        name, row = job
        what = f"workaround {name}" if isinstance(row, Workaround) else f"fault in {name}"
        try:
            if isinstance(row, Workaround) and not changes_its_test(suite, row):
                raise Failure(f"it changes no module of {row.test}")
            if suite.settings.run:
                found = try_workaround(suite, row) if isinstance(row, Workaround) else try_fault(suite, row, name)
                print(f"{what}: {found}", flush=True)
            suite.record("passed", what)
        except Failure as failure:
            suite.record("failed", what, str(failure))

    jobs: list[tuple[str, Workaround | Fault]] = [(row.name, row) for row in read_workarounds(suite)]
    if suite.settings.run:
        jobs += [(test, fault) for fault in read_faults() for test in fault.tests]
    with ThreadPoolExecutor(suite.settings.jobs) as pool:
        list(pool.map(check, [job for job in jobs if any(fnmatchcase(job[0], p) for p in suite.settings.names)]))
    return suite.summarise()


if __name__ == "__main__":
    sys.exit(main())
