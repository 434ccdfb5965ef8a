"""libkiln-compute on every driver."""

import os
from pathlib import Path

from scripts import KILN, ScriptTest, main

HERE = Path(__file__).resolve().parent
PROGRAMS = Path(KILN).parent / "tests/compute"
# As old and new validation layers spell it.
CHECK_SYNCHRONISATION = {
    "lavapipe22": {"VK_LAYER_ENABLES": "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT"},
    "lavapipe": {"VK_KHRONOS_VALIDATION_VALIDATE_SYNC": "true",
                 "VK_KHRONOS_VALIDATION_SYNCVAL_SHADER_ACCESSES_HEURISTIC": "true"},
}


class Compute(ScriptTest):
    def prepare(self, driver: str, api: str) -> None:
        self.use_driver(driver)
        self.environment = {**self.environment, "KILN_DEVICE": api, **CHECK_SYNCHRONISATION.get(driver, {})}
        self.command(KILN, HERE / "kernels.cl", "-o", "kernels.kfb")

    def interface(self, *words: str) -> str:
        return self.command(PROGRAMS / "interface", "kernels.kfb", *words).stdout

    def check(self, driver: str, api: str, *modes: str) -> None:
        self.prepare(driver, api)
        for mode in modes:
            self.assertEqual(self.interface(mode), "hello 7\n")

        self.interface("cache", "new/dönnées")
        [entry] = (self.folder / "new/dönnées").iterdir()
        written = entry.stat().st_ino
        self.interface("cache", "new/dönnées")
        self.assertEqual(entry.stat().st_ino, written)
        damaged = bytearray(entry.read_bytes())
        damaged[len(damaged) // 3] ^= 1
        entry.write_bytes(damaged)
        self.interface("cache", "new/dönnées")
        self.assertNotEqual(entry.read_bytes(), damaged)
        self.interface("cache", "kernels.kfb/no folder")

    def test_intel(self) -> None:
        self.check("intel", "opencl", "plain")

    def test_pocl(self) -> None:
        self.check("pocl", "opencl", "plain")

    def test_pocl3(self) -> None:
        self.check("pocl3", "opencl", "plain")

    def test_lavapipe(self) -> None:
        self.check("lavapipe", "vulkan", "validated", "staged")

    def test_lavapipe22(self) -> None:
        self.check("lavapipe22", "vulkan", "validated", "staged")

    def test_threads(self) -> None:
        self.prepare("lavapipe", "vulkan")
        self.interface("threads")

    def test_lost_device_and_lack_of_memory(self) -> None:
        self.prepare("lavapipe", "vulkan")
        self.command(PROGRAMS / "failures", "kernels.kfb")

    def test_without_drivers(self) -> None:
        self.command(KILN, HERE / "kernels.cl", "-o", "kernels.kfb")
        self.environment = {**self.environment, "OCL_ICD_VENDORS": os.devnull, "VK_ICD_FILENAMES": os.devnull}
        self.interface("none")
        self.assertNotRegex(self.command("readelf", "-d", PROGRAMS / "interface").stdout, "OpenCL|vulkan")


if __name__ == "__main__":
    main()
