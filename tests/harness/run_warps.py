#!/usr/bin/env python3
"""Runs kernels that have warp functions in random branches and loops, and checks them against an interpreter.

Branches and loops part a block's warps, or a warp's lanes. Each kernel keeps the mask of the lanes that are together,
as a CUDA kernel must, so its results do not depend on when lanes meet again.
"""

import random
import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from generated import run_seeds

KERNELS_PER_FILE = 3
VARIABLES = 3
ARGUMENT = 2
MASK = 0xffffffff
PRELUDE = """
//! case emulated
//! targets vulkan1.1 opencl
//! case native
//! targets opencl3.0,warps=native
//! unfit pocl
uint __kiln_warp_shuffle(uint mask, uint value, uint source_lane);
uint __kiln_warp_ballot(uint mask, int predicate);
void __kiln_warp_sync(uint mask);
static uint some_lane(uint mask, uint bits) { return 31 - clz((mask & ~0u >> bits % 32) | (mask & -mask)); }
"""

Threads = set[int]
Expression = tuple[str, Callable[[int], int]]  # its text, and its value in a thread


@dataclass
class Loop:
    broken: Threads = field(default_factory=set)


@dataclass(frozen=True)
class Context:
    depth: int
    mask: str
    whole_block: bool = True
    whole_warps: bool = True
    loop: Loop | None = None  # if all the lanes of a turn are together


@dataclass
class Statement:
    text: str
    run: Callable[[Threads], Threads]  # returns the threads that go on to the next statement


