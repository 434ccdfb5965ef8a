"""The cases for a compiler for GPUs, which builds modules and runs nothing."""

import argparse
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import packages
from engine import Suite, make_parser
from random_kernels.expressions import FIRST_FULL_SEED
from random_kernels.reference import LANGUAGES, Reference
from run_kernels import find_cases
from testfile import Case, read_cases

SEEDS_PER_FILE = 10


def parse_arguments(description: str | None, sample: list[str]) -> argparse.Namespace:
    """Without arguments, as in make check, only the sample is built."""
    parser = make_parser(description)
    parser.add_argument("tests", nargs="*", default=sample, help="folders, files or FILE:CASE (default: %(default)s)")
    parser.add_argument("--darktable", action="store_true", help="darktable's files too")
    parser.add_argument("--seeds", type=int, default=0, help="this many random kernels too")
    parser.add_argument("--first", type=int, default=FIRST_FULL_SEED, help="the first seed (default: %(default)s)")
    parser.add_argument("--without", metavar="WORKAROUND", help="turn this workaround off, or all")
    parser.set_defaults(build=Path(os.environ.get("KILN", "build/kiln")).parent)
    return parser.parse_args()


def file_cases(suite: Suite) -> list[Case]:
    settings = suite.settings
    cases = [case for choice in settings.tests for case in find_cases(suite, choice)
             if case.launches and not case.bundled]
    for source in packages.darktable(settings.build) if settings.darktable else []:
        cases.append(Case(f"darktable/{source.path.name}", source.path, source.options))
    return cases


def seed_batches(settings: argparse.Namespace) -> list[range]:
    seeds = range(settings.first, settings.first + settings.seeds)
    return [seeds[start:start + SEEDS_PER_FILE] for start in range(0, len(seeds), SEEDS_PER_FILE)]


def random_case(reference: Reference, seeds: Sequence[int], folder: Path) -> Case:
    path = folder / f"seeds{seeds[0]}-{seeds[-1]}.cl"
    reference.write_test({seed: LANGUAGES["cl"].generate(seed) for seed in seeds}, path)
    case, = read_cases(path, path.name)
    return case


def for_api(suite: Suite, case: Case, api: str) -> Case:
    case = replace(case, targets=[target for target in case.targets if target.startswith(api)])
    return case.without(suite.settings.without) if suite.settings.without else case
