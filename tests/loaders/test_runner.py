"""The kernel test runner must fail whatever is wrong, or no kernel test would mean anything."""

import sys

from drivers import TESTS
from scripts import KILN, ScriptTest, main

KERNEL = """
kernel void copy(global float *out, global const float *in) { out[get_global_id(0)] = in[get_global_id(0)]; }
kernel void greet(int times) { printf("hello %d\\n", times); }
"""
COPY = "run copy --global 4  float[4]  float[]:1,-0,nan,0x1.000004p0\n"
RIGHT = [
    COPY + "expect out 1, -0, -nan, 0x1.000004p0",
    COPY + "expect out 1, 0, _, 1 ulp=2",
    COPY + "expect 0[3] 1.25 abs=0.25",
    COPY + "expect out uint:0x3f800000, 0x80000000, _, 0x3f800002",
    "run copy --global 3  half[6]  half[]:1, 65519, 65520, 0x1p-24, 0x1p-25, 0x1.ffep-1\n"
    "expect out ushort:0x3c00, 0x7bff, 0x7c00, 1, 0, 0x3c00",
    "run copy --global 2  ulong[1]  ulong[1]:random(0)\nexpect out 0xe220a8397b1dcdaf",
    "run greet 2\nprints hello 2",
    "has OpEntryPoint\nlacks OpKill",
]
WRONG = [
    COPY + "expect out 1, 0, nan, 0x1.000004p0",
    COPY + "expect out 1, -0, 0, 1 abs=inf",
    COPY + "expect out 1, 0, _, 1 ulp=1",
    COPY + "expect out 1",
    COPY + "expect out[4] 0",
    COPY + "expect out hash 00000000",
    COPY + "expect result 1",
    "run greet 2\nprints hello 3",
    "run greet 2\nprints hello 2\nprints hello 2",
    "run greet 2\nrun greet 2\nprints hello 2",
    "has OpKill",
    "lacks OpEntryPoint",
    "error .",
    "warning .",
    "selects DRIVER 1",
]


class Runner(ScriptTest):
    def run_cases(self, cases: list[str], status: int, driver: str = "") -> str:
        """Returns the last line of the report."""
        driver = driver or self.use_any_driver("vulkan")
        text = "targets vulkan1.1\nmodes default\n" + "".join(f"case {i}\n{case}\n" for i, case in enumerate(cases))
        directives = "".join(f"//! {line}\n" for line in text.replace("DRIVER", driver).splitlines())
        (self.folder / "test.cl").write_text(directives + KERNEL)
        return self.command(sys.executable, TESTS / "harness/run_kernels.py", "--build", KILN.parent, "-d", driver,
                            "test.cl", status=status).stdout.splitlines()[-1]

    def test_right(self) -> None:
        self.assertEqual(self.run_cases(RIGHT, 0), f"{len(RIGHT)} passed, 0 failed, 0 skipped")

    def test_wrong(self) -> None:
        self.assertEqual(self.run_cases(WRONG, 1), f"0 passed, {len(WRONG)} failed, 0 skipped")

    def test_checking_nothing(self) -> None:
        self.assertRegex(self.run_cases([COPY], 1), "^0 passed")

    def test_missing_driver(self) -> None:
        self.environment.update(KILN_DRIVERS=str(self.folder), CI="")
        self.assertEqual(self.run_cases(RIGHT[:1], 0, "lavapipe"), "0 passed, 0 failed, 1 skipped")
        self.environment.update(CI="true")
        self.assertEqual(self.run_cases(RIGHT[:1], 1, "lavapipe"), "0 passed, 1 failed, 0 skipped")


if __name__ == "__main__":
    main()
