"""The Vulkan loader: its interface, through vulkan.c, and reflection that kiln does not write."""

import os
import re
import shutil
from pathlib import Path

from scripts import KILN, ScriptTest, main

SOURCE = Path(__file__).resolve().with_name("kernels.cl")
CL_R = 0x10B0


class VulkanLoader(ScriptTest):
    def check(self, target: str) -> None:
        self.use_any_driver("vulkan")
        self.command(KILN, "compile", "-cl-std=CL1.2", "--target", target, "--parameter", "SKEW=9", SOURCE,
                     "-o", "kernels.kfb")
        self.assertEqual(self.command(KILN.parent / "tests/loaders/vulkan", "kernels.kfb").stdout, "")

    def test_descriptors(self) -> None:
        self.check("vulkan1.1")

    def test_addresses_through_extensions(self) -> None:
        self.check("vulkan1.1+all,addressing=physical")

    def run_mock_driver(self) -> None:
        self.command(KILN, "compile", "-cl-std=CL3.0", "--target", "vulkan1.1+all+cl_intel_required_subgroup_size",
                     SOURCE.with_name("demands.cl"), "-o", "demands.kfb")
        self.command(KILN.parent / "tests/loaders/mock_vulkan", "demands.kfb")

    def test_devices_that_no_driver_here_is(self) -> None:
        self.run_mock_driver()
        kept: dict[str, list[int]] = {"unable": [], "all": [64], "32-bit-only": [16, 64], "none": [16, 32, 64]}
        for name, widths in kept.items():
            self.command("spirv-val", "--target-env", "vulkan1.1", f"{name}.spv")
            listing = self.command("spirv-dis", f"{name}.spv").stdout
            modes = re.findall(r"OpExecutionMode (\S+) DenormPreserve (\d+)", listing)
            self.assertEqual([int(bits) for _, bits in modes], widths)
            self.assertEqual(len(set(modes)), len(modes))

    def test_through_spirv_cross(self) -> None:
        if not shutil.which("spirv-cross") and os.environ.get("CI") != "true":
            self.skipTest("spirv-cross is not installed")
        self.run_mock_driver()
        self.assertIn("optnone", self.command("spirv-cross", "--msl", "moltenvk-1.3.spv").stdout)
        self.command("spirv-val", "--target-env", "vulkan1.1", "moltenvk-1.4.spv")
        self.assertNotIn("OpFMul", self.command("spirv-dis", "moltenvk-1.4.spv").stdout)
        metal = self.command("spirv-cross", "--msl", "moltenvk-1.4.spv").stdout
        self.assertNotIn("optnone", metal)
        self.assertRegex(metal, r"fma\(.* \+ float4\(1\.0\), .*, float4\(-0\.0\)\)")
        hlsl = self.command("spirv-cross", "--hlsl", "--shader-model", "60", "moltenvk-1.3.spv").stdout
        self.assertIn("cbuffer", hlsl)

    def test_module_of_another_compiler(self) -> None:
        self.use_any_driver("vulkan")
        self.command("spirv-as", "--target-env", "vulkan1.2", SOURCE.with_name("foreign.spvasm"), "-o", "foreign.spv")
        self.command(KILN, "bundle", "foreign.spv", "-o", "foreign.kfb")
        done = self.command(KILN, "run", "foreign.kfb", "foreign", "--device", "vulkan", "--validate", "--print", "0",
                            "--global", "1,1", "--offset", "10,20", "uint[7]", "uint[]:3", "uint:5",
                            "image2d(2x2,r,unsigned_int32):100,101,102,103")
        self.assertEqual(done.stdout, f"0: 3, 5, 9, 41, 20, 100, {CL_R}\n")

    def test_filtering_in_the_shader(self) -> None:
        """As for a format that cannot be filtered: the constant is 1, and the sampler is a nearest one."""
        self.use_any_driver("vulkan")
        (self.folder / "mix.cl").write_text("""constant sampler_t linear = CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;
            kernel void k(global float *out, image1d_t image) { *out = read_imagef(image, linear, 0.75f).x; }""")
        listing = self.command(KILN, "--target", "vulkan1.1,no-workaround=far-coordinates", "--emit", "asm", "mix.cl",
                               "-o", "-").stdout
        listing = re.sub(r".*OpExtInst %void \S+ 4 .*", "", listing)  # the loader would set the constant
        listing = listing.replace("OpConstant %uint 36", "OpConstant %uint 20")
        for constant, value in (0, 8), (1, 10):
            changed = listing.replace("OpSpecConstant %uint 0", f"OpSpecConstant %uint {constant}")
            (self.folder / "mix.spvasm").write_text(changed)
            self.command("spirv-as", "--target-env", "vulkan1.1", "mix.spvasm", "-o", "mix.spv")
            self.command(KILN, "bundle", "mix.spv", "-o", "mix.kfb")
            done = self.command(KILN, "run", "mix.kfb", "k", "--device", "vulkan", "--validate", "--print", "0",
                                "float[1]", "image1d(2,r,float):8,16")
            self.assertEqual(done.stdout, f"out: {value}\n")

    def test_an_offset_that_the_module_cannot_take(self) -> None:
        self.use_any_driver("vulkan")
        (self.folder / "ids.cl").write_text("kernel void ids(global int *out) { out[get_global_id(0)] = 1; }")
        listing = self.command(KILN, "--target", "vulkan1.1", "--emit", "asm", "ids.cl", "-o", "-").stdout
        kept = [line for line in listing.splitlines() if "RegionOffset" not in line]
        (self.folder / "ids.spvasm").write_text("\n".join(kept))
        self.command("spirv-as", "--target-env", "vulkan1.1", "ids.spvasm", "-o", "ids.spv")
        self.command(KILN, "bundle", "ids.spv", "-o", "ids.kfb")
        done = self.command(KILN, "run", "ids.kfb", "ids", "--device", "vulkan", "--offset", "2", "int[4]", status=2)
        self.assertIn("takes no global offset", done.stderr)


if __name__ == "__main__":
    main()
