"""Runs host.c on the OpenCL drivers."""

from pathlib import Path

from scripts import KILN, ScriptTest, main

HERE = Path(__file__).resolve().parent
HOST = KILN.parent / "tests/opencl/host"


class Intel(ScriptTest):
    debug_information, at_o0 = "kept", "unoptimised"

    def setUp(self) -> None:
        super().setUp()
        self.use_driver(type(self).__name__.lower())

    def compile(self, source: str, *options: str) -> str:
        bundle = f"{Path(source).name}.kfb"
        self.command(KILN, "--target", "opencl3.0+all", "-cl-std=CL2.0", *options, HERE / source, "-o", bundle)
        return bundle

    def test_libraries_call_each_other(self) -> None:
        kernels = self.compile("kernels.cl", "-create-library")
        library = self.compile("library.cl", "-create-library", "-g")
        self.assertEqual(self.command(HOST, "link", kernels, library).stdout, "120.125 7 0 0\n")

    def test_debug_information_goes_only_to_drivers_that_take_it(self) -> None:
        for levels, built in ((("-O0", "-O2"), "optimised"), (("-O2", "-O0"), self.at_o0)):
            bundle = self.compile("../kernels/debug/variables.cl", "-g", *levels)
            self.assertEqual(self.command(HOST, "debug", bundle).stdout, f"{self.debug_information}, {built}\n")

    def test_pipes(self) -> None:
        self.assertEqual(self.command(HOST, "pipes", self.compile("kernels.cl", "-DPIPES")).stdout, "8 5 1 35\n")


class Pocl(Intel):
    debug_information, at_o0 = "stripped", "optimised"

    def test_pipes(self) -> None:
        refusal = self.command(HOST, "pipes", self.compile("kernels.cl", "-DPIPES"), status=1).stderr
        self.assertRegex(refusal, "(?i)pipes")


if __name__ == "__main__":
    main()
