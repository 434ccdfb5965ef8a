"""What the OpenCL loader changes in a module for PoCL, and for other drivers. The kernel tests check the results."""

import re
import struct
from pathlib import Path

from scripts import KILN, ScriptTest, main

REWRITE = KILN.parent / "tests/opencl/rewrite"
KERNELS = Path(__file__).resolve().parent.parent / "kernels"
MAX_BOUND = 0x3FFFFF
MODULE = """OpCapability Addresses
OpCapability Kernel
OpCapability Int64
OpMemoryModel Physical64 OpenCL
OpEntryPoint Kernel %k "k" %id {listed}
OpDecorate %id BuiltIn GlobalInvocationId
{decorations}
%void = OpTypeVoid
%int = OpTypeInt 32 0
%long = OpTypeInt 64 0
%int3 = OpTypeVector %int 3
%long3 = OpTypeVector %long 3
%narrow = OpTypePointer Input %int3
%wide = OpTypePointer Input %long3
%f = OpTypeFunction %void %int
%id = OpVariable %wide Input
{variables}
%k = OpFunction %void None %f
%n = OpFunctionParameter %int
%entry = OpLabel
OpBranch %loop
%loop = OpLabel
%value = OpLoad %long3 %id
{body}
%end = OpLabel
OpReturn
OpFunctionEnd
"""
LOOP = "OpSwitch %n %end 1000 %loop"


def loads(text: str, built_in: str) -> list[str]:
    """The results of the loads of a variable that the module must have."""
    variable, = re.findall(rf"OpDecorate (%\d+) BuiltIn {built_in}\n", text)
    return re.findall(rf"(%\d+) = OpLoad %\d+ {variable}\b", text)


class Rewrites(ScriptTest):
    def compile(self, source: str, *options: str) -> None:
        self.command(KILN, KERNELS / source, "--emit", "spirv", "-o", "in.spv", *options)

    def assemble(self, body: str, listed: str = "", decorations: str = "", variables: str = "") -> None:
        text = MODULE.format(body=body, listed=listed, decorations=decorations, variables=variables)
        (self.folder / "in.spvasm").write_text(text)
        self.command("spirv-as", "--target-env", "spv1.0", "in.spvasm", "-o", "in.spv")

    def rewrite(self, kind: str) -> str:
        """Checks that the module is valid before and after, and returns its new text."""
        self.command("spirv-val", "in.spv")
        self.command(REWRITE, kind, "in.spv", "out.spv")
        self.command("spirv-val", "out.spv")
        return self.command("spirv-dis", "--raw-id", "out.spv").stdout

    def assert_unchanged(self) -> None:
        self.rewrite("ids")
        self.assertEqual((self.folder / "in.spv").read_bytes(), (self.folder / "out.spv").read_bytes())

    def test_global_ids_of_kilns_modules(self) -> None:
        for options in (["opencl1.2"], ["opencl3.0,bits=32"], ["opencl3.0,spirv=1.4"],
                        ["opencl3.0", "-gline-tables-only"], ["opencl3.0", "-O0"], ["opencl3.0", "-create-library"]):
            with self.subTest(options):
                self.compile("groups/global-id-after-loop.cl", "--target", *options)
                text = self.rewrite("ids")
                self.assertTrue(loads(text, "EnqueuedWorkgroupSize"))
                self.assertFalse(loads(text, "GlobalInvocationId"))

    def test_a_kernel_in_one_part_stays(self) -> None:
        self.assemble("OpBranch %end")
        self.assert_unchanged()

    def test_a_loop_that_only_a_switch_repeats(self) -> None:
        self.assemble(LOOP)
        self.assertEqual(self.rewrite("ids").count("OpIMul"), 1)

    def test_two_variables_for_the_global_id(self) -> None:
        self.assemble("%again = OpLoad %long3 %other\n" + LOOP, "%other",
                      "OpDecorate %other BuiltIn GlobalInvocationId", "%other = OpVariable %wide Input")
        text = self.rewrite("ids")
        self.assertEqual((text.count("OpIMul"), text.count("BuiltIn GlobalOffset")), (2, 1))

    def test_a_local_id_of_another_type(self) -> None:
        self.assemble(LOOP, "%local", "OpDecorate %local BuiltIn LocalInvocationId",
                      "%local = OpVariable %narrow Input")
        self.assert_unchanged()

    def test_a_module_with_no_ids_to_spare(self) -> None:
        self.assemble(LOOP)
        module = bytearray((self.folder / "in.spv").read_bytes())
        struct.pack_into("<I", module, 12, MAX_BOUND - 5)
        (self.folder / "in.spv").write_bytes(module)
        self.assert_unchanged()

    def test_no_zero_of_pocls_is_left(self) -> None:
        for source in ("groups/load-before-barrier.cl", "control/uniform-loop-in-divergent-loop.cl"):
            with self.subTest(source):
                self.compile(source, "--target", "opencl3.0+all")
                text = self.rewrite("zeros")
                uses = [text.split().count(result) - 1 for result in loads(text, "WorkDim")]
                self.assertEqual(set(uses), {0})

    def test_only_the_kernels_own_maximum_is_left(self) -> None:
        source = self.folder / "k.cl"
        for kind in ("uchar", "uint", "ulong", "float4", "short16"):
            with self.subTest(kind):
                source.write_text(f"kernel void k(global {kind} *p, global uint *q) {{ size_t i = get_global_id(0);"
                                  f"{kind} v = p[i]; barrier(CLK_GLOBAL_MEM_FENCE); p[i ^ 1] = v;"
                                  "q[i] = max((uint)i, 8u); }")
                self.compile(str(source), "--target", "opencl3.0+all")
                self.assertEqual(self.rewrite("ids").count("u_max"), 2)
                self.assertEqual(self.rewrite("zeros").count("u_max"), 1)


if __name__ == "__main__":
    main()
