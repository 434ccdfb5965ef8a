#!/usr/bin/env python3
"""Gives kiln's OpenCL modules to Intel's compiler for GPUs, IGC, which needs no GPU. It must build what it builds from
source. Nothing is run."""

import os
import struct
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import packages
from drivers import IGC
from engine import CaseRun, Failure, Skip, Suite, make_parser
from random_kernels.expressions import FIRST_FULL_SEED
from random_kernels.reference import LANGUAGES, Reference
from run_kernels import find_cases
from testfile import Build, Case, read_cases

SEEDS_PER_FILE = 10
CAPABILITY_FLOAT64 = struct.pack("<2I", 0x20011, 10)


class IgcRun(CaseRun):
    def ocloc(self, device: str, path: Path, options: list[str]) -> None:
        kind = ["-spirv_input"] if path.suffix == ".spv" else []
        self.command("ocloc", "compile", "-device", device, "-file", path, *kind, "-options", " ".join(options),
                     "-out_dir", self.scratch)

    def fails_from_source(self, device: str) -> bool:
        if self.case.path.suffix != ".cl" or self.case.inputs:
            return False
        try:
            self.ocloc(device, self.case.path, ["-I.", *(o for o in self.case.options if not o.startswith("--"))])
        except Failure:
            return True
        return False

    def check(self, build: Build) -> None:
        self.check_runnable(build, IGC)
        module = self.extract(self.build(build))
        device = "skl" if CAPABILITY_FLOAT64 in module.read_bytes() else "dg2"  # which has no doubles
        try:
            self.ocloc(device, module, [word for word in self.case.options if word.startswith("-cl-")])
        except Failure:
            if not self.fails_from_source(device):
                raise
            raise Skip("IGC does not build the source either") from None


def check_case(suite: Suite, case: Case, may_skip: bool = True) -> bool:
    """Returns False for a skip that is not allowed."""
    case.targets = [target for target in case.targets if target.startswith("opencl")]
    case = case.without(suite.settings.without) if suite.settings.without else case
    for build in suite.wanted_builds(case):
        what = f"{case.name} [{build}] on igc"
        try:
            with tempfile.TemporaryDirectory(prefix="kiln-test-") as scratch:
                IgcRun(suite, case, {}, Path(scratch)).check(build)
            suite.record("passed", what)
        except Failure as failure:
            suite.record("failed", what, str(failure))
        except Skip as skip:
            if not may_skip:
                return False
            suite.record("skipped", what, str(skip))
    return True


def check_seeds(suite: Suite, reference: Reference, seeds: range) -> None:
    """One kernel that IGC does not build from source would excuse the others, so those of such a batch go alone."""
    with tempfile.TemporaryDirectory(prefix="kiln-random-") as scratch:
        path = Path(scratch, f"seeds{seeds[0]}-{seeds[-1]}.cl")
        reference.write_test({seed: LANGUAGES["cl"].generate(seed) for seed in seeds}, path)
        case, = read_cases(path, path.name)
        if not check_case(suite, case, may_skip=len(seeds) == 1):
            for seed in seeds:
                check_seeds(suite, reference, range(seed, seed + 1))


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("tests", nargs="*", default=["igc"], help="folders, files or FILE:CASE (default: igc)")
    parser.add_argument("--darktable", action="store_true", help="darktable's files too")
    parser.add_argument("--seeds", type=int, default=0, help="this many random kernels too")
    parser.add_argument("--first", type=int, default=FIRST_FULL_SEED, help="the first seed (default: %(default)s)")
    parser.add_argument("--without", metavar="WORKAROUND", help="turn this workaround off, or all")
    parser.set_defaults(build=Path(os.environ.get("KILN", "build/kiln")).parent)
    settings = parser.parse_args()
    suite = Suite(settings)
    cases = [case for choice in settings.tests for case in find_cases(suite, choice)
             if case.launches and not case.bundled]
    for source in packages.darktable(settings.build) if settings.darktable else []:
        cases.append(Case(f"darktable/{source.path.name}", source.path, source.options))
    seeds = range(settings.first, settings.first + settings.seeds)
    with tempfile.TemporaryDirectory(prefix="kiln-reference-") as scratch, ThreadPoolExecutor(settings.jobs) as pool:
        list(pool.map(lambda case: check_case(suite, case), cases))
        if seeds:
            reference = Reference(Path(scratch))
            list(pool.map(lambda start: check_seeds(suite, reference, seeds[start:start + SEEDS_PER_FILE]),
                          range(0, len(seeds), SEEDS_PER_FILE)))
    return suite.summarise()


if __name__ == "__main__":
    sys.exit(main())
