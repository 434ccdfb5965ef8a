"""Contexts of several devices, and macros among a host's options. devices.c is the host."""

import hashlib
import json
from pathlib import Path

from scripts import KILN, ScriptTest, main

HOST = KILN.parent / "tests/opencl/devices"
# SOURCE, as release 0.1.0 built it with --target opencl3.0,define=M=20 --embed-source -DN=3 -DFLAG
RELEASED = Path(__file__).resolve().parent / "released.kfb"
EXTENSION = "cl_khr_int64_base_atomics"
SOURCE = """#ifndef N
#define N 9
#endif
#ifndef M
#define M 0
#endif
kernel void k(global int *p) { *p = N + M; }
"""
BRANCHES = f"""#ifdef {EXTENSION}
kernel void k(global int *p) {{ *p = 1; }}
#else
kernel void k(global OTHER *p) {{ *p = 2; }}
#endif
"""


class Loader(ScriptTest):
    def compile(self, source: str, *options: str) -> str:
        (self.folder / "k.cl").write_text(source)
        self.command(KILN, "k.cl", *options)
        return "k.kfb"

    def results(self, *words: str | Path) -> str:
        return self.command(HOST, *words).stdout.strip()

    def refusal(self, *words: str | Path) -> str:
        return self.command(HOST, *words, status=1).stderr


class SomeKernels(Loader):
    SOURCE = """global int total;
    kernel void plain(global int *p) { *p = 1; }
    kernel void add(int n) { total += n; }
    kernel void get(global int *p) { *p = total; }
    kernel void piped(write_only pipe int out) { write_pipe(out, &total); }
    """

    def answers(self, loaded: str, status: int = 0) -> list[str]:
        self.use_driver("pocl")
        bundle = self.compile(self.SOURCE, "-cl-std=CL2.0", "--target", "opencl3.0+all")
        done = self.command(HOST.with_name("some_kernels"), bundle, loaded, "plain", "add", "get", "piped",
                            status=status)
        return (done.stdout + done.stderr).splitlines()

    def test_all_that_the_device_can_run(self) -> None:
        *others, piped = self.answers("")
        self.assertEqual(others, ["ok"] * 3)
        self.assertRegex(piped, "lacks: .*Pipes.*for the kernel piped")

    def test_only_what_is_named(self) -> None:
        self.assertEqual(self.answers("plain")[:2], ["ok", "the program was loaded without the kernel add"])

    def test_kernels_that_share_variables_stay_together(self) -> None:
        self.assertEqual(self.answers("add")[:3], ["the program was loaded without the kernel plain", "ok", "ok"])

    def test_a_kernel_that_the_device_cannot_run(self) -> None:
        self.assertIn("cannot run piped", self.answers("piped", status=1)[0])


class Devices(Loader):
    def setUp(self) -> None:
        super().setUp()
        self.use_driver("pocl")
        self.environment["POCL_DEVICES"] = "cpu cpu"

    def test_one_variant_serves_both(self) -> None:
        bundle = self.compile(SOURCE)
        self.assertEqual(self.results("first", bundle), "9 9")
        self.assertEqual(self.results("all", bundle), "9 9")

    def test_each_gets_its_own_variant(self) -> None:
        bundle = self.compile(BRANCHES, "-DOTHER=int")
        self.assertEqual(self.results("first", bundle), "1 2")
        self.assertEqual(self.results("all", bundle), "1 2")

    def test_a_module_beside_source(self) -> None:
        bundle = self.compile(SOURCE, f"--target=opencl3.0+{EXTENSION},define=M=20", "--embed-source")
        self.assertEqual(self.results("all", bundle), "29 9")

    def test_a_device_that_can_run_nothing(self) -> None:
        bundle = self.compile(SOURCE, f"--target=opencl3.0+{EXTENSION}")
        self.assertEqual(self.results("alone", bundle), "9")
        self.assertIn(EXTENSION, self.refusal("all", bundle))
        self.assertIn(EXTENSION, self.refusal("all", bundle, "0", ""))

    def test_a_device_with_other_signatures(self) -> None:
        self.assertEqual(self.results("alone", self.compile(BRANCHES, "-DOTHER=uint")), "1")


