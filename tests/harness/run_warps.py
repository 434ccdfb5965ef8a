#!/usr/bin/env python3
"""Runs kernels that have warp functions in random branches and loops, and checks them against an interpreter.

Branches and loops part a block's warps, or a warp's lanes. Each kernel keeps the mask of the lanes that are together,
as a CUDA kernel must, so its results do not depend on when lanes meet again. In some parts, the threads make the same
series of calls, but each at calls of its own: in other arms, loops and turns. There the interpreter runs each thread
alone until it must wait, by CUDA's rule.
"""

import math
import random
import sys
from collections.abc import Callable, Generator
from dataclasses import dataclass, field, replace

from generated import run_seeds

KERNELS_PER_FILE = 6
VARIABLES = 3
ARGUMENT = 2
MASK = 0xffffffff
CASES = """
//! case emulated
//! targets vulkan1.1 opencl
//! case native
//! targets opencl3.0+all,warps=native
//! unfit pocl
"""
PRELUDE = """
typedef unsigned uint;
__device__ uint some_lane(uint mask, uint bits) { return 31 - __clz((mask & ~0u >> bits % 32) | (mask & -mask)); }
__device__ __noinline__ uint called_shuffle(uint mask, uint value, uint lane) { return __shfl_sync(mask, value, lane); }
"""
LINEAR_ID = "threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)"
SHAPES = [(32, 1, 1), (40, 1, 1), (64, 1, 1), (96, 1, 1), (32, 2, 1), (16, 3, 1), (6, 4, 3)]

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


@dataclass(frozen=True)
class Step:
    """One of a series of calls."""
    kind: str
    lanes: int = MASK  # those that make it


# A thread yields the call that it waits at and its value. It gets the values of those that it met there.
Run = Generator[tuple[Step, int], dict[int, int], None]


@dataclass
class Path:
    text: str
    run: Callable[[int], Run]


class Returned(Exception):
    pass


