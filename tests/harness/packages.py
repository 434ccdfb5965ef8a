"""Other people's kernels, read from Debian's packages, which are unpacked in a cache and never installed."""

import os
import subprocess
import tempfile
from pathlib import Path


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
