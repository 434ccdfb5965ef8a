"""Other people's kernels, read from Debian's packages, which are unpacked in a cache and never installed."""

import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

# What hashcat's host defines for a CPU device.
HASHCAT_DEFINES = [
    "KERNEL_STATIC", "XM2S(x)=#x", "M2S(x)=XM2S(x)", "LOCAL_MEM_TYPE=2", "VENDOR_ID=2147483648", "CUDA_ARCH=0",
    "VECT_SIZE=1", "DEVICE_TYPE=2", "DGST_R0=0", "DGST_R1=3", "DGST_R2=2", "DGST_R3=1", "DGST_ELEM=4", "KERN_TYPE=0",
    "ATTACK_EXEC=11", "ATTACK_KERN=0", "ATTACK_MODE=0",
    *(f"HAS_{name}=0" for name in ("ADD", "ADDC", "SUB", "SUBC", "VADD", "VADDC", "VADD_CO", "VADDC_CO", "VSUB",
                                   "VSUBB", "VSUB_CO", "VSUBB_CO", "VPERM", "VADD3", "VBFE", "BFE", "LOP3", "MOV64",
                                   "PRMT")),
]
HASHCAT_KERNELS = ["m00000_a0-pure", "m00100_a3-optimized", "m01400_a1-pure", "m01700_a3-pure", "m00500-pure",
                   "m02100-pure", "m11700_a0-optimized", "m17400_a3-optimized", "markov_le", "shared"]


@dataclass
class Source:
    path: Path
    options: list[str]


def unpacked(name: str, build: Path) -> Path:
    """The root of the package's files. The cache is KILN_PACKAGES, or else a folder in the build folder."""
    cache = Path(os.environ.get("KILN_PACKAGES", build / "packages")).resolve()
    if not (cache / name).is_dir():
        print(f"downloading Debian's {name} into {cache}", flush=True)
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            subprocess.run(["apt-get", "-qq", "download", name], cwd=scratch, check=True)
            subprocess.run(["dpkg", "-x", *Path(scratch).glob("*.deb"), "root"], cwd=scratch, check=True)
            Path(scratch, "root").rename(cache / name)
    return cache / name


def darktable(build: Path) -> list[Source]:
    folder = unpacked("darktable", build) / "usr/share/darktable/kernels"
    return [Source(path, [f"-I{folder}"]) for path in sorted(folder.glob("*.cl"))]


def hashcat(build: Path) -> list[Source]:
    folder = unpacked("hashcat-data", build) / "usr/share/hashcat/OpenCL"
    options = [f"-I{folder}", f"-DINCLUDE_PATH={folder}", *(f"-D{define}" for define in HASHCAT_DEFINES)]
    return [Source(folder / f"{name}.cl", options) for name in HASHCAT_KERNELS]
