#!/usr/bin/env python3
"""Has AMD's compiler for GPUs, ACO, create the pipeline of each kernel, on RADV's null device. Nothing is run."""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from drivers import ACO
from engine import Suite
from gpu_cases import file_cases, for_api, parse_arguments, random_case, seed_batches
from random_kernels.reference import Reference


def main() -> int:
    suite = Suite(parse_arguments(__doc__, ["images", "optimiser/branches.cl", "control/natural.cl"]))
    suite.settings.mode = suite.settings.mode or ["default"]
    suite.drivers = suite.all_drivers = [replace(ACO, wait=suite.settings.wait)]
    with tempfile.TemporaryDirectory(prefix="kiln-random-") as folder:
        cases = file_cases(suite)
        if suite.settings.seeds:
            reference = Reference(Path(folder))
            cases += [random_case(reference, seeds, Path(folder)) for seeds in seed_batches(suite.settings)]
        return suite.run([replace(for_api(suite, case, ACO.api), launches=[], has=[], lacks=[], creates_pipelines=True,
                                  unfit=[ACO.name]) for case in cases])


if __name__ == "__main__":
    sys.exit(main())