def lanes_beside(thread: int, threads: Threads) -> int:
    return sum(1 << other % 32 for other in threads if other // 32 == thread // 32)


def some_lane(lanes: int, bits: int) -> int:
    return (lanes & MASK >> bits % 32 | lanes & -lanes).bit_length() - 1


def run_apart(path: Path, threads: Threads) -> Threads:
    """Returns the threads that have not returned."""
    runs = {t: path.run(t) for t in threads}
    waiting: dict[int, tuple[Step, int]] = {}
    finished = set()

    def resume(t: int, met: dict[int, int] | None) -> None:
        waiting.pop(t, None)
        try:
            waiting[t] = next(runs[t]) if met is None else runs[t].send(met)
        except StopIteration:
            finished.add(t)
        except Returned:
            pass

    def partners(t: int, step: Step) -> list[int]:
        return [u for u in waiting if step.kind == "barrier" or (u // 32 == t // 32 and step.lanes >> u % 32 & 1)]

    for t in threads:
        resume(t, None)
    while waiting:
        meetings = (partners(t, step) for t, (step, _) in waiting.items())
        group = next(group for group in meetings if len({waiting[u][0] for u in group}) == 1)
        met = {u: waiting[u][1] for u in group}
        for u in group:
            resume(u, met)
    return finished


def in_order(*paths: Path) -> Path:
    def run(t: int) -> Run:
        for path in paths:
            yield from path.run(t)

    return Path("\n".join(path.text for path in paths), run)


class Kernel:
    def __init__(self, rng: random.Random, shape: tuple[int, int, int], size: int | None = None) -> None:
        self.rng, self.shape = rng, shape
        self.block = math.prod(shape)
        self.size = size or self.block  # the threads that run
        self.values = [[(t * 0x9e3779b9 + v * 0x85ebca6b) & MASK for t in range(self.size)] for v in range(VARIABLES)]
        self.returned: Threads = set()
        self.wants_barriers = rng.random() < 0.5
        self.wants_apart = rng.random() < 0.5
        self.shared: dict[int, int] = {}

    def number(self, scope: str, limit: int) -> Expression:
        """One below the limit, which is the same throughout the scope."""
        k, v = self.rng.randrange(12), self.rng.randrange(VARIABLES)
        if scope == "block":
            return self.rng.choice([(f"((n + {k}) % {limit})", lambda t: (ARGUMENT + k) % limit),
                                    (f"{k % limit}u", lambda t: k % limit)])
        if scope == "warp":
            return f"((t / 32 + {k}) % {limit})", lambda t: (t // 32 + k) % limit
        if scope == "row":
            width, height, _ = self.shape
            return self.rng.choice([(f"((threadIdx.y + {k}) % {limit})", lambda t: (t // width % height + k) % limit),
                                    (f"(threadIdx.x / 32 % {limit})", lambda t: t % width // 32 % limit)])
        if scope == "some warps":
            text, value = self.number("lane", limit)
            return (f"(t / 32 == {k % 2} ? {k % limit} : {text})",
                    lambda t: k % limit if t // 32 == k % 2 else value(t))
        if scope == "index":
            bound, run = self.rng.choice([8, 16, 31, 32, 33, 64]), self.rng.choice([1, 4, 16, 48])
            return self.rng.choice([(f"uint(t < {bound})", lambda t: int(t < bound)),
                                    (f"uint(t > {bound})", lambda t: int(t > bound)),
                                    (f"((t + {k}) / 32 % {limit})", lambda t: (t + k) // 32 % limit),
                                    (f"(t / {run} % {limit})", lambda t: t // run % limit)])
        return f"((v{v} >> {k + 4}) % {limit})", lambda t: (self.values[v][t] >> k + 4) % limit

    def update(self, text: str, value: Callable[[int, Threads], int], before: str = "", after: str = "") -> Statement:
        v, factor = self.rng.randrange(VARIABLES), self.rng.getrandbits(32) | 1

        def run(threads: Threads) -> Threads:
            for t, added in [(t, value(t, threads)) for t in threads]:
                self.values[v][t] = (self.values[v][t] * factor + added) & MASK
            return threads

        return Statement(f"{before}v{v} = v{v} * {factor}u + {text};{after}", run)

    def exchange(self, context: Context, kind: str = "") -> Statement:
        mask, v, w = context.mask, self.rng.randrange(VARIABLES), self.rng.randrange(VARIABLES)
        source = f"some_lane({mask}, v{w})"

        def shuffled(t: int, threads: Threads) -> int:
            return self.values[v][t // 32 * 32 + some_lane(lanes_beside(t, threads), self.values[w][t])]

        kind = kind or self.rng.choice(["shuffle", "shuffle", "ballot", "sync", "barrier", "own"])
        if kind == "barrier" and context.whole_block and self.wants_barriers:
            wait = " __syncthreads(); "
            return self.update(f"block[{self.size - 1} - t]", lambda t, _: self.values[v][self.size - 1 - t],
                               f"block[t] = v{v};{wait}", wait)
        if kind == "sync":
            wait = f" __syncwarp({mask}); "
            return self.update(f"warp[t / 32 * 32 + {source}]", shuffled, f"warp[t] = v{v};{wait}", wait)
        if kind == "ballot":
            text, value = self.number("lane", 2)
            return self.update(f"__ballot_sync({mask}, {text})",
                               lambda t, threads: lanes_beside(t, set(filter(value, threads))))
        if kind == "shuffle":
            return self.update(f"__shfl_sync({mask}, v{v}, {source})", shuffled)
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
            ballot = f"uint {inner.mask} = __ballot_sync({context.mask}, {text}); "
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
            test = f"{inner.mask} = __ballot_sync({inner.mask}, {test}), {test}"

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
        return Statement(f"if (__popc(__ballot_sync({context.mask}, {text})) % 3 == 0) {action}", run)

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

    def call(self, step: Step, mask: str) -> Path:
        v, w, factor = self.rng.randrange(VARIABLES), self.rng.randrange(VARIABLES), self.rng.getrandbits(32) | 1
        mask = mask if step.lanes == MASK else f"({mask} & {step.lanes:#x}u)"
        source = f"some_lane({mask}, v{w})"
        wait = "__syncthreads();" if step.kind == "barrier" else f"__syncwarp({mask});"
        update = f"v{v} = v{v} * {factor}u +"
        shuffle = self.rng.choice(["__shfl_sync", "called_shuffle"])
        text = {"shuffle": f"{update} {shuffle}({mask}, v{w}, {source});",
                "ballot": f"{update} __ballot_sync({mask}, v{w} & 256);",
                "sync": f"warp[t] = v{w}; {wait} {update} warp[t / 32 * 32 + {source}]; {wait}",
                "barrier": f"block[t] = v{w}; {wait} {update} block[{self.size - 1} - t]; {wait}"}[step.kind]

        def run(t: int) -> Run:
            if not step.lanes >> t % 32 & 1:
                return
            own = self.values[w][t]
            met = yield step, own
            if step.kind == "barrier":
                self.shared |= met
                added = self.shared[self.size - 1 - t]
            elif step.kind == "ballot":
                added = lanes_beside(t, {u for u in met if met[u] & 256})
            else:
                added = met[t // 32 * 32 + some_lane(lanes_beside(t, set(met)), own)]
            self.values[v][t] = (self.values[v][t] * factor + added) & MASK

        return Path(text if step.lanes == MASK else f"if ({step.lanes:#x}u >> t % 32 & 1) {{ {text} }}", run)

    def path(self, steps: list[Step], mask: str, depth: int, may_return: bool) -> Path:
        """Code in which each thread makes those calls, by a way that depends on the thread."""
        def part(some: list[Step]) -> Path:
            return self.path(some, mask, depth + 1, may_return)

        if depth >= self.rng.randint(1, 3):
            return in_order(*(self.call(step, mask) for step in steps))
        count, name = len(steps), f"c{depth}"
        forms = ["arms", "in turn", "split", "switch", "either"] + ["return"] * may_return
        forms += ["loops", "loops", "turns"] * (len(set(steps)) == 1)
        form = self.rng.choice(forms)
        if form == "split":
            at = self.rng.randint(0, count)
            return in_order(part(steps[:at]), part(steps[at:]))
        text, value = self.number(self.rng.choice(["block", "warp", "index", "row", "some warps", "lane"]), 3)
        first, second = (part(steps[:1] if form in ("loops", "turns") else steps) for _ in range(2))

        def run(t: int) -> Run:
            choice = value(t)
            if form == "return" and choice == 1:
                raise Returned
            if form in ("loops", "turns"):
                for done in range(count):
                    yield from (first if form == "turns" or done < choice else second).run(t)
            else:
                yield from (first if choice or form == "return" else second).run(t)

        limit = f"n + {count - ARGUMENT}"
        body = {"arms": f"if ({name}) {{\n{first.text}\n}} else {{\n{second.text}\n}}",
                "switch": f"switch ({name}) {{ case 0: {{\n{second.text}\n}} break; case 1: out[t] = v1;\n"
                          f"default: {{\n{first.text}\n}} }}",
                "either": f"if ({name} == 1 || (out[t] = v2, {name} == 2)) {{\n{first.text}\n}}\n"
                          f"else {{\n{second.text}\n}}",
                "in turn": f"if ({name}) {{\n{first.text}\n}} out[t] = v0; if (!{name}) {{\n{second.text}\n}}",
                "loops": f"uint i = 0; for (; i < min({name}, {limit}); i++) {{\n{first.text}\n}}\n"
                         f"for (; i < {limit}; i++) {{\n{second.text}\n}}",
                "turns": f"for (uint i = 0; i < 3 * ({limit}); i++) if (i % 3 == {name}) {{\n{first.text}\n}}",
                "return": f"if ({name} == 1) {{ out[t] = v0 + v1 + v2; return; }}\n{first.text}"}[form]
        return Path(f"{{ uint {name} = {text}; {body} }}", run)

    def apart(self, context: Context, may_return: bool = False) -> Statement:
        """Threads that have returned have nothing to shuffle, so with returns there are only ballots and barriers."""
        choices = [Step("ballot"), Step("ballot", 0x0ff0f00f)]
        if not may_return:
            choices += [Step("shuffle"), Step("shuffle"), Step("shuffle", 0xaaaaaaaa), Step("sync")]
        if context.whole_block and self.wants_barriers:
            choices += [Step("barrier")] * 3
        few = self.rng.sample(choices, self.rng.randint(1, 2))
        path = self.path(self.rng.choices(few, k=self.rng.randint(1, 3)), context.mask, 0, may_return)
        clear = "block[t] = 0; __syncthreads();\n" if may_return and self.wants_barriers else ""

        def run(threads: Threads) -> Threads:
            self.shared = dict.fromkeys(threads, 0)
            return run_apart(path, threads)

        return Statement(clear + path.text, run)

    def statement(self, context: Context) -> Statement:
        scope = self.rng.choice(["block", "warp", "lane"])
        choices: list[Callable[[], Statement]] = [lambda: self.exchange(context)] * 4
        choices += [lambda: self.jump(context), self.private_loop]
        choices += [lambda: self.apart(context)] * self.wants_apart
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

    def write(self, name: str, is_short: bool) -> tuple[str, str]:
        """Its launch, and its source. In a long kernel, an early change to the general form may hide a later fault."""
        context = Context(0, "~0u" if self.size % 32 == 0 and self.rng.random() < 0.7 else "m0")
        if not is_short:
            body = [self.sequence(context, 3)]
        elif self.rng.random() < 0.3:
            body = [self.apart(context, may_return=True)]
        else:
            body = [self.apart(context), self.exchange(context, "barrier")]
        for statement in body:
            statement.run(set(range(self.size)))
        text, shape = "\n".join(statement.text for statement in body), ",".join(map(str, self.shape))
        results = ",".join(str(sum(values) & MASK) for values in zip(*self.values, strict=True))
        starts = ", ".join(f"v{v} = t * 0x9e3779b9u + {v * 0x85ebca6b & MASK}u" for v in range(VARIABLES))
        first = "__syncwarp(m0);\n" * (self.block != self.size)  # without a warp function there is no native form
        return (f"//! run {name} --global {shape} --local {shape} uint[{self.block}] {ARGUMENT}\n"
                f"//! expect out {results}{',0' * (self.block - self.size)}",
                f"__global__ void {name}(uint *out, uint n) {{\n"
                f"__shared__ uint block[{self.size}], warp[{self.size}];\n"
                f"uint t = {'threadIdx.x' if self.shape[0] == self.block else LINEAR_ID};\n"
                f"uint m0 = ~0u >> (32 - min(32u, {self.size} - t / 32 * 32)), {starts};\n"
                f"{first}{text}\nout[t] = v0 + v1 + v2;\n}}\n")


def write_kernels(kernels: list[Kernel], cases: str) -> str:
    written = [kernel.write(f"warps{index}", index >= 2) for index, kernel in enumerate(kernels)]
    launches, sources = zip(*written, strict=True)
    return "//! modes default\n" + "\n".join(launches) + cases + PRELUDE + "\n".join(sources)


def write_file(seed: int) -> str:
    rng = random.Random(seed)
    return write_kernels([Kernel(rng, shape) for shape in rng.choices(SHAPES, k=KERNELS_PER_FILE)], CASES)


if __name__ == "__main__":
    sys.exit(run_seeds(__doc__, "warps", write_file, KERNELS_PER_FILE, 2, "cu"))
