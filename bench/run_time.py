"""How fast kiln's kernels run, and are built by the driver, beside the same ones from other compilers."""

import os
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from drivers import Driver, Launcher, find_drivers
from engine import require
from measure import Command, Goal, find_tool, mean, print_table
from testfile import Launch, read_cases

KERNELS = Path(__file__).resolve().with_name("kernels")
DRIVERS = ["intel", "pocl", "lavapipe"]
TWINS = {"opencl": "llvm", "vulkan": "glsl"}
LAUNCHES_PER_BUILD = 15
# No cached builds, and one thread.
DRIVER_SETTINGS = {"POCL_KERNEL_CACHE": "0", "MESA_SHADER_CACHE_DISABLE": "true", "POCL_CPU_MAX_CU_COUNT": "1",
                   "LP_NUM_THREADS": "1"}


@dataclass
class Timing:
    build: float = float("inf")  # loading and the first launch, less that launch's usual time
    run: float = float("inf")


def call(*commands: Command) -> None:
    for command in commands:
        subprocess.run([find_tool(str(command[0])) or command[0], *command[1:]], check=True, stdout=subprocess.DEVNULL)


def add_reflection(listing: str, name: str, launch: Launch) -> str:
    """Describes a shader's interface as clspv would: its buffers in order, and its values in push constants."""
    local = launch.words[launch.words.index("--local") + 1].split(",")
    arguments = [word for word in launch.words if re.match(r"\w+[\[:]", word)]
    rows = [["PropertyRequiredWorkgroupSize", *map(int, [*local, "1", "1"][:3])]]
    for index, argument in enumerate(arguments):
        buffers = sum("[" in earlier for earlier in arguments[:index])
        rows.append(["ArgumentStorageBuffer", index, 0, buffers] if "[" in argument else
                    ["ArgumentPodPushConstant", index, 4 * (index - buffers), 4])
    numbers = sorted({int(str(number)) for row in rows for number in row[1:]})
    insertions = {
        "OpExtInstImport": ['OpExtension "SPV_KHR_non_semantic_info"',
                            '%reflection = OpExtInstImport "NonSemantic.ClspvReflection.5"'],
        "OpSource ": [f'%name = OpString "{name}"'],
        "= OpFunction ": [f"%number{number} = OpConstant %uint {number}" for number in numbers],
    }
    lines = listing.splitlines()
    for mark, inserted in insertions.items():
        at = next(index for index, line in enumerate(lines) if mark in line)
        lines[at:at] = inserted
    lines.append(f"%kernel = OpExtInst %void %reflection Kernel %{name} %name")
    lines += [f"%fact{index} = OpExtInst %void %reflection {row[0]} %kernel " + " ".join(f"%number{n}" for n in row[1:])
              for index, row in enumerate(rows)]
    return "\n".join(lines)


def build_twin(kiln: Path, source: Path, launch: Launch, api: str, scratch: Path) -> Path:
    """A bundle of the same kernel from another compiler."""
    theirs, module = scratch / "theirs.kfb", scratch / "theirs.spv"
    if api == "opencl":
        call(["clang-22", "--target=spirv64", "-O2", "-c", source, "-o", module])
    else:
        listing = scratch / "theirs.spvasm"
        call(["glslangValidator", "--target-env", "vulkan1.2", "-e", source.stem, "--source-entrypoint", "main",
              source.with_suffix(".comp"), "-o", module], ["spirv-dis", module, "-o", listing])
        listing.write_text(add_reflection(listing.read_text(), source.stem, launch))
        call(["spirv-as", "--target-env", "vulkan1.2", listing, "-o", module])
    call([kiln, "bundle", module, "-o", theirs])
    return theirs


def build_sides(kiln: Path, source: Path, launch: Launch, api: str, scratch: Path) -> dict[str, list[str]]:
    """The launcher's request that loads each side."""
    ours, theirs = scratch / "ours.kfb", build_twin(kiln, source, launch, api, scratch)
    call([kiln, "compile", "--target", "opencl3.0+all" if api == "opencl" else "vulkan1.3+all", source, "-o", ours])
    sides = {"kiln": ["bundle", str(KERNELS), str(ours)]}
    if api == "opencl":
        sides["source"] = ["source", str(KERNELS), str(ours), "", source.name]
    return {**sides, TWINS[api]: ["bundle", str(KERNELS), str(theirs)]}


