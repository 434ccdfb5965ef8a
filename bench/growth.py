"""How kiln's own time and memory grow when an input of each shape becomes ten times as large."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from measure import Command, Goal, print_table, run_once

FACTOR = 10
MOST_GROWTH = 15
TARGETS = ["opencl3.0+all", "vulkan1.3+all"]
SWITCH_CASE = "case @: { uint y; if (p[@]) y = p[x]; else y = p[1]; x += y; } break;"


def kernel(body: str, name: str = "k") -> str:
    return f"kernel void {name}(global uint *p) {{\nuint x = p[get_global_id(0)];\n{body}\ndone: p[0] = x; }}\n"


def repeat(count: int, text: str) -> str:
    return "\n".join(text.replace("@", str(index)) for index in range(count))


def call_chain(count: int) -> str:
    steps = (f"static uint f{i + 1}(global uint *p, uint x) {{ return x & 1 ? p[x] : f{i}(p, x * {i}u + p[1]); }}\n"
             for i in range(count))
    return "static uint f0(global uint *p, uint x) { return p[x]; }\n" + "".join(steps) + kernel(f"x = f{count}(p, x);")


def state_machine(count: int) -> str:
    return kernel("\n".join(f"s{i}: x += p[{i}]; if (x & 4) goto s{(7 * i + 3) % count};" for i in range(count)))


@dataclass
class Shape:
    size: int  # the smaller one
    write: Callable[[int], str]
    has_variants: bool = False  # as many as its size


SHAPES = {
    "kernels": Shape(100, lambda n: repeat(n, kernel("for (uint i = 0; i < x; i++) x += p[i] * @;", "k@"))),
    "blocks": Shape(200, lambda n: kernel(repeat(n, "uint v@ = x * @; if (x & @) x += p[v@]; else p[@] = v@;"))),
    "loops": Shape(100, lambda n: kernel(repeat(n, "for (uint i = 0; i < x; i++) { if (p[i] == @) break; x--; }"))),
    "exits": Shape(150, lambda n: kernel(repeat(n, "if (x == @) goto done; x += p[@];"))),
    "gotos": Shape(80, state_machine),
    "nesting": Shape(24, lambda n: kernel(repeat(n, "if (x > @) { uint y = p[x]; x += y;") + "p[y] = x; }" * n)),
    "loop-nesting": Shape(12, lambda n: kernel(repeat(n, "for (uint i = 0; i < x; i++) { x += p[i];") + "}" * n)),
    "expression": Shape(300, lambda n: kernel("x = x" + repeat(n, " + p[@] * x") + ";")),
    "calls": Shape(100, call_chain),
    "table": Shape(5000, lambda n: f"constant uint t[] = {{ {repeat(n, '@ * 7919,')} }};" + kernel("x = t[x];")),
    "switch": Shape(300, lambda n: kernel(f"switch (x) {{ {repeat(n, SWITCH_CASE)} }}")),
    "variants": Shape(4, lambda _: kernel(repeat(100, "if (x & @) x += p[x] * VARIANT;")), has_variants=True),
}


@dataclass
class Shares:
    """Seconds of CPU, and the bytes that kiln's process holds with the validator in it."""

    own: float
    clang: float
    validator: float
    memory: float


def measure(kiln: Path, shape: Shape, size: int, target: str, scratch: Path) -> Shares:
    source, log = scratch / "growth.cl", scratch / "log"
    source.write_text(shape.write(size))
    targets = [f"{target},define=VARIANT={i + 2}" for i in range(size)] if shape.has_variants else [target]
    # A process starts with its parent's peak of memory, so timeout also keeps Python's out of the figure.
    command: Command = ["timeout", "600", kiln, "compile", "-w", "-j1", "--time-passes",
                        *(f"--target={t}" for t in targets), source, "-o", scratch / "growth.kfb"]
    if not run_once([command], log):
        raise RuntimeError(f"kiln failed:\n{log.read_text()}")
    report = log.read_text()

    def total(name: str, unit: str) -> float:
        return sum(map(float, re.findall(rf"^\s*([\d.]+) {unit}\s+{name}$", report, re.M)))

    clang, validator = total("clang", "ms") / 1e3, total("validate", "ms") / 1e3
    return Shares(total("all-but-clang", "ms") / 1e3 - validator, clang, validator, total("memory", "kB") * 1024)


def least(runs: list[Shares]) -> Shares:
    return Shares(min(r.own for r in runs), min(r.clang for r in runs), min(r.validator for r in runs),
                  min(r.memory for r in runs))


def run(build: Path, scratch: Path, shapes: list[str], scale: int, repeats: int) -> list[Goal]:
    rows = [["Shape", "Target", "Sizes", "kiln, ms", "Growth", "Memory, MB", "Growth", "clang, ms", "Validator, ms"]]
    times, memories = [], []
    for name in shapes:
        shape = SHAPES[name]
        sizes = shape.size * scale, shape.size * scale * FACTOR
        for target in TARGETS:
            small, large = (least([measure(build / "kiln", shape, size, target, scratch) for _ in range(repeats)])
                            for size in sizes)
            times.append(large.own / small.own)
            memories.append(large.memory / small.memory)
            rows.append([name, target, f"{sizes[0]}, {sizes[1]}",
                         f"{small.own * 1e3:.1f}, {large.own * 1e3:.1f}", f"{times[-1]:.1f}",
                         f"{small.memory / 1e6:.1f}, {large.memory / 1e6:.1f}", f"{memories[-1]:.1f}",
                         f"{small.clang * 1e3:.0f}, {large.clang * 1e3:.0f}",
                         f"{small.validator * 1e3:.0f}, {large.validator * 1e3:.0f}"])
    print_table(f"Growth on inputs {FACTOR} times as large", rows)
    return [Goal("growth of kiln's own time, at worst", max(times), MOST_GROWTH),
            Goal("growth of kiln's memory, at worst", max(memories), MOST_GROWTH)]
