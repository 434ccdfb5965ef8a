#!/usr/bin/env python3
"""Runs kernels whose control flow is a random graph of gotos, and checks them against an interpreter.

In every other kernel the work-items part ways between barriers, and jump back into the graph at different places.
"""

import random
import sys
from dataclasses import dataclass

from generated import run_seeds

ITEMS = 16
VARIABLES = 4
STEP_LIMIT = 60  # backward jumps are refused from then on
ROUNDS = 3
KERNELS_PER_FILE = 4
MASK = 0xffffffff
RETURN = -1


@dataclass
class Block:
    written: int | None  # None leaves the block empty
    read: int
    constant: int
    targets: list[int]  # the first is never backward


@dataclass
class Graph:
    """Block len(blocks) is the end, where a kernel with barriers meets. It starts each round at one of `restarts`, so
    the barriers are in no loop of which a work-item could skip them in some iterations."""

    blocks: list[Block]
    restarts: list[int]


def make_graph(rng: random.Random, with_barriers: bool) -> Graph:
    size = rng.choice([4, 8, 8, 16, 16, 30, 30, 120])
    reach, backward = rng.choice([2, 4, size]), rng.choice([0, 0.15, 0.4])

    def forward(at: int) -> int:
        return RETURN if not with_barriers and rng.random() < 0.04 else min(size, at + rng.randint(1, reach))

    def target(at: int) -> int:
        return max(0, at - rng.randint(0, reach)) if rng.random() < backward else forward(at)

    blocks = [Block(rng.choice([None, *range(VARIABLES)]), rng.randrange(VARIABLES), rng.getrandbits(32) | 1,
                    [forward(at), *(target(at) for _ in range(rng.choice([0, 1, 1, 1, 1, 3])))]) for at in range(size)]
    restarts = rng.sample(range(size), rng.randint(1, 3)) if with_barriers else []
    for at in restarts:
        blocks[at].written = 0
    return Graph(blocks, restarts)


def interpret(graph: Graph, item: int, values: list[int]) -> bool:
    """Returns whether the work-item came to the end, rather than to a return."""
    steps = 0
    at = graph.restarts[(values[1] >> 9) % len(graph.restarts)] if graph.restarts else 0
    while at not in (RETURN, len(graph.blocks)):
        block = graph.blocks[at]
        if block.written is not None:
            values[block.written] = (values[block.written] * block.constant + values[block.read] + item) & MASK
        choice = 0
        if any(target != RETURN and target <= at for target in block.targets):
            steps += 1
        if steps < STEP_LIMIT or all(target == RETURN or target > at for target in block.targets):
            choice = (values[block.read] >> 9) % len(block.targets)
        at = block.targets[choice]
    return at != RETURN


def expected_results(graph: Graph) -> list[int]:
    items = [[(item * 0x9e3779b9 + v * 0x85ebca6b) & MASK for v in range(VARIABLES)] for item in range(ITEMS)]
    ended = [interpret(graph, item, values) for item, values in enumerate(items)]
    for round_ in range(ROUNDS if graph.restarts else 0):
        shared = [values[0] for values in items]
        for item, values in enumerate(items):
            values[1] ^= shared[ITEMS - 1 - item]
            if round_ < ROUNDS - 1:
                interpret(graph, item, values)
    return [(sum(values) + came) & MASK for values, came in zip(items, ended)]


def write_jump(selector: str, targets: list[int]) -> str:
    total = " + ".join(f"v{v}" for v in range(VARIABLES))
    jumps = [f"{{ out[item] = {total}; return; }}" if target == RETURN else f"goto b{target};" for target in targets]
    if len(jumps) < 3:
        return jumps[0] if len(jumps) == 1 else f"if ({selector}) {jumps[1]} else {jumps[0]}"
    cases = " ".join(f"case {index}: {jump}" for index, jump in enumerate(jumps) if index)
    return f"switch ({selector}) {{ {cases} default: {jumps[0]} }}"


def write_kernel(name: str, graph: Graph) -> str:
    lines = [f"//! run {name} --global {ITEMS} --local {ITEMS} uint[{ITEMS}]",
             f"//! expect out {','.join(map(str, expected_results(graph)))}",
             f"kernel void {name}(global uint *out) {{",
             f"    local uint shared[{ITEMS}];",
             "    uint item = get_local_id(0), steps = 0, rounds = 0;",
             *(f"    uint v{v} = item * 0x9e3779b9u + {v * 0x85ebca6b & MASK}u;" for v in range(VARIABLES))]
    restart = write_jump(f"(v1 >> 9) % {len(graph.restarts)}", graph.restarts or [0])
    lines.append(f"    {restart}")
    for at, block in enumerate(graph.blocks):
        v = f"v{block.written}"
        work = "" if block.written is None else f"{v} = {v} * {block.constant}u + v{block.read} + item;"
        selector = f"(v{block.read} >> 9) % {len(block.targets)}"
        if any(target != RETURN and target <= at for target in block.targets):
            selector = f"{selector} * (++steps < {STEP_LIMIT})"
        lines.append(f"b{at}: {work} {write_jump(selector, block.targets)}")
    lines.append(f"b{len(graph.blocks)}:")
    if graph.restarts:
        lines += ["    shared[item] = v0; barrier(CLK_LOCAL_MEM_FENCE);",
                  f"    v1 ^= shared[{ITEMS - 1} - item]; barrier(CLK_LOCAL_MEM_FENCE); steps = 0;",
                  f"    if (++rounds < {ROUNDS}) {{ {restart} }}"]
    return "\n".join([*lines, f"    out[item] = {' + '.join(f'v{v}' for v in range(VARIABLES))} + 1;", "}", ""])


def write_file(seed: int) -> str:
    rng = random.Random(seed)
    kernels = (write_kernel(f"graph{index}", make_graph(rng, index % 2 == 1)) for index in range(KERNELS_PER_FILE))
    return "//! targets vulkan1.1 opencl\n//! modes default\n" + "\n".join(kernels)


if __name__ == "__main__":
    sys.exit(run_seeds(__doc__, "graphs", write_file, KERNELS_PER_FILE, 8))
