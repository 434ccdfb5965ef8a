"""How fast a kernel runs with parameters that are set when loading, beside the same values as macros."""

from pathlib import Path

from drivers import Driver, Launcher
from measure import Goal, print_table
from run_time import call, check_agreement, each_driver, time_sides
from testfile import read_cases

KERNELS = Path(__file__).resolve().with_name("parameters")


def run_on(driver: Driver, build: Path, scratch: Path, repeats: int) -> Goal:
    launchers = [Launcher(build / "tests/launcher", driver, validates=False) for _ in range(2)]
    rows, ratios = [], []
    for source in sorted(KERNELS.glob("*.cl")):
        launch = read_cases(source, source.name)[0].launches[0]
        macros = [word for word in launch.words if word.startswith("-D")]
        # Each default is another number of the same type.
        options = {"parameter": [f"--parameter={macro[2:].replace('=', '=1')}" for macro in macros], "macro": macros}
        for side, words in options.items():
            call([build / "kiln", "-q", *words, source, "-o", scratch / f"{side}.kfb"])
        sides = {side: ["bundle", str(KERNELS), str(scratch / f"{side}.kfb")] for side in options}
        ours, fixed = time_sides(sides, launchers, launch, repeats)
        check_agreement(list(sides), launchers, launch, scratch)
        ratios.append(ours.run / fixed.run)
        rows.append([source.stem, f"{ours.run * 1e3:.2f}", f"{fixed.run * 1e3:.2f}", f"{ratios[-1]:.2f}"])
    for launcher in launchers:
        launcher.close()
    print_table(f"{driver.name}: milliseconds of CPU", [["Kernel", "--parameter", "-D", "Ratio"], *rows])
    return Goal(f"{driver.name}: the worst run time with parameters, over that with -D", max(ratios), 1.05)


def run(build: Path, scratch: Path, drivers: list[str], repeats: int) -> list[Goal]:
    return [run_on(driver, build, scratch, repeats) for driver in each_driver(drivers)]
