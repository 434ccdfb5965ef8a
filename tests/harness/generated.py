"""Runs the test files that a generator writes, one for each seed."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from engine import Suite, make_parser
from testfile import read_cases


def run_seeds(description: str, name: str, write_file: Callable[[int], str], kernels: int, count: int,
              suffix: str = "cl") -> int:
    parser = make_parser(description)
    parser.add_argument("--first", type=int, default=0, help="the first seed (default: 0)")
    parser.add_argument("--count", type=int, default=count, help=f"seeds, of {kernels} kernels each (default: {count})")
    parser.add_argument("--show", action="store_true", help="print the first seed's file, and run nothing")
    settings = parser.parse_args()
    if settings.show:
        print(write_file(settings.first))
        return 0
    with tempfile.TemporaryDirectory(prefix=f"kiln-{name}-") as folder:
        cases = []
        for seed in range(settings.first, settings.first + settings.count):
            path = Path(folder, f"{name}-{seed}.{suffix}")
            path.write_text(write_file(seed))
            cases += read_cases(path, path.name)
        return Suite(settings).run(cases)
