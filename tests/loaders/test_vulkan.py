"""Runs vulkan.c, the test of the Vulkan loader's interface."""

from pathlib import Path

from scripts import KILN, ScriptTest, main

SOURCE = Path(__file__).resolve().with_name("kernels.cl")


class VulkanLoader(ScriptTest):
    def check(self, target: str) -> None:
        self.use_any_driver("vulkan")
        self.command(KILN, "compile", "-cl-std=CL1.2", "--target", target, SOURCE, "-o", "kernels.kfb")
        self.assertEqual(self.command(KILN.parent / "tests/loaders/vulkan", "kernels.kfb").stdout, "")

    def test_descriptors(self) -> None:
        self.check("vulkan1.1")

    def test_addresses_through_extensions(self) -> None:
        self.check("vulkan1.1+all,addressing=physical")


if __name__ == "__main__":
    main()
