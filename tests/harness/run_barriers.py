#!/usr/bin/env python3
"""Runs kernels of random branches and loops around barriers, and checks them against an interpreter.

A uniform condition, which an argument decides, may skip a barrier. Work-items diverge between barriers and after them.
"""

import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from generated import run_seeds

ITEMS = 8
KERNELS_PER_FILE = 8
LAUNCHES = 4
DEEPEST = 4
MOST_STATEMENTS = 16
MASK = 0xffffffff
JUMPS = ["", "break", "continue", "return"]


@dataclass
class Statement:
    kind: str  # "mix", "set", "store", "exchange", "if", "for", "break", "continue" or "return"
    variable: str = "a"  # what it writes or tests. Only n is uniform.
    number: int = 0
    body: list["Statement"] = field(default_factory=list)
    otherwise: list["Statement"] = field(default_factory=list)


@dataclass(frozen=True)
class Place:
    """What a statement there may do."""

    depth: int = 0
    has_barriers: bool = True
    is_uniform: bool = True
    jumps: tuple[str, ...] = ("return",)
    divergent_jumps: tuple[str, ...] = ("return",)


def has_barrier(statements: list[Statement]) -> bool:
    return any(s.kind == "exchange" or has_barrier(s.body + s.otherwise) for s in statements)


def make_nested(rng: random.Random, kind: str, place: Place) -> Statement:
    variable = "n" if rng.random() < (0.7 if place.has_barriers else 0.2) else rng.choice("ab")
    inner = replace(place, depth=place.depth + 1)
    if variable != "n":
        inner = replace(inner, has_barriers=False, is_uniform=False, jumps=place.divergent_jumps)
    if kind == "for" and inner.has_barriers and rng.random() < 0.7:
        inner = replace(inner, jumps=("return", "break", "continue"), divergent_jumps=())
    elif kind == "for":
        jumps = (*(jump for jump in inner.divergent_jumps if jump == "return"), "break", "continue")
        inner = replace(inner, has_barriers=False, jumps=jumps, divergent_jumps=jumps)
    statement = Statement(kind, variable, rng.randrange(4), make_block(rng, inner))
    if kind == "if" and inner.jumps and rng.random() < 0.3:
        statement.body = [*([] if rng.random() < 0.5 else statement.body), Statement(rng.choice(inner.jumps))]
    elif kind == "if" and rng.random() < 0.3:
        statement.otherwise = make_block(rng, inner)
    return statement


def make_block(rng: random.Random, place: Place) -> list[Statement]:
    """From the last statement to the first, since no work-item may leave on its own before a barrier."""
    statements: list[Statement] = []
    for _ in range(rng.randint(1, 3) + (not place.depth)):
        nested = ["if", "if", "if", "for"] * (place.depth < DEEPEST and rng.random() < 1 - place.depth / 6)
        kind = rng.choice(["mix", "set", "store", "store", *["exchange"] * 3 * place.has_barriers, *nested * 2])
        statements.insert(0, make_nested(rng, kind, place) if kind in ("if", "for")
                          else Statement(kind, rng.choice("ab"), rng.getrandbits(32) | 1))
        if has_barrier(statements):
            place = replace(place, divergent_jumps=())
    return statements


def interpret(statements: list[Statement], item: int, values: dict[str, int], shared: list[int]) -> Iterator[None]:
    """Yields at each barrier. Leaves the jump that is under way in values["jump"]."""
    for s in statements:
        bits = values[s.variable] >> (2 * s.number if s.kind in ("if", "for") else 0)
        if s.kind in ("mix", "set"):
            values[s.variable] = (((values["a"] ^ values["b"] >> 7) if s.kind == "mix" else 1) * s.number) & MASK
        elif s.kind == "store":
            values["out"] = (values["out"] * s.number + bits) & MASK
        elif s.kind == "exchange":
            shared[item] = values["a"] + values["b"] + item
            yield
            values[s.variable] = shared[ITEMS - 1 - item] & MASK
            yield
        elif s.kind == "if":
            yield from interpret(s.body if bits & 1 else s.otherwise, item, values, shared)
        elif s.kind == "for":
            for _ in range(bits & 3):
                yield from interpret(s.body, item, values, shared)
                jump = JUMPS[values["jump"]]
                values["jump"] *= jump == "return"
                if jump in ("break", "return"):
                    break
        else:
            values["jump"] = JUMPS.index(s.kind)
        if values["jump"]:
            return


def expected_results(statements: list[Statement], n: int) -> list[int]:
    items = [{"a": item * 0x9e3779b9 + n & MASK, "b": item * 0x85ebca6b & MASK, "n": n, "out": 0, "jump": 0}
             for item in range(ITEMS)]
    shared = [0] * ITEMS
    runs = [interpret(statements, item, values, shared) for item, values in enumerate(items)]
    while runs:
        runs = [run for run in runs if next(run, "ended") is None]
    return [values["out"] for values in items]


def write_block(statements: list[Statement], depth: int) -> Iterator[str]:
    indent = "    " * depth
    for s in statements:
        bits = f"{s.variable} >> {2 * s.number}"
        yield indent + {
            "mix": f"{s.variable} = (a ^ b >> 7) * {s.number}u;",
            "set": f"{s.variable} = {s.number}u;",
            "store": f"out[item] = out[item] * {s.number}u + {s.variable};",
            "exchange": f"shared[item] = a + b + item; barrier(CLK_LOCAL_MEM_FENCE); "
                        f"{s.variable} = shared[{ITEMS - 1} - item]; barrier(CLK_LOCAL_MEM_FENCE);",
            "if": f"if ({bits} & 1) {{",
            "for": f"for (uint i = 0, count = {bits} & 3; i < count; i++) {{",
        }.get(s.kind, f"{s.kind};")
        yield from write_block(s.body, depth + 1)
        if s.otherwise:
            yield indent + "} else {"
            yield from write_block(s.otherwise, depth + 1)
        if s.kind in ("if", "for"):
            yield indent + "}"


def count_statements(statements: list[Statement]) -> int:
    return sum(1 + count_statements(s.body + s.otherwise) for s in statements)


def make_body(rng: random.Random) -> list[Statement]:
    """Short, since a wrong path hides among many, and with a barrier that some branch or loop may skip."""
    while True:
        statements = make_block(rng, Place())
        if count_statements(statements) <= MOST_STATEMENTS and any(has_barrier(s.body) for s in statements):
            return statements


def write_kernel(name: str, rng: random.Random) -> str:
    statements = make_body(rng)
    lines = [f"//! case {name}"]
    for n in [0xff, *(rng.getrandbits(8) for _ in range(LAUNCHES - 1))]:
        lines += [f"//! run {name} --global {ITEMS} --local {ITEMS} uint[{ITEMS}] {n}",
                  f"//! expect out {','.join(map(str, expected_results(statements, n)))}"]
    return "\n".join([*lines, f"kernel void {name}(global uint *out, uint n) {{", f"    local uint shared[{ITEMS}];",
                      "    uint item = get_local_id(0), a = item * 0x9e3779b9u + n, b = item * 0x85ebca6bu;",
                      *write_block(statements, 1), "}", ""])


def write_file(seed: int) -> str:
    rng = random.Random(seed)
    kernels = (write_kernel(f"shape{index}", rng) for index in range(KERNELS_PER_FILE))
    return "//! targets vulkan1.1 opencl\n//! modes default\n" + "\n".join(kernels)


if __name__ == "__main__":
    sys.exit(run_seeds(__doc__, "barriers", write_file, KERNELS_PER_FILE, 4))
