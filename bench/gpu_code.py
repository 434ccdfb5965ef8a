"""What AMD's compiler for GPUs makes of kiln's Vulkan modules. The counts are static, and nothing is run."""

import re
from dataclasses import replace
from pathlib import Path

import packages
from drivers import ACO, Launcher
from engine import require
from measure import Goal, mean, print_table
from run_time import KERNELS, build_sides, call
from testfile import read_cases

# Our names, and RADV's.
FIGURES = {"Instructions": "Instructions", "Cycles": "Inverse Throughput", "Registers": "VGPRs"}


def measure(launcher: Launcher, loading: list[str], local_size: list[str]) -> list[list[int]]:
    """The figures of each kernel."""
    require(launcher.ask(*loading), "loading")
    require(launcher.ask("pipelines", *local_size), "creating pipelines")
    return [[int(re.findall(rf"^{name}: (\d+)", report, re.M)[0]) for name in FIGURES.values()]
            for report in launcher.messages().split("SHADER STATS")[1:]]


def beside_glsl(launcher: Launcher, kiln: Path, scratch: Path) -> list[Goal]:
    rows, ratios = [], []
    for source in sorted(KERNELS.glob("*.cl")):
        launch = read_cases(source, source.name)[0].launches[0]
        local_size = launch.words[launch.words.index("--local") + 1].split(",")
        sides = build_sides(kiln, source, launch, ACO.api, scratch)
        pairs = list(zip(*(measure(launcher, sides[side], local_size)[0] for side in ("kiln", "glsl"))))
        rows.append([source.stem, *(f"{ours} / {theirs}" for ours, theirs in pairs)])
        ratios.append([ours / theirs for ours, theirs in pairs])
    means = [mean(column) for column in zip(*ratios)]
    print_table("aco: kiln's module / glslang's",
                [["Kernel", *FIGURES], *rows, ["Mean ratio", *(f"{ratio:.2f}" for ratio in means)]])
    return [Goal("aco: instructions, over GLSL's", means[0], 1.1), Goal("aco: cycles, over GLSL's", means[1], 1.15)]


def darktable(launcher: Launcher, build: Path, scratch: Path) -> None:
    rows, bundle = [], scratch / "darktable.kfb"
    for samplers in "device", "shader":
        kernels = []
        for source in packages.darktable(build):
            call([build / "kiln", "compile", "-q", "-w", "--target", f"vulkan1.3+all,samplers={samplers}",
                  *source.options, source.path, "-o", bundle])
            kernels += measure(launcher, ["bundle", str(scratch), str(bundle)], ["16", "16"])
        rows.append([samplers, str(len(kernels)), *(f"{mean(column):.0f}" for column in zip(*kernels))])
    print_table("aco: the mean of darktable's kernels", [["samplers=", "Kernels", *FIGURES], *rows])


def run(build: Path, scratch: Path) -> list[Goal]:
    if not ACO.manifest:
        print("\nRADV is not installed")
        return []
    driver = replace(ACO, variables=ACO.variables | {"RADV_DEBUG": "shaderstats"})
    launcher = Launcher(build / "tests/launcher", driver, validates=False)
    goals = beside_glsl(launcher, build / "kiln", scratch)
    darktable(launcher, build, scratch)
    launcher.close()
    return goals
