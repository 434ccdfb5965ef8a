#!/usr/bin/env python3
"""Compiles and runs seeded random kernels, and compares their results with the host's."""

import argparse
import re
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from drivers import Driver, Launcher
from engine import CaseRun, Failure, Skip, Suite, make_parser, missing
from random_kernels.expressions import FIRST_FULL_SEED, Dice
from random_kernels.reducer import reduce
from random_kernels.reference import CLANG, LANGUAGES, HostCrash, Invalid, Kernels, Reference
from testfile import MODES, Build, expand_targets, read_cases

LLVM_LEVELS = {"default": "-O2", "O0": "-O0", "O3": "-O3"}
DEFAULT_TARGETS = "default"  # as a value of --target

Runs = list[tuple[Build, list[Driver]]]


def usable(drivers: list[Driver], build: Build) -> list[Driver]:
    drivers = [driver for driver in drivers if not (driver.only_default_bundles and build.targets)]
    return [driver for driver in drivers if build.serves(driver.api) and driver.manifest and driver.runs_modules()]


def has_addresses(build: Build) -> bool:
    """Whether a pointer can outlive a launch. The default targets must see to that by themselves."""
    return all(target.startswith("opencl") or "addressing=physical" in target for target in build.targets)


class LlvmRun(CaseRun):
    """The same checks on a module from LLVM's own SPIR-V backend. `kiln bundle` validates it."""

    def build(self, build: Build) -> Path:
        module, bundle = self.scratch / "llvm.spv", self.scratch / "llvm.kfb"
        options = [option for option in self.case.options if not option.startswith("--")]
        self.command(CLANG, "--target=spirv64", LLVM_LEVELS[build.mode], *options, "-c", self.case.path,
                     "-o", module)
        self.command(self.suite.kiln, "bundle", module, "-o", bundle)
        return bundle


