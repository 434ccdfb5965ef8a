"""Turns generated kernels into a test file, with the results that they give when compiled for the host."""

import os
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from . import generator, ir_generator
from .datatypes import ALIAS_TYPEDEFS
from .expressions import POOL_SIZE
from .generator import GROUP_SIZE, ITEMS, OUT_WORDS, kernel_name

HERE = Path(__file__).resolve().parent
CLANG = os.environ.get("CLANG", "clang-22")
POOL_WORDS = POOL_SIZE // 4
HOST = ["-O0", "-w", "-fPIC", "-fno-crash-diagnostics"]
HOST_OPENCL = ["-cl-std=CL2.0", *HOST]
# The reference stops at these, so a generator that made undefined behaviour would not go unnoticed.
CHECKS = ["-fsanitize=signed-integer-overflow,integer-divide-by-zero,array-bounds,alignment,null",
          "-fsanitize-trap=all"]

Kernels = dict[int, list[str]]  # the lines of each seed


@dataclass
class Language:
    generate: Callable[[int], list[str]]
    prelude: str
    mark: str  # of a directive
    options: str
    host_options: list[str]
    for_host: Callable[[str], str] = str


LANGUAGES = {
    "cl": Language(generator.generate, ALIAS_TYPEDEFS, "//!", "--verify-each -w -cl-std=CL3.0",
                   [*HOST_OPENCL, *CHECKS]),
    "ll": Language(ir_generator.generate, ir_generator.PRELUDE, ";!", "--verify-each", HOST, ir_generator.for_host),
}


class Invalid(Exception):
    """The host could not build or run the kernels."""


class HostCrash(Invalid):
    """The host's compiler crashed, so there is no reference."""


def run(*words: str | Path) -> str:
    done = subprocess.run(words, capture_output=True, text=True, timeout=300)
    if done.returncode:
        kind = HostCrash if "Stack dump" in done.stderr or "error in backend" in done.stderr else Invalid
        raise kind(f"{words[0]} ended with status {done.returncode}\n{done.stderr[:2000]}")
    return done.stdout


def arguments_of(seed: int) -> tuple[int, int, int]:
    """The first input word, the step between words, and a wide argument."""
    dice = Random(seed)
    return dice.getrandbits(32), dice.getrandbits(32) | 1, dice.getrandbits(64)


def hash_words(words: list[str]) -> int:
    """As the `expect ... hash` directive defines it."""
    value = 2166136261
    for word in words:
        value = (value ^ int(word)) * 16777619 % (1 << 32)
        value ^= value >> 15
    return value


def directives(seed: int, out: str, data: str) -> list[str]:
    first, step, wide = arguments_of(seed)
    values = f"step({first},{step})"
    return [f"run {kernel_name(seed)} --global {ITEMS} --local {GROUP_SIZE} uint[{OUT_WORDS}]",
            f"  uint[{ITEMS * POOL_WORDS}]:{values} uint[{POOL_WORDS}]:{values}",
            f"  local:{GROUP_SIZE * POOL_SIZE} uint:{first} ulong:{wide}",
            f"expect 0 {','.join(out.split())}",
            f"expect 1 hash {hash_words(data.split()):08x}"]


class Reference:
    def __init__(self, scratch: Path) -> None:
        self.objects = [scratch / "reference.o", scratch / "reference_builtins.o"]
        run(CLANG, "-c", HERE / "reference.c", "-o", self.objects[0])
        run(CLANG, *HOST_OPENCL, "-c", HERE / "reference_builtins.cl", "-o", self.objects[1])

    def write_test(self, kernels: Kernels, path: Path) -> None:
        """The path's suffix names the language."""
        language = LANGUAGES[path.suffix[1:]]
        source = "\n".join([language.prelude, *(line for lines in kernels.values() for line in lines), ""])
        path.write_text(language.for_host(source))
        program = path.with_suffix(".host")
        run(CLANG, *language.host_options, "-rdynamic", path, *self.objects, "-o", program)
        words = [str(word) for seed in kernels for word in (kernel_name(seed), *arguments_of(seed))]
        results = run(program, *words).splitlines()
        program.unlink()
        head = [f"options {language.options}"]
        for seed, out, data in zip(kernels, results[::2], results[1::2], strict=True):
            head += directives(seed, out, data)
        path.write_text("".join(f"{language.mark} {line}\n" for line in head) + source)
