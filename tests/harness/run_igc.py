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

    def builds_from_source(self, device: str) -> bool:
        if self.case.path.suffix != ".cl" or self.case.inputs:
            return False
        try:
            self.ocloc(device, self.case.path, ["-I.", *(o for o in self.case.options if not o.startswith("--"))])
        except Failure:
            return False
        return True

    def check(self, build: Build) -> None:
        self.check_runnable(build, IGC)
        module = self.extract(self.build(build))
        device = "skl" if CAPABILITY_FLOAT64 in module.read_bytes() else "dg2"  # which has no doubles
        try:
            self.ocloc(device, module, [word for word in self.case.options if word.startswith("-cl-")])
        except Failure:
            if self.builds_from_source(device):
                raise
            raise Skip("IGC does not build the source either") from None

    def run(self) -> None:
        for build in self.suite.wanted_builds(self.case):
            what = f"{self.case.name} [{build}] on igc"
            try:
                self.check(build)
                self.suite.record("passed", what)
            except Failure as failure:
                self.suite.record("failed", what, str(failure))
            except Skip as skip:
                self.suite.record("skipped", what, str(skip))


def random_cases(seeds: range, folder: Path) -> list[Case]:
    reference = Reference(folder)
    cases = []
    for start in range(0, len(seeds), SEEDS_PER_FILE):
        batch = seeds[start:start + SEEDS_PER_FILE]
        path = folder / f"seeds{batch[0]}-{batch[-1]}.cl"
        reference.write_test({seed: LANGUAGES["cl"].generate(seed) for seed in batch}, path)
        cases += read_cases(path, path.name)
    return cases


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

    def run(case: Case) -> None:
        with tempfile.TemporaryDirectory(prefix="kiln-test-") as scratch:
            IgcRun(suite, case.without(settings.without) if settings.without else case, {}, Path(scratch)).run()

    with tempfile.TemporaryDirectory(prefix="kiln-random-") as folder:
        cases = [case for choice in settings.tests for case in find_cases(suite, choice) if case.launches]
        if settings.seeds:
            cases += random_cases(range(settings.first, settings.first + settings.seeds), Path(folder))
        for source in packages.darktable(settings.build) if settings.darktable else []:
            cases.append(Case(f"darktable/{source.path.name}", source.path, source.options))
        for case in cases:
            case.targets = [target for target in case.targets if target.startswith("opencl")]
        with ThreadPoolExecutor(settings.jobs) as pool:
            list(pool.map(run, [case for case in cases if not case.bundled]))
    return suite.summarise()


if __name__ == "__main__":
    sys.exit(main())
