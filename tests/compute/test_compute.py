"""libkiln-compute on every driver."""

import os
from pathlib import Path

from scripts import KILN, ScriptTest, main

HERE = Path(__file__).resolve().parent
PROGRAMS = Path(KILN).parent / "tests/compute"
# As old and new validation layers spell it.
CHECK_SYNCHRONISATION = {
    "lavapipe22": {"VK_LAYER_ENABLES": "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT",
                   # Its C++ code leaks, and is unloaded before LeakSanitizer can tell whose that is.
                   "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":detect_leaks=0"},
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

    def test_the_cache_keeps_build_options(self) -> None:
        for driver in ("intel", "pocl", "pocl3"):
            self.prepare(driver, "opencl")
            # These drivers refuse another vendor's option.
            self.command(KILN, HERE / "kernels.cl", "-cl-nv-verbose", "-o", "kernels.kfb")
            for options, bits in 2 * [("", "400000\n"), ("-cl-denorms-are-zero", "0\n")]:
                self.assertEqual(self.interface("options", driver, options), bits)
            self.assertEqual(len(list((self.folder / driver).iterdir())), 2)

    def test_variables_and_two_bundles(self) -> None:
        self.command(KILN, HERE / "variables.cl", "-cl-std=CL2.0", "-o", "variables.kfb")
        for driver, api in (("intel", "opencl"), ("pocl", "opencl"), ("lavapipe", "vulkan")):
            self.prepare(driver, api)
            self.interface("variables", "variables.kfb")
            self.interface("variables", "variables.kfb")  # from the cache

    def test_variables_are_not_split_between_variants(self) -> None:
        self.prepare("intel", "opencl")
        self.command(KILN, HERE / "variables.cl", "-cl-std=CL2.0", "-DAPART", "--target=opencl2.0",
                     "--target=opencl2.0+cl_khr_fp64", "-o", "variables.kfb")
        self.interface("variables", "variables.kfb")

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

    def test_typed_launches(self) -> None:
        self.command(KILN, HERE / "typed.cl", "--emit", "c")
        self.assertNotIn("varying_launch", (self.folder / "typed_kfb.h").read_text())
        options = ["-I.", f"-I{HERE.parents[1] / 'include'}", "-pedantic", "-Wall", "-Wextra", str(HERE / "typed.c")]
        for compiler in (["cc", "-std=c99"], [os.environ["CLANG"], "-std=c11"], ["c++", "-std=c++11", "-xc++"]):
            self.command(*compiler, *options, "-Werror", "-fsyntax-only")
            for mistake in ("OUT=values", "OUT=5", "SETTINGS=cells[0]", "LOCAL=out"):
                self.command(*compiler, *options, f"-D{mistake}", "-fsyntax-only", status=1)
        libraries = PROGRAMS.parents[1] / ".libs"
        self.command("cc", *os.environ.get("HOST_FLAGS", "").split(), *options, "typed_kfb.c", f"-L{libraries}",
                     f"-Wl,-rpath,{libraries}", "-lkiln-compute", "-lkiln", "-o", "typed")
        for api in ("opencl", "vulkan"):
            self.use_any_driver(api)
            self.environment["KILN_DEVICE"] = api
            self.assertEqual(self.command("./typed").stdout, "1 2 3 4 5 6 7 8 9 10 11 ")

    def test_numbers_do_not_become_the_bits_of_a_half_or_a_bool(self) -> None:
        (self.folder / "half.cl").write_text("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
                                             "kernel void widen(global float *out, half x) { *out = x; }\n")
        (self.folder / "flag.cu").write_text("typedef bool Flag;\n"
                                             "__global__ void choose(int *out, Flag is_set) { *out = is_set; }\n")
        for source in ("half.cl", "flag.cu"):
            self.command(KILN, source, "--emit=c", "--target=opencl3.0+all")
        (self.folder / "host.c").write_text(
            '#include <kiln/compute.h>\n#include "flag_kfb.h"\n#include "half_kfb.h"\n'
            "KilnStatus kiln_launch(KilnQueue *q, const char *k, KilnRange r, const KilnArg *args, size_t count)\n"
            "{ return *(const uint8_t *)args[1].data; }\n"
            "int main(void) { return choose_launch(0, kiln_range(1), 0, 4) + widen_launch(0, kiln_range(1), 0, X); }\n")
        build = ["cc", f"-I{HERE.parents[1] / 'include'}", "host.c"]
        self.command(*build, "-DX=2.0f", status=1)
        self.command(*build, "-DX=(kiln_half){ 0x1010 }")
        self.command("./a.out", status=1 + 0x10)

    def test_a_program_that_only_embeds_sees_no_launches(self) -> None:
        self.command(KILN, HERE / "typed.cl", "--emit", "c")
        (self.folder / "old.c").write_text('#include "typed_kfb.h"\nint gather_launch, typed_Settings;\n'
                                           "int main(void) { return !typed_kfb_size; }\n")
        self.command("cc", "old.c", "typed_kfb.c")
        self.command("./a.out")


if __name__ == "__main__":
    main()