class Worker:
    """Tests one batch of seeds at a time, in a folder and on launchers of its own."""

    def __init__(self, suite: Suite, reference: Reference, scratch: Path) -> None:
        self.suite, self.settings, self.reference, self.scratch = suite, suite.settings, reference, scratch
        self.launchers = {driver.name: Launcher(suite.launcher, driver) for driver in suite.all_drivers}

    def prepare(self, kernels: Kernels, path: Path) -> CaseRun:
        self.reference.write_test(kernels, path)
        case, = read_cases(path, path.name)
        return (LlvmRun if self.settings.llvm else CaseRun)(self.suite, case, self.launchers, self.scratch)

    @staticmethod
    def failures_of(run: CaseRun, build: Build, drivers: list[Driver]) -> list[str]:
        """What each driver makes of one bundle: an empty text if all is well."""
        try:
            bundle = run.build(build)
        except Failure as failure:
            return [str(failure)] * len(drivers)
        failures = []
        for driver in drivers:
            try:
                run.execute(bundle, driver)
                failures.append("")
            except (Failure, Skip) as failure:
                failures.append(str(failure))
        return failures

    @staticmethod
    def fails_from_source(run: CaseRun, build: Build, driver: Driver) -> bool:
        try:
            run.load_source(run.build(build), driver)
            run.check_launches(driver, driver)
        except Failure:
            return True
        return False

    def shrink(self, seed: int, lines: list[str], build: Build, driver: Driver, failure: str) -> list[str]:
        def kind(text: str) -> str:
            return re.sub(r"0x\w+|[-\d]|expected.*", "", text.partition("\n")[0])[:20]

        def still_fails(smaller: list[str]) -> bool:
            try:
                run = self.prepare({seed: smaller}, self.scratch / f"smaller.{self.settings.language}")
            except Invalid:
                return False
            return kind(self.failures_of(run, build, [driver])[0]) == kind(failure)

        return reduce(lines, still_fails)

    def report(self, seed: int, lines: list[str], run: CaseRun, build: Build, driver: Driver, failure: str) -> None:
        """Another driver's verdict on the same module, and this one's on the source, hint at who is at fault."""
        try:
            self.suite.check_unlisted(driver, f"random/{seed}.{self.settings.language}", str(build))
        except Skip as skip:
            self.suite.record("skipped", f"seed {seed} [{build}] on {driver.name}", str(skip))
            return
        others = [other for other in usable(self.suite.all_drivers, build)
                  if other != driver and other.api == driver.api]
        opinions = [f", {'fails' if verdict else 'passes'} on {other.name}"
                    for other, verdict in zip(others, self.failures_of(run, build, others), strict=True)]
        if driver.api == "opencl" and self.settings.language == "cl":
            opinions.append(f", {'fails' if self.fails_from_source(run, build, driver) else 'passes'} from source")
        self.suite.record("failed", f"seed {seed} [{build}] on {driver.name}{''.join(opinions)}", failure)
        if self.settings.keep:
            self.settings.keep.mkdir(parents=True, exist_ok=True)
            lines = self.shrink(seed, lines, build, driver, failure) if self.settings.reduce else lines
            self.reference.write_test({seed: lines}, self.settings.keep / f"seed{seed}.{self.settings.language}")

    def test_halves(self, kernels: Kernels, runs: Runs) -> None:
        seeds = list(kernels)
        for half in seeds[:len(seeds) // 2], seeds[len(seeds) // 2:]:
            self.test({seed: kernels[seed] for seed in half}, runs)

    def test(self, kernels: Kernels, runs: Runs) -> None:
        """A batch that fails is halved until the seeds at fault stand alone."""
        seeds = list(kernels)
        try:
            run = self.prepare(kernels, self.scratch / f"seeds{seeds[0]}-{seeds[-1]}.{self.settings.language}")
        except Invalid as invalid:
            if len(seeds) > 1:
                self.test_halves(kernels, runs)
            elif isinstance(invalid, HostCrash):
                self.suite.record("skipped", f"seed {seeds[0]}", "the host's compiler crashes on the kernel")
            else:
                self.suite.record("failed", f"seed {seeds[0]} on the host", str(invalid))
            return
        outcomes = [(build, driver, failure) for build, drivers in runs
                    for driver, failure in zip(drivers, self.failures_of(run, build, drivers), strict=True)]
        for build, driver, failure in outcomes:
            if not failure:
                for seed in seeds:
                    self.suite.record("passed", f"seed {seed} [{build}] on {driver.name}")
            elif len(seeds) == 1:
                self.report(seeds[0], kernels[seeds[0]], run, build, driver, failure)
            else:
                explained_before = self.suite.counts["failed"] + self.suite.counts["skipped"]
                self.test_halves(kernels, [(build, [driver])])
                if self.suite.counts["failed"] + self.suite.counts["skipped"] == explained_before:
                    self.suite.record("failed", f"seeds {seeds[0]} to {seeds[-1]} together [{build}]", failure)
        run.case.path.unlink()


def plan_builds(settings: argparse.Namespace) -> list[Build]:
    """The default targets have no O3 mode, since IR is made for one target."""
    everything = ["opencl"] if settings.llvm else ["opencl", "vulkan", DEFAULT_TARGETS]
    return [Build(() if target == DEFAULT_TARGETS else (target,), mode) for mode in settings.mode or MODES
            for target in settings.target or expand_targets(everything) if (target, mode) != (DEFAULT_TARGETS, "O3")]


def plan_runs(suite: Suite) -> Runs:
    """Each build, on the drivers that were named or else on the first of each API that it serves."""
    settings = suite.settings
    runs = []
    for build in plan_builds(settings):
        drivers = usable(suite.drivers, build)
        if not (settings.driver or settings.full):
            drivers = [driver for driver in drivers if driver is next(d for d in drivers if d.api == driver.api)]
        if drivers:
            runs.append((build, drivers))
        elif not settings.driver:
            reason = missing(f"no driver is installed for {' '.join(build.targets) or 'the default targets'}")
            suite.record("skipped" if isinstance(reason, Skip) else "failed", str(build), str(reason))
    return runs


def plan_batches(suite: Suite, runs: Runs) -> list[tuple[list[int], Runs]]:
    """Seeds whose pointers outlive a launch have their own batches, so that the others still get descriptors."""
    settings = suite.settings
    every_seed = range(settings.first, settings.first + settings.count)
    linked = {seed for seed in every_seed if LANGUAGES[settings.language].arguments(seed).linked}
    # Debian's PoCL has no generic address space.
    named = [(build, kept) for build, drivers in runs if (kept := [d for d in drivers if d.takes_spirv])]
    generic = {seed for seed in every_seed if named != runs and "generic" in Dice(seed).features}
    batches = []
    for is_linked, is_generic in product((False, True), repeat=2):
        seeds = [seed for seed in every_seed if (seed in linked, seed in generic) == (is_linked, is_generic)]
        fitting = [run for run in (named if is_generic else runs) if not is_linked or has_addresses(run[0])]
        if not fitting:
            reason = ("it has generic pointers, and no driver has" if is_generic and not named
                      else "its pointers outlive a launch, and no build has addresses")
            for seed in seeds:
                suite.record("skipped", f"seed {seed}", reason)
            continue
        each = min(settings.runs or len(fitting), len(fitting))
        for start in range(0, len(seeds), settings.batch):
            turn = (settings.first + start) // settings.batch * each
            batches.append((seeds[start:start + settings.batch],
                            [fitting[(turn + i) % len(fitting)] for i in range(each)]))
    return batches


def work(suite: Suite, reference: Reference, batches: list[tuple[list[int], Runs]]) -> None:
    generate = LANGUAGES[suite.settings.language].generate
    with tempfile.TemporaryDirectory(prefix="kiln-random-") as scratch:
        worker = Worker(suite, reference, Path(scratch))
        for seeds, runs in batches:
            worker.test({seed: generate(seed) for seed in seeds}, runs)
            if suite.settings.progress:
                print(f"done seeds {seeds[0]} to {seeds[-1]}", flush=True)
        for launcher in worker.launchers.values():
            launcher.close()


def parse_arguments() -> argparse.Namespace:
    parser = make_parser(__doc__)
    parser.add_argument("--language", choices=LANGUAGES, default="cl", help="OpenCL C or LLVM IR (default: cl)")
    parser.add_argument("--first", type=int, default=FIRST_FULL_SEED, help="the first seed (default: %(default)s)")
    parser.add_argument("--count", type=int, default=48, help="how many seeds")
    parser.add_argument("--batch", type=int, default=4, help="seeds in one program")
    parser.add_argument("--runs", type=int, help="give each batch only this many of the builds, in rotation")
    parser.add_argument("--reduce", action="store_true", help="shrink the failing kernels that --keep saves")
    parser.add_argument("--llvm", action="store_true", help="test LLVM's SPIR-V backend instead of kiln")
    parser.add_argument("--progress", action="store_true", help="name each batch as it ends")
    return parser.parse_args()


def main() -> int:
    suite = Suite(parse_arguments())
    settings = suite.settings
    if runs := plan_runs(suite):
        batches = plan_batches(suite, runs)
        with tempfile.TemporaryDirectory(prefix="kiln-reference-") as scratch:
            reference, jobs = Reference(Path(scratch)), settings.jobs
            with ThreadPoolExecutor(jobs) as pool:
                list(pool.map(lambda job: work(suite, reference, batches[job::jobs]), range(jobs)))
    return suite.summarise()


if __name__ == "__main__":
    sys.exit(main())
