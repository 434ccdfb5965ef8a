"""The examples, built against an installation from a folder whose name has a space."""

import os
import re
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from cli_support import BUILD, SOURCE, CliTest, kernel
from drivers import find_drivers
from scripts import main

SEVERAL_BUNDLES = r"""
#include <kiln/compute.h>
#include <stdio.h>
#include "helpers_kfb.h"
#include "host_kfb.h"
#include "k_kfb.h"
int main(void)
{
    KilnBundle *bundles[3];
    KilnQueue *queue;
    KilnError error;
    int value = 0;
    if (kiln_bundle_open_memory(host_kfb, host_kfb_size, &bundles[0], &error) ||
        kiln_bundle_open_memory(helpers_kfb, helpers_kfb_size, &bundles[1], &error) ||
        kiln_bundle_open_memory(k_kfb, k_kfb_size, &bundles[2], &error) ||
        kiln_queue_open(bundles, 3, NULL, &queue, &error))
        return puts(error.message), 1;
    kiln_prepare(queue, NULL);
    KilnBuffer *out = kiln_buffer_create(queue, sizeof value, NULL);
    k_launch(queue, kiln_range(1), out);
    kiln_read(queue, out, 0, sizeof value, &value);
    if (kiln_wait(queue, &error))
        return puts(error.message), 1;
    printf("%d\n", value);
    kiln_queue_close(queue);
    for (int i = 0; i < 3; i++)
        kiln_bundle_close(bundles[i]);
}
"""


