#!/usr/bin/env python3
"""Gives kiln's OpenCL modules to Intel's compiler for GPUs, IGC, which needs no GPU. It must build what it builds from
source. Nothing is run."""

import struct
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from drivers import IGC
from engine import CaseRun, Failure, Skip, Suite
from gpu_cases import file_cases, for_api, parse_arguments, random_case, seed_batches
from random_kernels.reference import Reference
from testfile import Build, Case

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
        options = [word for word in self.case.options if word.startswith("-cl-") or word == "-g"]
        try:
            self.ocloc(device, module, [*options, "-g"] if self.suite.settings.debug else options)
        except Failure:
            if not self.fails_from_source(device):
                raise
            raise Skip("IGC does not build the source either") from None


def check_case(suite: Suite, case: Case, may_skip: bool = True) -> bool:
    """Returns False for a skip that is not allowed."""
    case = for_api(suite, case, IGC.api)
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
        case = random_case(reference, seeds, Path(scratch))
        if not check_case(suite, case, may_skip=len(seeds) == 1):
            for seed in seeds:
                check_seeds(suite, reference, range(seed, seed + 1))


def main() -> int:
    settings = parse_arguments(__doc__, ["igc"])
    suite = Suite(settings)
    with tempfile.TemporaryDirectory(prefix="kiln-reference-") as scratch, ThreadPoolExecutor(settings.jobs) as pool:
        list(pool.map(lambda case: check_case(suite, case), file_cases(suite)))
        if settings.seeds:
            reference = Reference(Path(scratch))
            list(pool.map(lambda seeds: check_seeds(suite, reference, seeds), seed_batches(settings)))
    return suite.summarise()


if __name__ == "__main__":
    sys.exit(main())