class SubDevices(Devices):
    def setUp(self) -> None:
        Loader.setUp(self)
        self.use_driver("intel")


class VendorOptions(Loader):
    def test_a_driver_gets_only_its_own(self) -> None:
        others = ["-cl-nv-maxrregcount=64", "-cl-amd-x", "-cl-arm-x", "-cl-qcom-x", "-qcom-x"]
        self.use_driver("pocl")
        self.environment["POCL_DEVICES"] = "cpu cpu"
        self.assertEqual(self.results("all", self.compile(SOURCE, *others, "-cl-intel-x", "-cl-mad-enable")), "9 9")
        self.assertIn("-cl-nv-verbose", self.refusal("all", "k.kfb", "0", "-cl-nv-verbose"))
        self.use_driver("intel")
        self.assertEqual(self.results("all", self.compile(SOURCE, *others)), "9 9")
        self.assertIn("-cl-intel-x", self.refusal("all", self.compile(SOURCE, "-cl-intel-x")))


class Macros(Loader):
    def setUp(self) -> None:
        super().setUp()
        self.use_driver("pocl")
        self.environment["POCL_DEVICES"] = "cpu cpu"

    def check_bundle(self, bundle: str | Path) -> None:
        self.assertEqual(self.results("all", bundle, "0", "-DN=2 -D N=3 -DM=20 -DFLAG=1 -DFLAG -w"), "23 23")
        for options in ("-DN=2", "-D N=2", "-DN", "-DN=", "-DN=3 -U N", "-DM=2", "-UM", "-DFLAG=0", "-DN(x)=3",
                        "-DOTHER", "-Ucl_khr_fp64"):
            with self.subTest(options):
                self.assertRegex(self.refusal("all", bundle, "0", options), "variant 0 .* was compiled with")
        self.assertEqual(self.results("all", bundle, "1", "-Werror -DN=2 -D M=100"), "102 102")

    def test_a_new_bundle(self) -> None:
        self.check_bundle(self.compile(SOURCE, "--target=opencl3.0,define=M=20", "--embed-source", "-DN=3", "-DFLAG"))
        self.assertEqual(self.results("all", "k.kfb", "1", "-DM=100"), "103 103")

    def test_a_value_in_quotation_marks(self) -> None:
        self.use_driver("intel")
        self.assertEqual(self.results("all", self.compile(SOURCE, "-DS=a b"), "0", '-DS="a b"'), "9 9")

    def test_a_released_bundle(self) -> None:
        self.check_bundle(RELEASED)

    def test_a_macro_that_names_an_include(self) -> None:
        (self.folder / "a.h").write_text(SOURCE)
        bundle = self.compile("#include NAME\n", "--target=opencl3.0", "--embed-source", "-DNAME=<a.h>", "-I.")
        self.assertIn("another -DNAME", self.refusal("all", bundle, "1", "-DNAME=<b.h>"))


class Secrets(Loader):
    def test_only_digests_are_recorded(self) -> None:
        values = ["secret" + "x" * (length - 6) for length in (6, 55, 56, 64, 200)]
        (self.folder / "words").write_text(f"-DA={values[0]}")
        bundle = self.compile(SOURCE, "@words", "-options", f"-D B={values[1]}", "-Xclang", f"-DC={values[2]}",
                              "-Xclang", "-D", "-Xclang", f"D(x)={values[3]}",
                              f"--target=opencl3.0+auto,define=E={values[4]},bits=64")
        listing = self.command(KILN, "list", "--json", bundle).stdout
        self.assertNotIn("secret", listing)
        variant = json.loads(listing)["variants"][0]
        digests = ["sha256:" + hashlib.sha256(value.encode()).hexdigest()[:16] for value in values]
        self.assertEqual(variant["build_options"], "-DA={} -DB={} -DC={} '-DD(x)={}'".format(*digests[:4]))
        self.assertIn(f",define=E={digests[4]},bits=64", variant["target"])


if __name__ == "__main__":
    main()
