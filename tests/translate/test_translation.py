"""The translation to OpenCL C as users meet it. The kernel tests check its results, under --translate."""

import json
import os
import re
import shutil
import struct

from scripts import KILN, ScriptTest, main

CLANG = os.environ.get("CLANG", "clang-22")
HOST = KILN.parent / "tests/opencl/devices"
SIMPLE = "kernel void k(global int *p) { *p = 42; }\n"
DEVICE = {"name": "old", "api": "opencl", "version": "1.2", "address_bits": 64,
          "features": ["__opencl_c_int64", "CL1.2"]}
LOOPS = """typedef struct { int a; float b[3]; } S;
__attribute__((reqd_work_group_size(4, 1, 1)))
kernel void k(global int *restrict out, S s, int n)
{
    local int shared[4];
    int i = get_local_id(0), sum = s.a;
    __attribute__((opencl_unroll_hint(1))) for (int j = 0; j < n; j++) {
        shared[i] = j * i;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (j & 1)
            sum += shared[3 - i];
        else
            sum -= (int)s.b[j % 3];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[i] = sum;
}
"""
# The second kernel gets printf's format from the host, which OpenCL C forbids.
MIXED = SIMPLE + "kernel void given(constant char *format) { printf(format, 1); }\n"
EMPTY_FIRST = """OpCapability Addresses
OpCapability Kernel
OpMemoryModel Physical64 OpenCL
OpEntryPoint Kernel %k "k"
%void = OpTypeVoid
%int = OpTypeInt 32 0
%E = OpTypeStruct
%S = OpTypeStruct %E %int
%z = OpConstantNull %S
%p = OpTypePointer CrossWorkgroup %S
%f = OpTypeFunction %void %p
%k = OpFunction %void None %f
%a = OpFunctionParameter %p
%l = OpLabel
OpStore %a %z
OpReturn
OpFunctionEnd
"""
# Copies { 1, { { 2, 3 }, { 4, 5 } } } from a padded struct to a packed one.
COPY_LOGICAL = """OpCapability Addresses
OpCapability Kernel
OpCapability Int16
OpMemoryModel Physical64 OpenCL
OpEntryPoint Kernel %k "k"
OpDecorate %Pair2 CPacked
OpDecorate %S2 CPacked
%void = OpTypeVoid
%short = OpTypeInt 16 0
%int = OpTypeInt 32 0
%s1 = OpConstant %short 1
%s2 = OpConstant %short 2
%i3 = OpConstant %int 3
%s4 = OpConstant %short 4
%i5 = OpConstant %int 5
%two = OpConstant %int 2
%Pair = OpTypeStruct %short %int
%Pair2 = OpTypeStruct %short %int
%Array = OpTypeArray %Pair %two
%Array2 = OpTypeArray %Pair2 %two
%S = OpTypeStruct %short %Array
%S2 = OpTypeStruct %short %Array2
%first = OpConstantComposite %Pair %s2 %i3
%second = OpConstantComposite %Pair %s4 %i5
%array = OpConstantComposite %Array %first %second
%value = OpConstantComposite %S %s1 %array
%p = OpTypePointer CrossWorkgroup %S2
%f = OpTypeFunction %void %p
%k = OpFunction %void None %f
%out = OpFunctionParameter %p
%l = OpLabel
%copy = OpCopyLogical %S2 %value
OpStore %out %copy
OpReturn
OpFunctionEnd
"""
# Arrays of pointers, of events and of two dimensions, and a mad that starts a loop, beside a product that is not fused.
FORMS = """#pragma OPENCL FP_CONTRACT OFF
kernel void k(global float *p, int n)
{
    local float tile[2][2];
    global float *rows[2] = { p + 2, p };
    event_t events[2];
    for (int i = 0; i < n; i++)
        events[i] = async_work_group_copy(tile[i], rows[i], 2, 0);
    wait_group_events(n, events);
    float2 sum = 1;
    for (int i = 0; i < n; i++)
        sum = mad(sum, (float2)(-2, 2), (float2)(tile[i][0], tile[i][1]));
    p[0] = sum.x * p[1] + p[2];
    p[1] = sum.y;
}
"""


class Translation(ScriptTest):
    def compile(self, source: str, *options: str) -> str:
        (self.folder / "k.cl").write_text(source)
        self.command(KILN, "k.cl", *(options if "--target" in options else ["--target", "opencl3.0+all", *options]))
        return "k.kfb"

    def text(self, bundle: str) -> str:
        return self.command(KILN, "extract", bundle, "--source", "-o", "-").stdout

    def select(self, bundle: str, *options: str, status: int = 0, **changes: object) -> str:
        (self.folder / "device.json").write_text(json.dumps({**DEVICE, **changes}))
        done = self.command(KILN, "select", bundle, "--profile", "device.json", *options, status=status)
        return done.stdout + done.stderr


