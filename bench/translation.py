"""How fast the translation to OpenCL C runs beside the source that it was compiled from."""

from dataclasses import replace
from pathlib import Path

from drivers import Driver, Launcher
from measure import Goal, mean, print_table
from run_time import KERNELS, call, check_agreement, each_driver, kernel_sources, time_sides
from testfile import read_cases

DRIVERS = ["intel", "pocl", "pocl3"]


def run_on(driver: Driver, build: Path, scratch: Path, sources: list[Path], repeats: int) -> list[Goal]:
    launchers = [Launcher(build / "tests/launcher", replace(driver, translates=True), validates=False)
                 for _ in range(2)]
    bundle, rows, ratios = scratch / "ours.kfb", [], []
    for source in sources:
        launch = read_cases(source, source.name)[0].launches[0]
        call([build / "kiln", "compile", "--target", "opencl3.0+all", source, "-o", bundle])
        sides = {"translation": ["bundle", str(KERNELS), str(bundle)],
                 "source": ["source", str(KERNELS), str(bundle), "", source.name]}
        ours, theirs = time_sides(sides, launchers, launch, repeats)
        check_agreement(list(sides), launchers, launch, scratch)
        ratios.append(ours.run / theirs.run)
        rows.append([source.stem, f"{ours.run * 1e3:.2f}", f"{theirs.run * 1e3:.2f}", f"{ratios[-1]:.2f}"])
    for launcher in launchers:
        launcher.close()
    print_table(f"{driver.name}: milliseconds of CPU", [["Kernel", "Translation", "Source", "Ratio"], *rows])
    return [Goal(f"{driver.name}: the translation's run time, over the source's", mean(ratios), 1.05),
            Goal(f"{driver.name}: the same for the worst kernel", max(ratios), 1.05)]


def run(build: Path, scratch: Path, drivers: list[str], kernels: list[str] | None, repeats: int) -> list[Goal]:
    return [goal for driver in each_driver([name for name in drivers if name in DRIVERS])
            for goal in run_on(driver, build, scratch, kernel_sources(kernels), repeats)]
