#!/usr/bin/env python3
"""Runs the native Vulkan form of random warp kernels, with half a warp. Give it --width 1024 -d lavapipe.

At that width lavapipe reports subgroups of 32, but still runs 16 lanes in each. A native kernel takes its ids from the
subgroups, so a block of 32 runs threads 0 to 15 twice. The emulated form would also write the results of the other 16.
"""

import random
import sys

from generated import run_seeds
from run_warps import KERNELS_PER_FILE, Kernel, write_kernels


def write_file(seed: int) -> str:
    rng = random.Random(seed)
    kernels = [Kernel(rng, (32, 1, 1), 16) for _ in range(KERNELS_PER_FILE)]
    return write_kernels(kernels, "\n//! targets vulkan1.1,warps=native")


if __name__ == "__main__":
    sys.exit(run_seeds(__doc__, "half-warps", write_file, KERNELS_PER_FILE, 2, "cu"))
