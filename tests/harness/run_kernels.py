#!/usr/bin/env python3
"""Runs the kernel tests, whose format tests/README.md describes."""

import re
import sys
from dataclasses import replace
from pathlib import Path

from drivers import TESTS
from engine import Suite, make_parser
from testfile import SUFFIXES, Case, FormatError, read_cases

KERNELS = TESTS / "kernels"


def with_default_targets(case: Case) -> list[Case]:
    """The case again, if it runs on Vulkan. Whatever a bare target serves, the default ones must."""
    if not case.launches or case.status or not any(build.serves("vulkan") for build in case.builds()):
        return []
    if not all(re.fullmatch(r"opencl.*|vulkan1\.\d(\+all(,addressing=physical|,bits=32)?)?", t) for t in case.targets):
        return []
    unfit = case.unfit if "vulkan1.1" in case.targets else ["swiftshader"]
    return [replace(case, targets=[], bundled=True, modes=["default"], unfit=unfit, selects={}, messages=[], has=[],
                    lacks=[], is_repeat=True)]


def find_cases(suite: Suite, choice: str) -> list[Case]:
    """choice is a folder, a file or FILE:CASE, named from the current folder or from tests/kernels."""
    location, _, wanted = choice.partition(":")
    root = (KERNELS / location if (KERNELS / location).exists() else Path(location)).resolve()
    cases: list[Case] = []
    for path in [root] if root.is_file() else sorted(p for p in root.rglob("*") if p.suffix in SUFFIXES):
        name = str(path.relative_to(KERNELS) if path.is_relative_to(KERNELS) else path)
        try:
            cases += [case for case in read_cases(path, name) if not wanted or case.name == f"{name}:{wanted}"]
        except FormatError as error:
            suite.record("failed", name, str(error))
    if not cases:
        suite.record("failed", choice, "there is no such test")
    return cases + [repeat for case in cases for repeat in with_default_targets(case)]


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("tests", nargs="*", default=[str(KERNELS)], help="folders, files or FILE:CASE (default: all)")
    parser.add_argument("--without", metavar="WORKAROUND", help="turn this workaround off, or all")
    suite = Suite(parser.parse_args())
    cases = [case for choice in suite.settings.tests for case in find_cases(suite, choice)]
    return suite.run([case.without(suite.settings.without) for case in cases] if suite.settings.without else cases)


if __name__ == "__main__":
    sys.exit(main())
