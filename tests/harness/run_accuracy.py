#!/usr/bin/env python3
"""Measures the maths builtins on Vulkan against MPFR. tests/accuracy holds the functions, inputs and true values."""

import argparse
import fnmatch
import os
import struct
import subprocess
import sys
import tempfile
from array import array
from pathlib import Path

from drivers import Driver, Launcher
from engine import Failure, Skip, Suite, make_parser, missing, require

TARGETS = {"float": "vulkan1.1", "double": "vulkan1.3+all", "half": "vulkan1.3+all"}
ARGUMENT_BYTES, RESULT_BYTES = 32, 24
GROUP_SIZE = 64
# A driver reads the whole module for each pipeline, and kiln has to start for each module.
KERNELS_PER_MODULE = 6

HEADER_WORDS, BOUND_INDEX = 5, 3
OP_EXT_INST, OP_TYPE_FLOAT, OP_CONSTANT, OP_F_MUL, OP_F_DIV, GLSL_SQRT = 12, 22, 43, 133, 136, 31


def skewed(module: bytes, direction: int) -> bytes:
    """The module as a poor but conformant device would run it: float quotients are 1 to 2 ulp off, roots 3 to 6."""
    words = array("I", module)
    quotient_factor, root_factor, next_id = range(words[BOUND_INDEX], words[BOUND_INDEX] + 3)
    result, position, float_type = list(words[:HEADER_WORDS]), HEADER_WORDS, 0
    while position < len(words):
        opcode, inst = words[position] & 0xffff, list(words[position:position + (words[position] >> 16)])
        position += len(inst)
        if opcode == OP_TYPE_FLOAT and inst[2] == 32:
            float_type = inst[1]
            for factor, steps in (quotient_factor, 1), (root_factor, 3):
                bits, = struct.unpack("I", struct.pack("f", 1 + direction * steps * 2**-23))
                inst += [4 << 16 | OP_CONSTANT, float_type, factor, bits]
        elif (opcode == OP_F_DIV or opcode == OP_EXT_INST and inst[4] == GLSL_SQRT) and inst[1] == float_type:
            factor = quotient_factor if opcode == OP_F_DIV else root_factor
            inst += [5 << 16 | OP_F_MUL, float_type, inst[2], next_id, factor]
            inst[2] = next_id
            next_id += 1
        result += inst
    result[BOUND_INDEX] = next_id
    return array("I", result).tobytes()


class Measurement:
    """The functions of one type, on one driver."""

    def __init__(self, suite: Suite, launcher: Launcher, type_name: str, scratch: Path) -> None:
        self.suite, self.launcher, self.type_name, self.scratch = suite, launcher, type_name, scratch
        self.target = suite.settings.target[0] if suite.settings.target else TARGETS[type_name]

    def oracle(self, command: str, *words: str) -> list[str | Path]:
        return [self.suite.settings.build / "tests/accuracy/oracle", command, self.type_name, *words]

    def run(self) -> None:
        names = run(self.oracle("list")).decode().split()
        names = [name for name in names if any(fnmatch.fnmatchcase(name, p) for p in self.suite.settings.functions)]
        for first in range(0, len(names), KERNELS_PER_MODULE):
            group = names[first:first + KERNELS_PER_MODULE]
            for name in group:
                what = f"{self.type_name} {name} [{self.target}] on {self.launcher.driver.name}"
                try:
                    if name == group[0]:
                        self.load(group)
                    self.suite.check_unlisted(self.launcher.driver, f"accuracy/{self.type_name}-{name}", self.target)
                    print(f"{self.type_name} {name}: {self.measure(name)}", flush=True)
                    self.suite.record("passed", what)
                except Failure as failure:
                    self.suite.record("failed", what, str(failure))
                except Skip as skip:
                    self.suite.record("skipped", what, str(skip))

    def load(self, names: list[str]) -> None:
        source, module, bundle = (self.scratch / f"kernels.{suffix}" for suffix in ("cl", "spv", "kfb"))
        source.write_bytes(run(self.oracle("source", *names)))
        compile_words: list[str | Path] = [self.suite.kiln, "compile", "--target", self.target, source]
        if self.suite.settings.skew:
            run([*compile_words, "--emit", "spirv", "-o", module])
            module.write_bytes(skewed(module.read_bytes(), self.suite.settings.skew))
            run([self.suite.kiln, "bundle", module, "-o", bundle])
        else:
            run([*compile_words, "-o", bundle])
        require(self.launcher.ask("bundle", str(self.scratch), str(bundle)), "loading")

    def measure(self, name: str) -> str:
        inputs, results = self.scratch / "inputs", self.scratch / "results"
        seeded = str(self.suite.settings.count)
        records = run(self.oracle("inputs", name, seeded))
        records += bytes(-len(records) % (ARGUMENT_BYTES * GROUP_SIZE))
        inputs.write_bytes(records)
        count = len(records) // ARGUMENT_BYTES
        require(self.launcher.ask("run", f"test_{name}", "--global", str(count), "--local", str(GROUP_SIZE),
                                  f"uchar[]:@{inputs}", f"uchar[{count * RESULT_BYTES}]"), "launching")
        require(self.launcher.ask("save", "out", str(results)), "saving")
        return run(self.oracle("judge", name, seeded), results.read_bytes()).decode().strip()


def run(command: list[str | Path], given: bytes = b"") -> bytes:
    done = subprocess.run(command, input=given, capture_output=True)
    if done.returncode:
        raise Failure((done.stdout + done.stderr).decode(errors="replace"))
    return done.stdout


def measure_on(suite: Suite, driver: Driver) -> None:
    launcher = Launcher(suite.launcher, driver)
    with tempfile.TemporaryDirectory(prefix="kiln-accuracy-") as scratch:
        for type_name in suite.settings.type or TARGETS:
            Measurement(suite, launcher, type_name, Path(scratch)).run()
    launcher.close()


def parse_arguments() -> argparse.Namespace:
    parser = make_parser(__doc__)
    parser.add_argument("--count", type=int, default=2000, help="seeded inputs for each function, after its edges")
    parser.add_argument("--type", action="append", choices=TARGETS, help="only this type; may be repeated")
    parser.add_argument("--skew", type=int, choices=(-1, 1), help="push quotients and roots as far as Vulkan allows")
    parser.add_argument("functions", nargs="*", default=["*"], help="names or patterns (default: all)")
    parser.set_defaults(build=Path(os.environ.get("KILN", "build/kiln")).parent)
    return parser.parse_args()


def main() -> int:
    suite = Suite(parse_arguments())
    driver = next((driver for driver in suite.drivers if driver.api == "vulkan" and driver.manifest), None)
    if driver:
        measure_on(suite, driver)
    else:
        reason = missing("no Vulkan driver is installed")
        suite.record("skipped" if isinstance(reason, Skip) else "failed", "accuracy", str(reason))
    return suite.summarise()


if __name__ == "__main__":
    sys.exit(main())