class Text(Translation):
    def test_it_is_structured_and_keeps_the_interface(self) -> None:
        text = self.text(self.compile(LOOPS))
        self.assertNotIn("goto", text)
        self.assertRegex(text, r"#pragma unroll 1\s+for \(;;\)")
        self.assertRegex(text, r"reqd_work_group_size\(4, 1, 1\)\)\)\s+__kernel void k\(global int \*restrict out, "
                               r"\w+ s, int n\)")

    def test_clang_takes_it_for_gpus(self) -> None:
        (self.folder / "out.cl").write_text(self.text(self.compile(LOOPS)))
        for target in ("nvptx64-nvidia-nvcl", "amdgcn-amd-amdhsa"):
            self.command(CLANG, "-cc1", "-triple", target, "-finclude-default-header", "-fdeclare-opencl-builtins",
                         "-cl-std=CL1.2", "-emit-llvm", "out.cl")

    def test_deep_nesting_is_flattened(self) -> None:
        body = "".join(f"if (p[{i}]) {{ p[{i + 1}] += 1; " for i in range(200)) + "p[0]--; }" * 200
        bundle = self.compile(f"kernel void k(global volatile int *p) {{ {body} }}")
        self.assertNotIn("\t" * 60, self.text(bundle))
        self.assertEqual(self.command(KILN, "verify", bundle).stderr, "")

    def test_embedded_source_is_what_a_driver_gets(self) -> None:
        self.assertIn(SIMPLE, self.text(self.compile(SIMPLE, "--embed-source")))

    def test_vulkan_has_none(self) -> None:
        done = self.command(KILN, "extract", self.compile(SIMPLE, "--target", "vulkan1.1"), "--source", "-o", "out.cl",
                            status=1)
        self.assertIn("is for Vulkan", done.stderr)
        self.assertFalse((self.folder / "out.cl").exists())

    def test_verify_reports_what_clang_says(self) -> None:
        bundle = self.compile(SIMPLE)
        self.environment["KILN_CLANG"] = str(self.folder / "clang")
        (self.folder / "clang").write_text(f'#!/bin/sh\nexec {CLANG} "$@" -Dglobal=nonsense\n')
        (self.folder / "clang").chmod(0o755)
        self.assertIn("clang rejects the OpenCL C of variant 0", self.command(KILN, "verify", bundle, status=1).stderr)

    def test_zeros_for_a_struct_that_starts_with_an_empty_one(self) -> None:
        (self.folder / "k.spvasm").write_text(EMPTY_FIRST)
        self.command("spirv-as", "--target-env", "spv1.0", "k.spvasm", "-o", "k.spv")
        self.command(KILN, "bundle", "k.spv", "-o", "k.kfb")
        self.assertEqual(self.command(KILN, "verify", "k.kfb").stderr, "")

    def test_a_damaged_module_is_refused(self) -> None:
        self.compile(SIMPLE, "--emit", "spirv", "-o", "k.spv")
        words = [word for word, in struct.iter_unpack("<I", (self.folder / "k.spv").read_bytes())]
        store = next(i for i, word in enumerate(words) if word == 3 << 16 | 62)
        words[store + 2] = words[store + 1] + 1000
        (self.folder / "k.spv").write_bytes(struct.pack(f"<{len(words)}I", *words))
        self.command(KILN, "bundle", "--no-validate", "k.spv", "-o", "k.kfb")
        done = self.command(KILN, "extract", "k.kfb", "--source", "-o", "-", status=1)
        self.assertIn("the kernel 'k' is not valid SPIR-V", done.stderr)


class Selection(Translation):
    def test_spirv_then_source_then_translation(self) -> None:
        self.assertIn("variant 0 (opencl3.0+all), translated to OpenCL C", self.select(self.compile(SIMPLE)))
        bundle = self.compile(SIMPLE, "--embed-source")
        self.assertIn("gets variant 1 (source)\n", self.select(bundle))
        self.assertIn("gets variant 0 (opencl3.0+all)\n", self.select(bundle, spirv=["1.0"]))

    def test_a_device_without_a_compiler_gets_none(self) -> None:
        self.assertIn("does not take", self.select(self.compile(SIMPLE), status=1, features=["__opencl_c_int64"]))

    def test_a_kernel_needs_its_features(self) -> None:
        bundle = self.compile(SIMPLE + "kernel void g(global int *p, local int *q) { *(*p ? (int *)p : q) = 1; }",
                              "-cl-std=CL2.0")
        self.assertIn("translated", self.select(bundle, "--kernel", "k"))
        self.assertIn("GenericPointer", self.select(bundle, "--kernel", "g", status=1))
        self.assertIn("GenericPointer", self.select(bundle, status=1, version="2.0"))
        self.assertIn("translated", self.select(bundle, version="2.0", features=["__opencl_c_int64", "CL1.2", "CL2.0"]))

    def test_device_enqueue_is_known_to_be_lost(self) -> None:
        bundle = self.compile("kernel void k(global int *p) { *p = is_valid_event(create_user_event()); }",
                              "-cl-std=CL2.0")
        self.assertIn("DeviceEnqueue", self.select(bundle, status=1, version="2.0",
                                                   features=["__opencl_c_int64", "CL1.2", "CL2.0"]))


