"""Where the drivers are, what is known to be wrong with them, and the process that runs kernels on one."""

import json
import os
import re
import select
import shutil
import signal
import subprocess
import tempfile
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent
SILENCE_LIMIT_SECONDS = 300
REPLY_MARK = b"\x1e"


@dataclass
class Driver:
    name: str
    api: str
    manifest: Path | None  # its ICD file or folder; None if it is not installed
    takes_spirv: bool = True
    layers: str | None = field(default=None, repr=False)  # where the validation layer is, if not in the system
    only_default_bundles: bool = False
    width: int | None = None  # of lavapipe's vectors in bits, if not left to it
    wait: int = field(default=SILENCE_LIMIT_SECONDS, repr=False)  # seconds of silence before a test fails
    translates: bool = False  # it gets every module as OpenCL C
    variables: dict[str, str] = field(default_factory=dict, repr=False)  # more for its environment

    def environment(self) -> dict[str, str]:
        variable = "OCL_ICD_VENDORS" if self.api == "opencl" else "VK_ICD_FILENAMES"
        layers = {"VK_LAYER_PATH": self.layers} if self.layers else {}
        # To Mesa, "avx" means everything but AVX-512. Its cache would serve image functions of another width.
        width = {"LP_NATIVE_VECTOR_WIDTH": str(self.width), "GALLIUM_OVERRIDE_CPU_CAPS": "avx",
                 "MESA_SHADER_CACHE_DISABLE": "true"} if self.width else {}
        translation = {"KILN_OPENCL_TRANSLATE": "1"} if self.translates else {}
        return {**os.environ, variable: str(self.manifest), **layers, **width, **translation, **self.variables}

    def runs_modules(self) -> bool:
        return self.takes_spirv or self.translates


# Intel's compiler for GPUs only builds modules, so find_drivers() leaves it out. See run_igc.py.
IGC = Driver("igc", "opencl", Path(ocloc) if (ocloc := shutil.which("ocloc")) else None)
# So does AMD's, in a RADV that is told to pretend to be this GPU. See run_aco.py.
ACO = Driver("aco", "vulkan", min(Path("/usr/share/vulkan/icd.d").glob("radeon_icd*.json"), default=None),
             variables={"RADV_FORCE_FAMILY": "navi21", "MESA_SHADER_CACHE_DISABLE": "true"})


def prefixes() -> Path:
    """The folder that has a prefix for each driver and tool that is not Debian's."""
    return Path(os.environ.get("KILN_DRIVERS", TESTS.parent / ".deps-local")).resolve()


def tools_year(kiln: Path | str) -> int:
    """That of the SPIRV-Tools that kiln is linked with, which its SPIRV-Headers are taken to match."""
    return int(re.findall(r"SPIRV-Tools v?(\d+)", subprocess.check_output([kiln, "--version"], text=True))[0])


def llvm_version(kiln: Path | str) -> int:
    return int(re.findall(r"LLVM (\d+)", subprocess.check_output([kiln, "--version"], text=True))[0])


@cache
def layer_manifests(library: Path) -> tempfile.TemporaryDirectory[str]:
    """The package's own manifest gives the library no path, and would load the system's older one."""
    name = "VkLayer_khronos_validation.json"
    manifest = json.loads((library.parent.parent / "share/vulkan/explicit_layer.d" / name).read_bytes())
    manifest["layer"]["library_path"] = str(library)
    folder = tempfile.TemporaryDirectory(prefix="kiln-layers-")
    Path(folder.name, name).write_text(json.dumps(manifest))
    return folder


