#!/usr/bin/env python3
"""Tests darktable's kernels, from Debian's package.

Vulkan must create the pipeline of every kernel, and those that tests/darktable launches must give on each driver what
OpenCL computes from their source.
"""

import sys

from drivers import TESTS
from engine import Suite, make_parser
from packages import unpacked
from testfile import Case, read_cases


def main() -> int:
    suite = Suite(make_parser(__doc__).parse_args())
    kernels = unpacked("darktable", suite.settings.build) / "usr/share/darktable/kernels"
    cases = [case for path in sorted((TESTS / "darktable").glob("*.cl"))
             for case in read_cases(path, f"darktable/{path.name}")]
    for case in cases:
        case.options.append(f"-I{kernels.parent}")
    cases += [Case(f"darktable/{path.name}", path, ["-I."], targets=["vulkan1.3+all"], creates_pipelines=True)
              for path in sorted(kernels.glob("*.cl"))]
    return suite.run(cases)


if __name__ == "__main__":
    sys.exit(main())
