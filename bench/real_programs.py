"""How fast other people's kernels run when kiln takes their source, and when clang has optimised them first."""

import shlex
from pathlib import Path

from compile_time import silx
from drivers import Driver, Launcher
from measure import Goal, mean, print_table
from packages import Source
from run_time import call, check_agreement, each_driver, time_sides
from testfile import Launch

PIXELS = "float[262144]:random(1,0,1)"
# A file of silx; the buffer with the result; and a launch, as for `kiln run`.
LAUNCHES = [
    ("backproj.cl", "d_SLICE", f"backproj_cpu_kernel --global 64,64 --local 16,16 64 128 63.5 float[16384] {PIXELS} 0 0"
     " float[256]:random(2,-1,1) float[256]:random(3,-1,1) float[256]:63.5 local:3072"),
    ("bitonic.cl", "g_data", f"bsort_book --global 32768 --local 64 {PIXELS} local:2048"),
    ("cast.cl", "array_float", "u8_to_float --global 1024,1024 --local 16,16 uchar[1048576]:random(1) float[1048576]"
     " 1024 1024"),
    ("convolution.cl", "output", f"convol_2D_XY --global 256,256,1 --local 16,16,1 {PIXELS} float[65536]"
     " float[49]:random(2,0,1) 7 7 256 256 1"),
    ("convolution.cl", "output", f"convol_3D_XYZ --global 32,32,32 --local 8,8,4 {PIXELS} float[32768]"
     " float[125]:random(2,0,1) 5 5 5 32 32 32"),
    ("histogram.cl", "hist", f"histogram --global 2048 --local 64 {PIXELS} 262144 0 1 0 int[64] float[65] 64 int[2048]"
     " int[1] local:256"),
    ("linalg.cl", "slice_grad", f"kern_gradient2D --global 512,512 --local 16,16 {PIXELS} float2[262144] 512 512"),
    ("max_min.cl", "out", f"max_min_reduction_stage1 --global 4096 --local 64 {PIXELS} float2[64] 262144 local:512"),
]


def build_sides(kiln: Path, source: Source, api: str, scratch: Path) -> dict[str, list[str]]:
    plain, optimised = scratch / "plain.kfb", scratch / "optimised.kfb"
    call([kiln, "-q", "-w", *source.options, source.path, "-o", plain],
         [kiln, "-q", "-w", *source.options, source.path, "--target=opencl3.0+all", "--emit=llvm", "-o",
          scratch / "plain.ll"],
         ["clang-22", "-w", "--target=spir64", "-O2", "-c", "-emit-llvm", scratch / "plain.ll", "-o",
          scratch / "optimised.bc"],
         [kiln, "-q", scratch / "optimised.bc", "-o", optimised])
    folder = str(source.path.parent)
    sides = {"kiln": ["bundle", folder, str(plain)], "kiln after clang -O2": ["bundle", folder, str(optimised)]}
    if api == "opencl":
        sides["source"] = ["source", folder, str(plain), " ".join(source.options), source.path.name]
    return sides


def run_on(driver: Driver, build: Path, scratch: Path, launches: list[tuple[Source, Launch]],
           repeats: int) -> list[Goal]:
    launchers = [Launcher(build / "tests/launcher", driver, validates=False) for _ in range(3)]
    rows, ratios = [], []
    for source, launch in launches:
        sides = build_sides(build / "kiln", source, driver.api, scratch)
        ours, *others = timings = time_sides(sides, launchers, launch, repeats)
        check_agreement(list(sides), launchers, launch, scratch)
        ratios.append([ours.run / other.run for other in others])
        rows.append([launch.words[0], *(f"{timing.run * 1e3:.2f}" for timing in timings)])
    for launcher in launchers:
        launcher.close()
    print_table(f"{driver.name}: milliseconds of CPU", [["Kernel", *sides], *rows])
    return [Goal(f"{driver.name}: real programs, over {side}", mean(column), 1.05)
            for side, column in zip(list(sides)[1:], zip(*ratios))]


def run(build: Path, scratch: Path, drivers: list[str], repeats: int) -> list[Goal]:
    sources = {source.path.name: source for source in silx(build)}
    launches = [(sources[name], Launch(name, shlex.split(words), [[result, "source", "abs=1e-3"]]))
                for name, result, words in LAUNCHES]
    return [goal for driver in each_driver(drivers) for goal in run_on(driver, build, scratch, launches, repeats)]