class Loading(Translation):
    def setUp(self) -> None:
        super().setUp()
        self.use_driver("pocl3")
        self.environment["POCL_DEVICES"] = "pthread pthread"

    def test_a_refused_kernel_leaves_the_others(self) -> None:
        bundle = self.compile(MIXED)
        self.assertIn("the kernel 'given' gives printf a format", self.command(KILN, "verify", bundle).stderr)
        self.assertEqual(self.command(HOST, "all", bundle).stdout, "42 42 ")
        self.assertIn("not a string literal", self.command(KILN, "run", bundle, "given", "char[4]", status=1).stderr)

    def test_the_hosts_macros_do_not_act_twice(self) -> None:
        bundle = self.compile(SIMPLE, "-Dalways_inline=-", "-D", "may_alias=-")
        self.assertEqual(self.command(HOST, "alone", bundle, "0", "-Dalways_inline=- -D may_alias=-").stdout, "42 ")

    def test_kernels_named_like_parts_of_the_text(self) -> None:
        names = ("atomic_float", "to_local", "memory_order", "_f1", "_uint")
        source = "".join(f"kernel void {name}(global int *p, int n) {{ *p = n + {i}; }}\n"
                         for i, name in enumerate(names))
        # Writing to a 3D image has the text built as OpenCL C 3.0.
        newer = """#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
            kernel void k(write_only image3d_t image) { write_imagef(image, (int4)0, (float4)1); }"""
        bundle = self.compile(source + newer, "-cl-std=CL1.2")
        self.assertEqual(self.command(KILN, "verify", bundle).stderr, "")
        for i, name in list(enumerate(names))[::4]:
            self.assertRegex(self.command(KILN, "run", bundle, name, "int[1]", "70").stdout, rf"\b7{i}\b")

    def test_another_compilers_module(self) -> None:
        (self.folder / "k.cl").write_text(LOOPS)
        if "llvm-spirv" in self.command(CLANG, "-###", "--target=spirv64", "-c", "k.cl").stderr:
            self.skipTest("this clang has no SPIR-V backend")
        for level in ("-O0", "-O2"):
            self.command(CLANG, "--target=spirv64", level, "-c", "k.cl", "-o", "k.spv")
            self.command(KILN, "bundle", "k.spv", "-o", "k.kfb")
            done = self.command(KILN, "run", "k.kfb", "k", "--global", "4", "--local", "4", "int[4]",
                                "int:5,float:1,2,3", "4")
            self.assertRegex(done.stdout, r"\b13\W+9\W+5\W+1\b")

    def test_arrays_and_mad(self) -> None:
        bundle = self.compile(FORMS)
        self.assertRegex(self.text(bundle), r"(?s)FP_CONTRACT OFF.*FP_CONTRACT ON")
        done = self.command(KILN, "run", bundle, "k", "--global", "1", "--local", "1", "float[]:1,2,3,4", "2")
        self.assertRegex(done.stdout, r"(?<![-\d])1\W+14\W+3\W+4\b")

    def test_a_logical_copy_changes_the_layout(self) -> None:
        (self.folder / "k.spvasm").write_text(COPY_LOGICAL)
        self.command("spirv-as", "--target-env", "spv1.4", "k.spvasm", "-o", "k.spv")
        self.command(KILN, "bundle", "k.spv", "-o", "k.kfb")
        done = self.command(KILN, "run", "k.kfb", "k", "ushort[7]")
        self.assertRegex(done.stdout, r"\b1\W+2\W+3\W+0\W+4\W+5\W+0\b")

    def test_the_library_needs_only_opencl_1_2(self) -> None:
        if not shutil.which("objdump"):
            self.skipTest("objdump is not installed")
        symbols = self.command("objdump", "-T", KILN.parent / ".libs/libkiln-opencl.so").stdout
        versions = set(re.findall(r"OPENCL_(\d\.\d)", symbols))
        self.assertTrue(versions)
        self.assertLessEqual(versions, {"1.0", "1.1", "1.2"})


if __name__ == "__main__":
    main()