class Examples(CliTest):
    installed: dict[str, str]

    @classmethod
    def setUpClass(cls) -> None:
        stage = tempfile.TemporaryDirectory()
        cls.addClassCleanup(stage.cleanup)
        subprocess.run(["make", "-s", "install", f"DESTDIR={stage.name}"], cwd=BUILD, check=True, capture_output=True,
                       env={**os.environ, "MAKEFLAGS": ""})

        def folder_of(name: str) -> Path:
            return next(p for p in Path(stage.name).rglob(name) if p.is_file()).parent

        for description in folder_of("kiln.pc").glob("*.pc"):
            description.write_text(re.sub(r"(?m)^(\w+)=/", rf"\1={stage.name}/", description.read_text()))
        for archive in Path(stage.name).rglob("*.la"):
            archive.unlink()
        cls.installed = {
            "KILN": str(folder_of("kiln") / "kiln"),
            "PATH": f"{folder_of('kiln')}:{os.environ['PATH']}",
            "PKG_CONFIG_PATH": str(folder_of("kiln.pc")),
            "ACLOCAL_PATH": str(folder_of("kiln.m4")),
            "Kiln_DIR": str(folder_of("KilnConfig.cmake")),
        }
        if not any(Path(stage.name).rglob("libkiln.so")):
            raise unittest.SkipTest("the examples link the shared libraries")

    def copy(self, example: str) -> None:
        shutil.copytree(SOURCE / "examples" / example, self.folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
        self.folder.chmod(0o700)

    def build(self, *words: str, cwd: str = ".") -> str:
        return self.execute(*words, cwd=cwd, env=self.installed).stdout.decode()

    def run_on(self, api: str, *words: str) -> str:
        building = self.environment
        # conda-forge's build of Intel's runtime cannot load beside Debian's older libstdc++, which primes uses.
        self.use_driver("pocl" if api == "opencl" else "lavapipe22")
        other = "VK_ICD_FILENAMES" if api == "opencl" else "OCL_ICD_VENDORS"
        printed = self.execute(*words, env={other: os.devnull}).stdout.decode()
        self.environment = building
        return printed

    def prints_on_every_driver(self, program: str, expected: bytes) -> None:
        libraries = {"LD_LIBRARY_PATH": str(Path(self.installed["PKG_CONFIG_PATH"]).parent),
                     "OCL_ICD_VENDORS": os.devnull, "VK_ICD_FILENAMES": os.devnull}
        for driver in find_drivers():
            if driver.manifest:
                variable = "OCL_ICD_VENDORS" if driver.api == "opencl" else "VK_ICD_FILENAMES"
                done = self.execute(program, env={**libraries, variable: str(driver.manifest)})
                self.assertEqual(done.stdout, expected, driver.name)

    def rebuilt_after(self, header: str | None, pattern: str, *make: str, cwd: str = ".") -> list[str]:
        """The files that match the pattern and that make rewrites after the header is touched."""
        before = {path: path.stat().st_mtime_ns for path in self.folder.glob(pattern)}
        time.sleep(0.02)
        if header:
            (self.folder / header).touch()
        self.build("make", "-j2", *make, cwd=cwd)
        return sorted(path.name for path in before if path.is_file() and path.stat().st_mtime_ns != before[path])

    def test_make(self) -> None:
        self.copy("make")
        self.build("make", "-n")
        self.assertNotIn("blur.kfb", self.files())
        self.build("make", "-j2", "CFLAGS=-O0")
        self.assertEqual(self.rebuilt_after(None, "*"), [])
        self.assertEqual(self.rebuilt_after("formulas.h", "*.kfb"), ["blur.kfb"])
        self.assertEqual(self.rebuilt_after("pixels.h", "*.kfb"), ["blur.kfb", "edges.kfb"])
        self.assertRegex(self.run_on("vulkan", "./filter", "blur.kfb", "blurred.ppm"), "^Vulkan.*: right")
        self.assertRegex(self.run_on("opencl", "./filter", "edges.kfb", "edges.ppm", "blurred.ppm"), "^OpenCL.*: right")
        self.assertEqual(len(self.read("edges.ppm")), len("P6\n480 320\n255\n") + 480 * 320 * 3)

    def test_vulkan_loader(self) -> None:
        self.copy("vulkan")
        self.build("make", "-j2", "CFLAGS=-O0 -Wall -Werror")
        self.assertEqual(self.run_on("vulkan", "./scale", "scale.kfb"), "2 4 6 8\n")

    def test_cuda(self) -> None:
        self.copy("cuda")
        self.build("make", "-j2", "CFLAGS=-O0 -Wall -Werror")
        # The set's area is 1.507; points that escape after the kernel's last step add a little.
        self.assertRegex(self.run_on("vulkan", "./draw", "out.pgm"), r"^vulkan:0: the set's area is about 1\.5\d\n")
        pixels = self.read("out.pgm")[-256 * 256:]
        # All 32 samples of the corner escape at once, and the origin is inside.
        self.assertEqual((pixels[0], pixels[128 * 256 + 204]), (int(255 / 96 ** 0.5), 0))

    def test_typed_launches_of_cuda_names(self) -> None:
        self.write("k.cu", "namespace a { template <int N> __global__ void set(int *p) { *p = N; } }\n" +
                   "".join(f"template __global__ void a::set<{n}>(int *);\n" for n in (1, -1, 2)))
        self.build("kiln", "k.cu", "--emit", "c")
        self.assertEqual(re.findall(r"KilnStatus (\w+)\(", self.read("k_kfb.h").decode()), ["a_set_2_launch"])
        self.assertIn(b'"a::set<2>"', self.read("k_kfb.h"))

    def test_the_program_of_the_readme_on_every_driver(self) -> None:
        readme = (SOURCE / "README.md").read_text()
        for text, name in re.findall(r"(?s)```c\n(// (\S+)\n.*?)```", readme):
            self.write(name, text)
        self.assertLessEqual(self.read("main.c").count(b"\n"), 25)
        for command in re.findall(r"(?m)^(?:kiln saxpy.cl --emit c|cc ).*", readme):
            self.build("sh", "-c", command)
        self.prints_on_every_driver("./saxpy", b"11 21 31 41\n")

    def test_files_without_kernels(self) -> None:
        # The rules must take it, and not the k.cl beside it.
        self.write("k.cu", "__global__ void k(int *out) { *out = 7; }")
        self.write("host.cu", (SOURCE / "tests/kernels/cuda/no-kernel.cu").read_bytes())
        self.write("helpers.cl", "int twice(int x) { return 2 * x; }")
        self.write("main.c", SEVERAL_BUNDLES)
        self.write("Makefile", "KILN_KERNELS = host.cu helpers.cl k.cu\ninclude $(shell kiln --data-dir)/kiln.mk\n"
                   "main: main.c $(KILN_C_FILES) | $(KILN_BUNDLES)\n"
                   "\tcc -Wall -Werror $^ $$(pkg-config --cflags --libs kiln-compute) -o $@\n")
        self.build("make", "main")
        self.prints_on_every_driver("./main", b"7\n")
        self.build("kiln", "verify", "host.kfb")
        self.assertEqual([variant["kernels"] for variant in self.variants("host.kfb")], [[], []])
        self.assertIn("note: the program has no kernel", self.kiln("helpers.cl"))

    def test_autotools(self) -> None:
        self.copy("autotools")
        self.write("more/other.cl", kernel())
        rules = self.read("Makefile.am").decode().replace("histogram.cl", "histogram.cl more/other.cl")
        self.write("Makefile.am", rules + "pkgdata_DATA = more/other.kfb\n")
        self.build("autoreconf", "-i")
        (self.folder / "out").mkdir()
        # As a cross build, in which configure may run nothing that it compiles.
        self.build("../configure", "CFLAGS=-O0", "--build=one-linux-gnu", "--host=other-linux-gnu", cwd="out")
        self.assertIn("  KILN     more/other.kfb", self.build("make", "-j2", cwd="out"))
        self.assertEqual(self.rebuilt_after(None, "out/**/*", cwd="out"), [])
        self.assertEqual(self.rebuilt_after("bins.h", "out/**/*kfb*", cwd="out"),
                         ["entropy-histogram_kfb.Po", "entropy-histogram_kfb.o", "histogram_kfb.c", "histogram_kfb.c.d",
                          "histogram_kfb.h"])
        self.write("sample", bytes(range(16)) * 1000)
        self.assertEqual(self.run_on("opencl", "out/entropy", "sample"), "4.0000 bits a byte  sample\n")
        self.build("make", "dist", cwd="out")
        listed = self.build("tar", "tf", "out/entropy-1.0.tar.gz")
        self.assertIn("more/other.cl", listed)
        self.assertNotIn("kfb", listed)
        self.build("make", "distclean", cwd="out")
        self.assertEqual([name for name in self.files() if name.startswith("out/")], ["out/entropy-1.0.tar.gz"])

    def test_cmake(self) -> None:
        self.copy("cmake")
        self.write("inc/n.h", "#define N 1")
        self.write("other.cl", kernel("N", "#include <n.h>"))
        second = b"kiln_add_bundle(other SOURCES other.cl OPTIONS -Iinc)"
        self.write("CMakeLists.txt", self.read("CMakeLists.txt") + second)
        self.build("cmake", "-B", "out", "-G", "Unix Makefiles")
        self.build("make", "-j2", cwd="out")
        self.assertEqual(self.rebuilt_after(None, "out/*", cwd="out"), [])
        self.assertEqual(self.rebuilt_after("inc/n.h", "out/*kfb*", cwd="out"), ["other.kfb", "other.kfb.d"])
        self.assertEqual(self.rebuilt_after("segment.h", "out/*kfb*", cwd="out"),
                         ["sieve_kfb.cpp", "sieve_kfb.cpp.d", "sieve_kfb.h"])
        self.assertEqual(self.run_on("opencl", "out/primes", "1000000"), "78498 primes below 1000000\n")
        self.assertEqual(self.run_on("vulkan", "out/primes", "1000000"), "78498 primes below 1000000\n")


if __name__ == "__main__":
    main()
