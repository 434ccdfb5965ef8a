#!/usr/bin/env python3
"""Has AMD's compiler for GPUs, ACO, create the pipeline of each kernel, on RADV's null device. Nothing is run."""

import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from drivers import ACO
from engine import Suite
from gpu_cases import file_cases, for_api, parse_arguments, random_case, seed_batches
from random_kernels.reference import LANGUAGES, Reference
from testfile import Case


def random_cases(suite: Suite, folder: Path) -> Iterator[Case]:
    """Seeds whose pointers outlive a launch need addresses, and the others get descriptors."""
    reference = Reference(folder)
    for batch in seed_batches(suite.settings):
        for linked, target in (False, "vulkan1.3+all"), (True, "vulkan1.3+all,addressing=physical"):
            if seeds := [seed for seed in batch if bool(LANGUAGES["cl"].arguments(seed).linked) == linked]:
                yield replace(random_case(reference, seeds, folder), targets=[target])


def main() -> int:
    suite = Suite(parse_arguments(__doc__, ["images", "optimiser/branches.cl", "control/natural.cl"]))
    suite.settings.mode = suite.settings.mode or ["default"]
    suite.drivers = suite.all_drivers = [replace(ACO, wait=suite.settings.wait)]
    with tempfile.TemporaryDirectory(prefix="kiln-random-") as folder:
        cases = file_cases(suite)
        if suite.settings.seeds:
            cases += random_cases(suite, Path(folder))
        return suite.run([replace(for_api(suite, case, ACO.api), launches=[], has=[], lacks=[], creates_pipelines=True,
                                  unfit=[ACO.name]) for case in cases])


if __name__ == "__main__":
    sys.exit(main())
