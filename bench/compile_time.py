"""What it costs to compile real kernels with kiln and with its peers. Every side but the front end validates."""

import dataclasses
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from measure import Command, Cost, Goal, Recipe, find_tool, mean, print_table, run_in_turn
from packages import Source, darktable, hashcat, unpacked

BUNDLE_TARGETS = ["opencl3.0+all", "opencl3.0+all-cl_khr_fp64", "vulkan1.3+all", "vulkan1.1+all-cl_khr_fp64"]
CLANG: Command = ["clang-22", "--target=spirv64", "-w", "-c"]
PIGLIT_SAMPLE = 30


def piglit(build: Path) -> list[Source]:
    files = sorted(unpacked("piglit", build).glob("usr/lib/*/piglit/tests/cl/program/execute/*.cl"))
    return [Source(path, [f"-I{path.parent}"]) for path in files[::max(1, len(files) // PIGLIT_SAMPLE)]]


def silx(build: Path) -> list[Source]:
    """Compile time is not tuned on these. Those that need definitions from their host drop out at the front end."""
    files = sorted(unpacked("python3-silx", build).glob("usr/lib/python3/*/silx/resources/opencl/**/*.cl"))
    return [Source(path, []) for path in files if b"kernel void" in path.read_bytes()]


def one_line(_: Path) -> list[Source]:
    return [Source(Path(__file__).with_name("one-line.cl"), [])]


SUITES: dict[str, Callable[[Path], list[Source]]] = {
    "one-line": one_line, "darktable": darktable, "hashcat": hashcat, "piglit": piglit, "silx": silx,
}


@dataclass
class Result:
    cost: Cost
    size: int


Results = dict[str, Result]  # of one file, by side


@dataclass
class Comparison:
    ours: str
    peers: tuple[str, ...]  # of which the fastest on each file counts
    peer_runs: int = 1

    def __str__(self) -> str:
        peers = " or ".join(self.peers)
        return f"{self.ours} / {peers}" if self.peer_runs == 1 else f"{self.ours} / {self.peer_runs} x ({peers})"

    def pairs(self, files: list[Results]) -> list[tuple[Result, Result]]:
        found = [(file.get(self.ours), [file[peer] for peer in self.peers if peer in file]) for file in files]
        return [(ours, min(peers, key=lambda peer: peer.cost.cpu)) for ours, peers in found if ours and peers]

    def ratio(self, files: list[Results], field: str) -> float:
        """The peer's figure over kiln's."""
        def read(result: Result) -> float:
            return float(result.size if field == "size" else dataclasses.asdict(result.cost)[field])

        runs = 1 if field == "memory" else self.peer_runs
        return mean(runs * read(peer) / read(ours) for ours, peer in self.pairs(files))


BUNDLE = Comparison("bundle", ("llvm", "translator"), len(BUNDLE_TARGETS))
FLOOR = Comparison("opencl", ("front-end",))
LLVM = Comparison("opencl", ("llvm",))
FASTEST = Comparison("opencl", ("llvm", "translator"))
BITCODE = Comparison("bitcode", ("llc", "llvm-spirv"))
VULKAN = Comparison("vulkan", ("opencl",))
COMPARISONS = [BUNDLE, FLOOR, LLVM, Comparison("opencl", ("translator",)), Comparison("opencl", ("llvm-O0",)),
               Comparison("opencl", ("translator-O0",)), BITCODE, VULKAN]
SIDES = list(dict.fromkeys(side for c in COMPARISONS for side in (c.ours, *c.peers)))
# A peer's optimiser takes minutes on hashcat, so there only one is run unless more are asked for.
HASHCAT_SIDES = ["bundle", "opencl", "vulkan", "front-end", "llvm", "llvm-O0", "translator-O0"]


def make_recipes(kiln: Path, source: Source, scratch: Path, sides: list[str]) -> dict[str, Recipe]:
    """Each side writes scratch/SIDE. The sides that start from optimised bitcode get theirs here."""
    validator, translator, old_clang = find_tool("spirv-val"), find_tool("llvm-spirv-19"), find_tool("clang-19")
    inputs: Command = [*source.options, source.path]

    def ours(side: str, *words: str | Path) -> Recipe:
        return [[kiln, "compile", "-w", *words, "-o", scratch / side]]

    def theirs(side: str, *words: str | Path) -> Recipe:
        return [[*words, "-o", scratch / side], [validator or "spirv-val", scratch / side]]

    def prepare(front_end: Command, *users: str) -> Path:
        bitcode = scratch / f"{users[0]}-input.bc"
        bitcode.unlink(missing_ok=True)
        if set(users) & set(sides):
            subprocess.run([*front_end, "-O2", "-emit-llvm", *inputs, "-o", bitcode], stderr=subprocess.DEVNULL)
        return bitcode

    optimised = prepare(CLANG, "bitcode", "llc")
    recipes = {
        "front-end": [[*CLANG, "-O2", "-emit-llvm", "-Xclang", "-disable-llvm-passes", *inputs, "-o",
                       scratch / "front-end"]],
        "bundle": ours("bundle", *(f"--target={target}" for target in BUNDLE_TARGETS), *inputs),
        "opencl": ours("opencl", "--target=opencl3.0+all", "--emit=spirv", *inputs),
        "vulkan": ours("vulkan", "--target=vulkan1.3+all", "--emit=spirv", *inputs),
        "bitcode": ours("bitcode", "--target=opencl3.0+all", "--emit=spirv", optimised),
        "llvm": theirs("llvm", *CLANG, "-O2", *inputs),
        "llvm-O0": theirs("llvm-O0", *CLANG, "-O0", *inputs),
        "llc": theirs("llc", "llc-22", "-filetype=obj", optimised),
    }
    if translator and old_clang:
        front_end: Command = [old_clang, "--target=spir64", "-w", "-c"]
        translate: Command = [translator, "--spirv-max-version=1.4"]
        for side, level in (("translator", "-O2"), ("translator-O0", "-O0")):
            recipes[side] = [[*front_end, level, "-emit-llvm", *inputs, "-o", scratch / "step.bc"],
                             *theirs(side, *translate, scratch / "step.bc")]
        recipes["llvm-spirv"] = theirs("llvm-spirv", *translate, prepare(front_end, "llvm-spirv"))
    return {side: recipe for side, recipe in recipes.items() if side in sides or side == "front-end"}


def measure_suite(kiln: Path, sources: list[Source], scratch: Path, sides: list[str], repeats: int) -> list[Results]:
    """Leaves out the files that are not valid by themselves."""
    files = []
    for source in sources:
        costs = run_in_turn(make_recipes(kiln, source, scratch, sides), repeats)
        if "front-end" in costs:
            files.append({side: Result(cost, (scratch / side).stat().st_size) for side, cost in costs.items()})
    return files


def print_suite(name: str, files: list[Results], sides: list[str]) -> None:
    rows = [["Side", "Files accepted", "CPU in all, s", "CPU per file, ms", "Memory per file, MB"]]
    for side in sides:
        costs = [file[side].cost for file in files if side in file]
        rows.append([side, f"{len(costs)} of {len(files)}", f"{sum(c.cpu for c in costs):.2f}",
                     f"{mean(c.cpu for c in costs) * 1e3:.1f}", f"{mean(c.memory for c in costs) / 1e6:.0f}"])
    print_table(f"{name}: costs", rows)
    rows = [["kiln / peer", "Files", "CPU", "Wall", "Memory", "Size"]]
    rows += [[str(c), str(len(c.pairs(files))),
              *(f"{c.ratio(files, field):.2f}" for field in ("cpu", "wall", "memory", "size"))]
             for c in COMPARISONS if c.pairs(files)]
    print_table(f"{name}: how many times more the peer takes", rows)


def goals_of(name: str, files: list[Results]) -> list[Goal]:
    goals = [Goal(f"{name}: memory, over the faster peer's", 1 / FASTEST.ratio(files, "memory"), 1),
             Goal(f"{name}: CPU for Vulkan, over OpenCL", 1 / VULKAN.ratio(files, "cpu"), 1.3)]
    if name == "darktable":
        goals += [Goal("darktable: lead in CPU for a bundle", BUNDLE.ratio(files, "cpu"), 3, at_least=True),
                  Goal("darktable: CPU, over the front end's", 1 / FLOOR.ratio(files, "cpu"), 1.2),
                  Goal("darktable: lead in CPU from bitcode", BITCODE.ratio(files, "cpu"), 4, at_least=True)]
    elif name == "hashcat":
        goals.append(Goal("hashcat: lead in CPU over LLVM's route", LLVM.ratio(files, "cpu"), 10, at_least=True))
    elif name == "one-line":
        goals += [Goal("one-line: ms of CPU beyond the front end", (ours.cost.cpu - floor.cost.cpu) * 1e3, 6)
                  for ours, floor in FLOOR.pairs(files)]
    return goals


def run(build: Path, scratch: Path, suites: list[str], chosen: list[str] | None, repeats: int) -> list[Goal]:
    goals = []
    for name in suites:
        sources = SUITES[name](build)
        sides = chosen or (HASHCAT_SIDES if name == "hashcat" else SIDES)
        files = measure_suite(build / "kiln", sources, scratch, sides, repeats * (5 if len(sources) == 1 else 1))
        print_suite(name, files, sides)
        goals += goals_of(name, files)
    return goals