def find_drivers(width: int | None = None, wait: int = SILENCE_LIMIT_SECONDS) -> list[Driver]:
    """Every driver that the tests know. The first of each API that is present gets the most thorough runs."""
    def find(root: Path, pattern: str) -> Path | None:
        return min(root.glob(pattern), default=None)

    lavapipe = f"share/vulkan/icd.d/lvp_icd.{os.uname().machine}.json"
    layer = find(prefixes(), "layers/lib/libVkLayer_khronos_validation.so")
    layers = layer_manifests(layer).name if layer else None
    drivers = [
        Driver("intel", "opencl", find(prefixes(), "intel/etc/OpenCL/vendors")),
        Driver("pocl", "opencl", find(prefixes(), "pocl/etc/OpenCL/vendors")),
        Driver("pocl3", "opencl", find(Path("/etc/OpenCL/vendors"), "pocl.icd"), takes_spirv=False),
        Driver("lavapipe", "vulkan", find(prefixes() / "lavapipe", lavapipe), layers=layers, width=width),
        # It loads the system's C++ library, which is too old for any layer but the system's.
        Driver("lavapipe22", "vulkan", find(Path("/usr"), lavapipe), width=width),
        # It has few features, so it gets the fallbacks.
        Driver("swiftshader", "vulkan", find(Path("/usr/lib/chromium"), "vk_swiftshader_icd.json"),
               only_default_bundles=True),
    ]
    return [replace(driver, wait=wait) for driver in drivers]


@dataclass
class Fault:
    drivers: list[str]
    tests: list[str]
    build: str
    reason: str

    def covers(self, driver: str, test: str, build: str) -> bool:
        names = (test, test.partition(":")[0])
        return (any(fnmatchcase(driver, pattern) for pattern in self.drivers) and fnmatchcase(build, self.build)
                and any(fnmatchcase(name, pattern) for pattern in self.tests for name in names))


def read_faults() -> list[Fault]:
    lines = (TESTS / "driver-faults.txt").read_text("utf-8").splitlines()
    rows = [line.split("|", 3) for line in lines if line.strip() and not line.startswith("#")]
    return [Fault(drivers.split(), tests.split(), build.strip(), reason.strip())
            for drivers, tests, build, reason in rows]


@dataclass
class Reply:
    status: str  # "ok", "unfit" or "failed"
    text: str
    printed: str


class Launcher:
    """launcher.c on one driver. It stays up, since starting a driver is slow, and starts again after a crash."""

    def __init__(self, program: Path, driver: Driver, validates: bool = True) -> None:
        self.command = [str(program), driver.api, *([] if validates else ["--no-layers"])]
        self.driver = driver
        self.process: subprocess.Popen[bytes] | None = None
        self.errors = tempfile.TemporaryFile(buffering=0)

    def ask(self, *words: str) -> Reply:
        if not self.process:
            self.process = subprocess.Popen(self.command, env=self.driver.environment(),
                                            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self.errors)
        assert self.process.stdin and self.process.stdout
        self.errors.seek(0)
        self.errors.truncate()
        try:
            self.process.stdin.write(os.fsencode("\t".join(words) + "\n"))
            self.process.stdin.flush()
        except BrokenPipeError:
            return self.report_end()
        received = bytearray()
        while not (received.endswith(REPLY_MARK) and received.count(REPLY_MARK) == 2):
            if not select.select([self.process.stdout], [], [], self.driver.wait)[0]:
                self.process.kill()
                self.close()
                return Reply("failed", f"no answer in {self.driver.wait} s", "")
            if not (chunk := os.read(self.process.stdout.fileno(), 1 << 16)):
                return self.report_end()
            received += chunk
        printed, reply, _ = (part.decode(errors="replace") for part in received.split(REPLY_MARK))
        status, _, text = reply.partition(" ")
        return Reply(status, text, printed)

    def report_end(self) -> Reply:
        status = self.close()
        cause = signal.strsignal(-status) if status < 0 else f"status {status}"
        return Reply("failed", f"the process ended ({cause})\n{self.messages()}", "")

    def messages(self) -> str:
        """What the last request wrote to standard error."""
        self.errors.seek(0)
        return self.errors.read().decode(errors="replace")

    def close(self) -> int:
        process, self.process = self.process, None
        if not process:
            return 0
        process.communicate()
        return process.returncode