def lanes_beside(thread: int, threads: Threads) -> int:
    return sum(1 << other % 32 for other in threads if other // 32 == thread // 32)


class Kernel:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.size = rng.choice([32, 40, 64, 96])
        self.values = [[(t * 0x9e3779b9 + v * 0x85ebca6b) & MASK for t in range(self.size)] for v in range(VARIABLES)]
        self.returned: Threads = set()
        self.wants_barriers = rng.random() < 0.5

    def number(self, scope: str, limit: int) -> Expression:
        """One below the limit, which is the same throughout the scope."""
        k, v = self.rng.randrange(12), self.rng.randrange(VARIABLES)
        if scope == "block":
            return self.rng.choice([(f"((n + {k}) % {limit})", lambda t: (ARGUMENT + k) % limit),
                                    (f"{k % limit}u", lambda t: k % limit)])
        if scope == "warp":
            return f"((t / 32 + {k}) % {limit})", lambda t: (t // 32 + k) % limit
        return f"((v{v} >> {k + 4}) % {limit})", lambda t: (self.values[v][t] >> k + 4) % limit

    def update(self, text: str, value: Callable[[int, Threads], int], before: str = "", after: str = "") -> Statement:
        v, factor = self.rng.randrange(VARIABLES), self.rng.getrandbits(32) | 1

        def run(threads: Threads) -> Threads:
            for t, added in [(t, value(t, threads)) for t in threads]:
                self.values[v][t] = (self.values[v][t] * factor + added) & MASK
            return threads

        return Statement(f"{before}v{v} = v{v} * {factor}u + {text};{after}", run)

    def exchange(self, context: Context) -> Statement:
        mask, v, w = context.mask, self.rng.randrange(VARIABLES), self.rng.randrange(VARIABLES)
        source = f"some_lane({mask}, v{w})"

        def shuffled(t: int, threads: Threads) -> int:
            lanes = lanes_beside(t, threads)
            lane = (lanes & MASK >> self.values[w][t] % 32 | lanes & -lanes).bit_length() - 1
            return self.values[v][t // 32 * 32 + lane]

        kind = self.rng.choice(["shuffle", "shuffle", "ballot", "sync", "barrier", "own"])
        if kind == "barrier" and context.whole_block and self.wants_barriers:
            wait = " barrier(CLK_LOCAL_MEM_FENCE); "
            return self.update(f"block[{self.size - 1} - t]", lambda t, _: self.values[v][self.size - 1 - t],
                               f"block[t] = v{v};{wait}", wait)
        if kind == "sync":
            wait = f" __kiln_warp_sync({mask}); "
            return self.update(f"warp[t / 32 * 32 + {source}]", shuffled, f"warp[t] = v{v};{wait}", wait)
        if kind == "ballot":
            text, value = self.number("lane", 2)
            return self.update(f"__kiln_warp_ballot({mask}, {text})",
                               lambda t, threads: lanes_beside(t, set(filter(value, threads))))
        if kind == "shuffle":
            return self.update(f"__kiln_warp_shuffle({mask}, v{v}, {source})", shuffled)
        return self.update(f"v{v}", lambda t, _: self.values[v][t])

    def narrow(self, context: Context, scope: str) -> Context:
        depth = context.depth + 1
        if scope == "lane":
            return Context(depth, f"m{depth}", False, False)
        return replace(context, depth=depth, whole_block=context.whole_block and scope == "block")

    def branch(self, context: Context, scope: str) -> Statement:
        text, value = self.number(scope, 2)
        inner = self.narrow(context, scope)
        then, otherwise = self.sequence(inner, 1), self.sequence(inner, 0)
        ballot = flip = ""
        if scope == "lane":
            ballot = f"uint {inner.mask} = __kiln_warp_ballot({context.mask}, {text}); "
            flip = f"{inner.mask} ^= {context.mask}; "

        def run(threads: Threads) -> Threads:
            taken = set(filter(value, threads))
            return then.run(taken) | otherwise.run(threads - taken)

        return Statement(f"{{ {ballot}if ({text}) {{\n{then.text}\n}} else {{ {flip}\n{otherwise.text}\n}} }}", run)

    def loop(self, context: Context, scope: str) -> Statement:
        text, value = self.number(scope, 4)
        loop = Loop()
        inner = replace(self.narrow(context, scope), loop=loop)
        body = self.sequence(inner, 1)
        turn, test = f"i{inner.depth}", f"i{inner.depth} < n{inner.depth}"
        start = f"{turn} = 0, n{inner.depth} = {text}"
        if scope == "lane":
            start += f", {inner.mask} = {context.mask}"
            test = f"{inner.mask} = __kiln_warp_ballot({inner.mask}, {test}), {test}"

        def run(threads: Threads) -> Threads:
            counts = {t: value(t) for t in threads}
            loop.broken = set()
            for done in range(3):
                body.run({t for t in threads - loop.broken - self.returned if done < counts[t]})
            return threads - self.returned

        return Statement(f"for (uint {start}; {test}; {turn}++) {{\n{body.text}\n}}", run)

    def jump(self, context: Context) -> Statement:
        """The lanes that are together all take it, or none does."""
        text, value = self.number("lane", 2)
        kinds = ["return"] * context.whole_warps + ["break", "continue"] * (context.loop is not None)
        if self.wants_barriers or not kinds:
            return self.exchange(context)
        kind = self.rng.choice(kinds)

        def run(threads: Threads) -> Threads:
            agreeing = set(filter(value, threads))
            taken = {t for t in threads if lanes_beside(t, agreeing).bit_count() % 3 == 0}
            if kind == "return":
                self.returned |= taken
            elif kind == "break" and context.loop:
                context.loop.broken |= taken
            return threads - taken

        action = "{ out[t] = v0 + v1 + v2; return; }" if kind == "return" else f"{kind};"
        return Statement(f"if (popcount(__kiln_warp_ballot({context.mask}, {text})) % 3 == 0) {action}", run)

    def private_loop(self) -> Statement:
        """A loop without warp functions, which lanes leave in different turns."""
        text, value = self.number("lane", 4)
        body = self.update("t", lambda t, _: t)

        def run(threads: Threads) -> Threads:
            counts = {t: value(t) for t in threads}
            for done in range(3):
                body.run({t for t in threads if done < counts[t]})
            return threads

        return Statement(f"for (uint k = {text}; k; k--) {body.text}", run)

    def statement(self, context: Context) -> Statement:
        scope = self.rng.choice(["block", "warp", "lane"])
        choices: list[Callable[[], Statement]] = [lambda: self.exchange(context)] * 4
        choices += [lambda: self.jump(context), self.private_loop]
        if context.depth < 3:
            choices += [lambda: self.branch(context, scope), lambda: self.loop(context, scope)] * (3 - context.depth)
        return self.rng.choice(choices)()

    def sequence(self, context: Context, least: int) -> Statement:
        statements = [self.statement(context) for _ in range(self.rng.randint(least, least + 1))]

        def run(threads: Threads) -> Threads:
            for statement in statements:
                threads = statement.run(threads)
            return threads

        return Statement("\n".join(statement.text for statement in statements), run)

    def write(self, name: str) -> tuple[str, str]:
        """Its launch, and its source."""
        body = self.sequence(Context(0, "m0"), 3)
        body.run(set(range(self.size)))
        results = ",".join(str(sum(values) & MASK) for values in zip(*self.values, strict=True))
        starts = ", ".join(f"v{v} = t * 0x9e3779b9u + {v * 0x85ebca6b & MASK}u" for v in range(VARIABLES))
        return (f"//! run {name} --global {self.size} --local {self.size} uint[{self.size}] {ARGUMENT}\n"
                f"//! expect out {results}",
                f"kernel void {name}(global uint *out, uint n) {{\nlocal uint block[{self.size}], warp[{self.size}];\n"
                f"uint t = get_local_id(0), m0 = ~0u >> (32 - min(32u, {self.size} - t / 32 * 32)), {starts};\n"
                f"{body.text}\nout[t] = v0 + v1 + v2;\n}}\n")


def write_file(seed: int) -> str:
    rng = random.Random(seed)
    launches, sources = zip(*(Kernel(rng).write(f"warps{index}") for index in range(KERNELS_PER_FILE)), strict=True)
    return "//! modes default\n" + "\n".join(launches) + PRELUDE + "\n".join(sources)


if __name__ == "__main__":
    sys.exit(run_seeds(__doc__, "warps", write_file, KERNELS_PER_FILE, 4))
