"""Turns generated kernels into a test file, with the results that they give when compiled for the host."""

import os
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from . import generator, ir_generator
from .arguments import EXTRAS, GROUP_SIZE, ITEMS, LINK_SIZE, Arguments, Binding, arguments_of
from .datatypes import ALIAS_TYPEDEFS
from .expressions import POOL_SIZE
from .generator import OUT_WORDS, kernel_name, linker_name

HERE = Path(__file__).resolve().parent
CLANG = os.environ.get("CLANG", "clang-22")
POOL_WORDS = POOL_SIZE // 4
# The parameters that may have a buffer, in the host's order, and their indexes in a kernel and in its linker.
BUFFERS = ("data", *EXTRAS)
IN_KERNEL, IN_LINKER = (1, 6, 7), (0, 1, 2)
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
    arguments: Callable[[int], Arguments] = lambda _: Arguments()


LANGUAGES = {
    "cl": Language(generator.generate, ALIAS_TYPEDEFS, "//!", "--verify-each -w -cl-std=CL3.0",
                   [*HOST_OPENCL, *CHECKS], arguments=arguments_of),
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


def numbers_of(seed: int) -> tuple[int, int, int]:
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


def host_words(seed: int, arguments: Arguments) -> list[str]:
    places = [f"{BUFFERS.index(extra.owner)}+{extra.offset}" if extra.owner else "null" for extra in arguments.extras]
    return [kernel_name(seed), linker_name(seed), *map(str, numbers_of(seed)), *(places or ["null"] * len(EXTRAS))]


def directives(seed: int, arguments: Arguments, out: str, *buffers: str) -> list[str]:
    first, step, wide = numbers_of(seed)
    words = arguments.buffer_size // 4

    def spell(binding: Binding, indexes: tuple[int, ...], kept: bool) -> str:
        if not binding.owner:
            return "null"
        buffer = BUFFERS.index(binding.owner)
        if binding.owner != binding.name:
            return f"alias({indexes[buffer]},{binding.offset})"
        return f"kept({IN_LINKER[buffer]})" if kept else f"uint[{words}]:step({(first + buffer) % (1 << 32)},{step})"

    sizes = f"--global {ITEMS} --local {GROUP_SIZE}"
    data, *extras = (spell(binding, IN_KERNEL, arguments.linked) for binding in arguments.bindings)
    lines = []
    if arguments.linked:
        lines += [f"run {linker_name(seed)} {sizes}",
                  *(f"  {spell(binding, IN_LINKER, False)}" for binding in arguments.bindings),
                  f"  uchar[{ITEMS * LINK_SIZE}] uint:{first}"]
        extras.append(f"kept({len(IN_LINKER)})")
    lines += [f"run {kernel_name(seed)} {sizes} uint[{OUT_WORDS}]",
              f"  {data} uint[{POOL_WORDS}]:step({first},{step})",
              " ".join([f"  local:{GROUP_SIZE * POOL_SIZE} uint:{first} ulong:{wide}", *extras]),
              f"expect 0 {','.join(out.split())}"]
    return lines + [f"expect {index} hash {hash_words(buffer.split()[:words]):08x}"
                    for binding, index, buffer in zip(arguments.bindings, IN_KERNEL, buffers, strict=False)
                    if binding.owner == binding.name]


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
        words = [word for seed in kernels for word in host_words(seed, language.arguments(seed))]
        results = run(program, *words).splitlines()
        program.unlink()
        head = [f"options {language.options}"]
        each = 1 + len(BUFFERS)
        for seed, start in zip(kernels, range(0, len(results), each), strict=True):
            head += directives(seed, language.arguments(seed), *results[start:start + each])
        path.write_text("".join(f"{language.mark} {line}\n" for line in head) + source)