def seconds(launcher: Launcher, request: str) -> float:
    return float(require(launcher.ask(request), request).text)


def time_sides(sides: dict[str, list[str]], launchers: list[Launcher], launch: Launch, repeats: int) -> list[Timing]:
    """Each side has a process of its own, and they take turns."""
    timings = [Timing() for _ in sides]
    turns = list(zip(sides.items(), launchers, timings))
    for _ in range(repeats):
        turns.append(turns.pop(0))  # whoever builds first finds the caches cold
        for (name, request), launcher, timing in turns:
            launcher.close()  # the same code can be a tenth slower for the life of one process
            start = seconds(launcher, "spent")
            require(launcher.ask(*request), name)
            require(launcher.ask("run", *launch.words), name)
            middle = seconds(launcher, "spent")
            require(launcher.ask("run", *launch.words), name)
            timing.build = min(timing.build, 2 * middle - start - seconds(launcher, "spent"))
        for _ in range(LAUNCHES_PER_BUILD):
            for launcher, timing in zip(launchers, timings):
                timing.run = min(timing.run, seconds(launcher, "again"))
    return timings


def check_agreement(names: list[str], launchers: list[Launcher], launch: Launch, scratch: Path) -> None:
    for buffer, _, *tolerances in launch.expectations:
        require(launchers[0].ask("save", buffer, str(scratch / "result")), names[0])
        for name, launcher in zip(names[1:], launchers[1:]):
            require(launcher.ask("expect", buffer, f"@{scratch / 'result'}", *tolerances), f"{name} against kiln")


def run_on(driver: Driver, build: Path, scratch: Path, sources: list[Path], repeats: int) -> list[Goal]:
    launchers = [Launcher(build / "tests/launcher", driver, validates=False) for _ in range(3)]
    rows, run_ratios, build_ratios, module_ratios = [], [], [], []
    for source in sources:
        launch = read_cases(source, source.name)[0].launches[0]
        sides = build_sides(build / "kiln", source, launch, driver.api, scratch)
        ours, *peers = timings = time_sides(sides, launchers, launch, repeats)
        check_agreement(list(sides), launchers, launch, scratch)
        run_ratios.append(ours.run / min(peer.run for peer in peers))
        build_ratios.append(ours.build / min(peer.build for peer in peers))
        module_ratios.append(ours.build / peers[-1].build)
        rows.append([source.stem, *(f"{t.run * 1e3:.2f}" for t in timings), f"{run_ratios[-1]:.2f}",
                     *(f"{t.build * 1e3:.0f}" for t in timings), f"{build_ratios[-1]:.2f}"])
    for launcher in launchers:
        launcher.close()
    head = ["Kernel", *(f"Run: {s}" for s in sides), "Ratio", *(f"Build: {s}" for s in sides), "Ratio"]
    print_table(f"{driver.name}: milliseconds of CPU, and kiln's over the best other's", [head, *rows])
    if driver.api == "vulkan":
        return [Goal(f"{driver.name}: run time, over GLSL's", mean(run_ratios), 1.1)]
    return [Goal(f"{driver.name}: run time, over the better peer's", mean(run_ratios), 1.03),
            Goal(f"{driver.name}: the same for the worst kernel", max(run_ratios), 1.15),
            Goal(f"{driver.name}: the driver's build time, over the better peer's", mean(build_ratios), 1),
            Goal(f"{driver.name}: the same over that of LLVM's module", mean(module_ratios), 1)]


def each_driver(names: list[str]) -> Iterator[Driver]:
    """Those that are installed, set up for timing."""
    os.environ.update(DRIVER_SETTINGS)
    # On one processor no thread spins while it waits, and the clock of CPU time is exact.
    processors = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(processors)})
    for driver in find_drivers():
        if driver.name in names and driver.manifest:
            yield driver
        elif driver.name in names:
            print(f"\n{driver.name} is not installed")
    os.sched_setaffinity(0, processors)


def kernel_sources(names: list[str] | None) -> list[Path]:
    return [path for path in sorted(KERNELS.glob("*.cl")) if not names or path.stem in names]


def run(build: Path, scratch: Path, drivers: list[str], kernels: list[str] | None, repeats: int) -> list[Goal]:
    return [goal for driver in each_driver(drivers)
            for goal in run_on(driver, build, scratch, kernel_sources(kernels), repeats)]
