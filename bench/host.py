"""What libkiln-compute costs beside the bare APIs, and what its cache saves."""

import os
import subprocess
from pathlib import Path
from statistics import median

from drivers import find_drivers
from measure import Goal, print_table, run_once

COUNT = "kernel void count(global uint *counts) { counts[get_global_id(0)]++; }\n"
TURNS = 7  # for each repeat; the times vary widely with how the driver's threads are scheduled
JOBS = {"launches": "10,000 launches", "write": "Writing 256 MB", "read": "Reading 256 MB"}


def run(build: Path, scratch: Path, names: list[str], repeats: int) -> list[Goal]:
    (scratch / "count.cl").write_text(COUNT)
    kernels = sorted(Path(__file__).with_name("kernels").glob("*.cl"))
    subprocess.run([build / "kiln", "-q", scratch / "count.cl", "-o", scratch / "count.kfb"], check=True)
    subprocess.run([build / "kiln", "-q", *kernels, "-o", scratch / "all.kfb"], check=True)
    rows, goals = [["Driver", "Job", "kiln", "Bare API", "Ratio"]], []
    for driver in find_drivers():
        if not driver.manifest or driver.name not in names:
            continue
        environment = {**driver.environment(), "KILN_DEVICE": driver.api}
        for mode in ["plain", "staged"] if driver.api == "vulkan" else ["plain"]:
            label = driver.name + (", staged" if mode == "staged" else "")
            command = [str(build / "bench/compute"), str(scratch / "count.kfb"), mode, str(TURNS * repeats)]
            lines = [line.split() for line in subprocess.check_output(command, env=environment, text=True).splitlines()]
            for job in JOBS:
                ours, bare = ([float(line[side]) * 1e3 for line in lines if line[0] == job] for side in (1, 2))
                ratio = median(a / b for a, b in zip(ours, bare))
                rows.append([label, JOBS[job], f"{median(ours):.1f}", f"{median(bare):.1f}", f"{ratio:.2f}"])
                goals.append(Goal(f"{JOBS[job]} on {label}, to the bare API", ratio, 1.1))
        if driver.name == "intel":
            settings = [f"{name}={value}" for name, value in environment.items() if os.environ.get(name) != value]
            start = ["env", *settings, f"{build}/bench/compute", f"{scratch}/all.kfb", "start", f"{scratch}/cache"]
            first, second = run_once([start]), run_once([start])
            assert first and second
            print(f"\nStarting on intel takes {first.cpu * 1e3:.0f} ms, and {second.cpu * 1e3:.0f} ms with the cache.")
            goals.append(Goal("A second start on intel, to the first", second.cpu / first.cpu, 0.2))
    print_table("libkiln-compute, in milliseconds of CPU time", rows)
    return goals
