"""A small device kit runs by itself, and reports what goes wrong."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from drivers import TESTS
from scripts import KILN, ScriptTest, main

KERNEL = """
//! run twice --global 2  int[]:20,21
//! expect data 40, 42
//! prints 1 has 21
//! prints 0 has 20
kernel void twice(global int *data)
{
    int i = get_global_id(0);
    printf("%d has %d\\n", i, data[i]);
    data[i] *= 2;
}
"""


class Kit(ScriptTest):
    made = tempfile.TemporaryDirectory(prefix="kiln-test-")

    def setUp(self) -> None:
        super().setUp()
        self.use_any_driver("opencl")  # which computes the benchmark's expected values
        original = Path(self.made.name, "kit")
        if not original.exists():
            (self.folder / "twice.cl").write_text(KERNEL)
            self.command(sys.executable, TESTS / "kit/make_kit.py", "--build", KILN.parent, "--output", original,
                         "twice.cl", "bench/histogram.cl")
        self.kit = Path(shutil.copytree(original, self.folder / "a kit"))

    def run_kit(self, api: str, *words: str, status: int = 0) -> str:
        self.use_any_driver(api)
        self.environment["PATH"] = os.devnull
        return self.command(self.kit / "run", "--device", f"{api}:0", *words, status=status).stdout

    def edit_plan(self, old: str, new: str) -> None:
        plan = self.kit / "tests.txt"
        self.assertIn(old, plan.read_text())
        plan.write_text(plan.read_text().replace(old, new, 1))

    def test_it_prints_results_and_times(self) -> None:
        for api, twin in ("opencl", "source"), ("vulkan", "glsl" if shutil.which("glslangValidator") else None):
            report = self.run_kit(api, "-v")
            self.assertRegex(report, r"PASSED \S+twice.cl \[default default\]")
            self.assertRegex(report, r"histogram +kiln +\d+\.\d+ ms\n")
            if twin:
                self.assertRegex(report, rf"histogram +{twin} +\d+\.\d+ ms +kiln takes \d+\.\d+x")
            self.assertRegex(report, r"\n[1-9]\d* passed, 0 failed, 0 skipped\n$")

    def test_a_wrong_value_fails_one_test(self) -> None:
        self.edit_plan("40,42", "40,43")
        self.assertRegex(self.run_kit("vulkan", "twice", status=1),
                         r"(?s)\[1\] is 42 .* not 43.*[1-9] passed, 1 failed")

    def test_wrong_text_fails_one_test(self) -> None:
        self.edit_plan("1 has 21", "1 has 22")
        self.assertRegex(self.run_kit("vulkan", "twice", status=1), r"(?s)expected '1 has 22'.*[1-9] passed, 1 failed")

    def test_it_goes_on_after_a_crash_and_a_hang(self) -> None:
        launcher = self.kit / "bin/launcher"
        launcher.rename(self.kit / "bin/real")
        launcher.write_text("#!/bin/sh\n"
                            "[ -e crashed ] || { : >crashed; kill -SEGV $$; }\n"
                            "[ -e hung ] || { : >hung; read -r request; read -r another; }\n"
                            'exec bin/real "$@"\n')
        launcher.chmod(0o755)
        self.assertRegex(self.run_kit("vulkan", "--wait", "10", "twice", status=1),
                         r"(?s)ended \(Segmentation fault\).*no answer in 10 s.*[1-9] passed, 2 failed")

    def test_no_device_is_no_success(self) -> None:
        self.environment.update(OCL_ICD_VENDORS=os.devnull, VK_ICD_FILENAMES=os.devnull)
        self.assertIn("no OpenCL or Vulkan device", self.command(self.kit / "run", status=1).stderr)


if __name__ == "__main__":
    main()
