"""What +auto builds: branches, fallbacks, and kernels that some variants leave out."""

import json
import re
import struct
import subprocess

from cli_support import KILN, CliTest, kernel, testing
from scripts import main

CONTROLS = ("shaderRoundingModeRTEFloat32", "shaderSignedZeroInfNanPreserveFloat32")
SUBGROUPS = ("subgroupVote", "subgroupArithmetic", "subgroupBallot", "subgroupShuffle")
MANY = ("cl_khr_fp16", "cl_khr_fp64", "cl_khr_subgroups", "cl_khr_extended_bit_ops", "cl_khr_int64_base_atomics",
        "cl_khr_mipmap_image", "cl_khr_gl_msaa_sharing", "cl_amd_media_ops")


class AutoTest(CliTest):
    def gets(self, device: str, *features: str, name: str = "") -> int | None:
        """The variant for a device such as "opencl1.2", for the named kernel or for all."""
        profile: dict[str, object] = {"api": device[:6], "version": device[6:], "features": features}
        if device.startswith("opencl"):
            profile |= {"spirv": ["1.0"], "address_bits": 64, "features": [*features, "__opencl_c_int64"]}
        self.write("device.json", json.dumps(profile))
        done = subprocess.run([KILN, "select", "k.kfb", "--profile", "device.json", *(["--kernel", name] * bool(name))],
                              cwd=self.folder, capture_output=True, text=True)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        found = re.search(r"gets variant (\d+)", done.stdout)
        return int(found[1]) if found and not done.returncode else None

    def target_for(self, device: str, *features: str, name: str = "") -> str | None:
        index = self.gets(device, *features, name=name)
        return None if index is None else self.targets()[index]

    def module_for(self, device: str, *features: str, name: str = "") -> bytes:
        index = self.gets(device, *features, name=name)
        assert index is not None
        return self.extract(index)

    def check_each_builds_alone(self, *options: str) -> None:
        for index, target in enumerate(self.targets()):
            alone = self.execute(KILN, *options, "--target", target, "--emit", "spirv", "k.cl", "-o", "-").stdout
            self.assertEqual(self.extract(index), alone, target)


class Branches(AutoTest):
    def test_default_targets(self) -> None:
        self.write("k.cl", kernel("1", "// #ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable"))
        self.assertRegex(self.kiln("k.cl"), "(?s)built opencl3.0.all and vulkan1.1.all.*needs at least Vulkan 1.1 ")
        self.assertEqual(self.targets(), ["opencl3.0+all", "vulkan1.1+all"])
        self.assertEqual(self.kiln("-q", "k.cl"), "")

    def test_each_combination_is_built_with_more_features_first(self) -> None:
        self.write("k.cl", testing("cl_khr_fp16", "cl_khr_subgroups"))
        self.assertIn("k.cl tests cl_khr_fp16 and k.cl tests cl_khr_subgroups", self.kiln("k.cl"))
        choices = [f"{a}cl_khr_fp16{b}cl_khr_subgroups" for a in "+-" for b in "+-"]
        self.assertEqual(self.targets(), [f"{e}+all{c}" for e in ("opencl3.0", "vulkan1.1") for c in choices])
        for index, (target, value) in enumerate(zip(self.targets(), (4099, 4097, 4098, 4096) * 2)):
            alone = self.execute(KILN, "--target", target, "--emit", "spirv", "k.cl", "-o", "-").stdout
            self.assertEqual(self.extract(index), alone)
            self.assertIn(value.to_bytes(4, "little"), alone)

    def test_tests_in_headers_that_only_some_variants_include(self) -> None:
        self.write("k.cl", '#ifndef cl_khr_fp64\n#include "single.h"\n#endif\n' + kernel())
        self.write("single.h", "#define JOIN(a, b) a##b\n#if JOIN(cl_khr_, fp16)\nkernel void h(void) {}\n#endif\n")
        self.assertIn("single.h tests cl_khr_fp16", self.kiln("--target", "opencl3.0+auto", "k.cl"))
        self.assertEqual(len(self.targets()), 3)

    def test_synonyms_and_implications_do_not_multiply(self) -> None:
        self.write("k.cl", testing("cl_khr_fp64", "__opencl_c_fp64", "__opencl_c_subgroups", "cl_khr_subgroup_ballot"))
        self.kiln("-cl-std=CL3.0", "--target", "opencl3.0+auto", "k.cl")
        self.assertEqual(len(self.targets()), 2 * 3)

    def test_a_rejected_combination_is_left_out(self) -> None:
        self.write("k.cl", kernel("1", "#ifndef cl_khr_fp64\n#error needs doubles\n#endif"))
        self.assertRegex(self.kiln("-q", "k.cl"),  # as the rules for make and CMake run it
                         r"warning: opencl3.0\+all-cl_khr_fp64 and .* left out.*k.cl:2:2.*needs doubles")
        self.assertEqual(self.targets(), ["opencl3.0+all+cl_khr_fp64", "vulkan1.1+all+cl_khr_fp64"])
        self.assertEqual(self.kiln("-q", "-w", "k.cl"), "")

    def test_a_combination_that_lacks_what_the_source_uses_loses_the_kernel(self) -> None:
        for macro, value, *options in [
            ("cl_khr_fp64", "sqrt((double2)DBL_MAX * out[1]).x", "-Werror"),
            ("cl_khr_fp16", "(half)out[1]", "-Werror"),
            ("cl_khr_int64_base_atomics", "atom_inc((global long *)out)", "-Werror"),
            ("__opencl_c_subgroups", "sub_group_reduce_add(1)", "-cl-std=CL3.0", "-Werror"),
            ("cl_khr_subgroup_ballot", "sub_group_ballot(1).x", "-cl-std=CLC++2021"),
        ]:
            with self.subTest(macro):
                enable = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n" * (macro == "cl_khr_fp16")
                self.write("k.cl", kernel(value, f"#ifdef {macro}\n{enable}#define USED\n#endif\n"
                                                 "#ifdef USED\nkernel void other(void) {}\n#endif"))
                self.kiln("--target=opencl3.0+auto", *options, "k.cl")
                self.assertEqual(self.targets()[0], f"opencl3.0+all+{macro}")
                self.assertIsNone(self.gets("opencl3.0", name="k"))

    def test_any_other_error_in_a_branch_fails(self) -> None:
        for test, branch, pattern, *options in [
            ("ifdef", "constant double x = 0.5d0;", "invalid suffix"),
            ("ifndef", "constant float x = typo;", "typo"),
            ("ifndef", "constant double x = 1; constant float y = typo;", "typo"),
            ("ifdef", '#include "absent.h"', "absent.h"),
            ("ifdef", "#eror", "invalid preprocessing directive"),
            ("ifdef", "#warning careful", "careful", "-Werror"),
            ("ifndef", "static void idle(void) { int unused; }", "unused", "-Wall", "-Werror"),
        ]:
            with self.subTest(branch):
                self.write("k.cl", kernel("1", f"#{test} cl_khr_fp64\n{branch}\n#endif"))
                self.refuses(1, rf"(?s)k.cl:2:\d+: [a-z ]*error: [^\n]*{pattern}.*only for", *options, "k.cl")

    def test_an_api_that_the_source_rejects_is_left_out(self) -> None:
        self.write("k.cl", kernel("1", "#ifndef cl_khr_mipmap_image\n#error needs mipmaps\n#endif"))
        self.assertRegex(self.kiln("k.cl"), r"vulkan1.1\+all are left out.*needs mipmaps")
        self.refuses(1, "error: needs mipmaps", "--target=vulkan1.1+auto", "k.cl")

    def test_differing_signatures_warn(self) -> None:
        self.write("k.cl", "#ifdef cl_khr_fp64\ntypedef double real;\nkernel void extra(void) {}\n#else\n"
                           "typedef float real;\n#endif\nkernel void k(global real *x) {}\nkernel void same(int x) {}")
        said = self.kiln("--target", "opencl3.0+auto", "k.cl")
        self.assertRegex(said, r"(?s)'k' has different signatures.*k\(global double\*\) in.*k\(global float\*\) in")
        self.assertIn("'extra' is missing from some variants", said)
        self.assertNotIn("same", said)

    def test_guards_that_change_no_code_make_no_variant(self) -> None:
        for body in ("#pragma OPENCL EXTENSION {} : enable", "#define HAS_{}",
                     "static int idle_{}(void) {{ return 1; }}"):
            with self.subTest(body):
                macros = MANY[:3] if "idle" in body else MANY
                self.write("k.cl", kernel("1", "".join(f"#ifdef {m}\n{body.format(m)}\n#endif\n" for m in macros)))
                self.kiln("k.cl")
                self.assertEqual(self.targets(), ["opencl3.0+all", "vulkan1.1+all"])

    def test_only_conditionals_that_are_reached_count(self) -> None:
        self.write("k.cl", f"#ifdef UNSET\n{testing(*MANY)}#elif cl_khr_fp16\n{kernel('2')}#elif cl_khr_fp64\n"
                           f"{kernel('3')}#else\n{kernel('4')}#endif")
        expected = [f"opencl3.0+all{choices}"
                    for choices in ("+cl_khr_fp16", "-cl_khr_fp16+cl_khr_fp64", "-cl_khr_fp16-cl_khr_fp64")]
        for options in ("-Wall", "-w", "-Wno-deprecated"):
            self.kiln("--target=opencl3.0+auto", options, "k.cl")
            self.assertEqual(self.targets(), expected)

    def test_a_source_that_silences_warnings_keeps_its_branches(self) -> None:
        self.write("k.cl", '#pragma clang diagnostic ignored "-Weverything"\n' + testing("cl_khr_fp16"))
        self.kiln("--target=opencl3.0+auto", "k.cl")
        self.assertEqual(len(self.targets()), 2)

    def test_an_unknown_extension_is_matched_by_name(self) -> None:
        self.write("k.cl", "#ifndef cl_my_header\n#define cl_my_header\n" + testing("cl_acme_rocket") + "#endif")
        self.kiln("k.cl")
        self.assertEqual(self.targets(), ["opencl3.0+all,extension=cl_acme_rocket", "opencl3.0+all", "vulkan1.1+all"])
        self.assertIn((4097).to_bytes(4, "little"), self.module_for("opencl3.0", "cl_acme_rocket"))
        self.assertIn((4096).to_bytes(4, "little"), self.module_for("opencl3.0", "cl_acme_rockets"))
        self.check_each_builds_alone()

    def test_no_extension_is_passed_over(self) -> None:
        def guards(count: int) -> str:
            return "".join(f"#ifdef cl_acme_{i}\n#define HAS_{i}\n#endif\n" for i in range(count))

        self.write("k.cl", guards(70) + testing("cl_acme_rocket"))
        self.kiln("k.cl")
        self.assertIn((4097).to_bytes(4, "little"), self.module_for("opencl3.0", "cl_acme_rocket"))
        self.write("k.cl", guards(128) + testing("cl_acme_rocket"))
        self.refuses(1, "can vary 128 extensions .* k.cl tests cl_acme_rocket too", "k.cl")
        self.kiln("--target", "vulkan1.1+auto", "--target", "opencl3.0+all,extension=cl_acme_rocket", "k.cl")

    def test_a_branch_for_a_vendors_compiler_is_left_out(self) -> None:
        for branch in ("out[0] = acme_launch();", '__asm__("launch");', "__attribute__((acme_fast)) int x;",
                       "int acme_launch(void); out[0] = acme_launch();"):
            for real, served in (("float", 0), ("int", None)):
                with self.subTest(branch=branch, real=real):
                    self.write("k.cl", f"#ifdef cl_acme_rocket\ntypedef {real} real;\n"
                                       "#else\ntypedef float real;\n#endif\n"
                                       "struct s { real x; };\nkernel void k(global int *out, struct s in)\n"
                                       f"{{\n#ifdef cl_acme_rocket\n{branch}\n#endif\n}}")
                    self.assertRegex(self.kiln("k.cl"), "warning: .*extension=cl_acme_rocket is left out")
                    self.assertEqual((self.gets("opencl3.0"), self.gets("opencl3.0", "cl_acme_rocket")), (0, served))

    def test_a_vendors_device_never_gets_other_arguments(self) -> None:
        self.write("k.cl", "#ifdef cl_acme_rocket\nkernel void k(global double *p) { *p *= 3; }\n#else\n"
                           "kernel void k(global float *p) { *p *= 3; }\n#endif")
        self.kiln("k.cl")
        self.assertEqual([self.gets("opencl3.0", *features) for features in
                          (["cl_acme_rocket", "cl_khr_fp64"], ["cl_acme_rocket"], ["cl_khr_fp64"])], [0, None, 1])

    def test_a_combination_without_kernels_is_left_out(self) -> None:
        self.write("k.cl", f"#ifdef cl_khr_fp16\n{kernel()}#endif")
        self.assertEqual(self.kiln("-q", "k.cl"), "")
        self.assertEqual(self.targets(), ["opencl3.0+all+cl_khr_fp16", "vulkan1.1+all+cl_khr_fp16"])

    def test_a_combination_that_only_misses_another_branchs_definitions(self) -> None:
        self.write("k.cl", kernel("N", "#ifdef cl_khr_fp16\n#define N 2\n#endif"))
        self.assertRegex(self.kiln("k.cl"), "-cl_khr_fp16 are left out.*'N'")
        self.write("k.cl", kernel("N", "#ifndef cl_khr_fp16\n#define N 2\n#endif"))
        self.refuses(1, "'N'", "k.cl")
        self.write("k.cl", kernel("N", "#ifdef cl_khr_fp16\n#define N 2\n#else\n#define M 2\n#endif"))
        self.refuses(1, "'N'", "k.cl")
        self.write("k.cl", "kernel void k(global int *out)\n{\nint x = 1;\n#ifdef cl_khr_fp16\n*out = x;\n#endif\n}")
        self.refuses(1, "unused variable", "-Wall", "-Werror", "k.cl")

    def test_vulkan_has_intels_subgroups_where_they_are_used(self) -> None:
        self.write("k.cl", kernel("intel_sub_group_shuffle(out[1], 1)"))
        self.kiln("--target=vulkan1.1+auto", "k.cl")
        self.assertEqual(self.target_for("vulkan1.1", *SUBGROUPS), "vulkan1.1+all+cl_intel_subgroups")

    def test_many_macros_give_the_sets_that_devices_have(self) -> None:
        self.write("k.cl", testing(*MANY))
        self.assertIn("too many combinations", self.kiln("k.cl"))
        for features, value in [((), 0), (MANY[1:2], 2), (MANY[:3], 7), (MANY, 255), ((MANY[0], MANY[6]), 1)]:
            self.assertIn((4096 + value).to_bytes(4, "little"), self.module_for("opencl3.0", *features), features)

    def test_many_macros_never_give_other_arguments(self) -> None:
        for deciding in (MANY[3:5], MANY[:6]):
            arguments = "".join(f"\n#ifdef {macro}\n, int {macro}_\n#endif\n" for macro in deciding)
            self.write("k.cl", testing(*MANY).replace("*out", f"*out{arguments}"))
            self.kiln("--target=opencl3.0+auto", "k.cl")
            variants, served = self.variants(), 0
            for bits in range(0, 256, 15):
                features = [macro for i, macro in enumerate(MANY) if bits >> i & 1]
                index = self.gets("opencl3.0", *features)
                if index is not None:
                    served += 1
                    names = {argument["name"] for argument in variants[index]["kernels"][0]["arguments"]}
                    self.assertEqual(names, {"out"} | {f"{macro}_" for macro in deciding if macro in features})
            self.assertGreaterEqual(served, 18 if len(deciding) == 2 else 2)


class Fallbacks(AutoTest):
    def test_each_device_gives_up_only_what_it_lacks(self) -> None:
        self.write("k.cl", "kernel void k(global char *c, global long *l, global float *f)"
                           "{ *c /= c[1]; *l /= l[1]; *f = fmin(f[1], f[2]) * f[3] + 1; }")
        self.assertIn("fallbacks serve devices without float controls", self.kiln("k.cl"))
        narrow, wide = ("shaderInt8", "storageBuffer8BitAccess"), ("shaderInt64",)
        for integers in (narrow + wide, narrow, ()):
            for controls in (CONTROLS, CONTROLS[1:], ()):
                target = self.target_for("vulkan1.1", *integers, *controls) or "none"
                self.assertEqual(set(target.split("-")[1:]), set(narrow + wide + CONTROLS) - set(integers + controls))
        self.check_each_builds_alone()

    def test_a_kernel_that_needs_wide_atomics_keeps_no_other_from_its_fallback(self) -> None:
        self.write("k.cl", "kernel void wide(global long *l) { atom_inc(l); }\n"
                           "kernel void narrow(global char *c) { *c /= c[1]; }")
        self.kiln("k.cl")
        self.assertIsNotNone(self.gets("vulkan1.1", name="narrow"))

    def test_a_work_group_is_reduced_without_subgroups(self) -> None:
        self.write("k.cl", "kernel void k(global int *v) { *v = work_group_reduce_add(v[get_local_id(0)]); }")
        self.kiln("k.cl", "-cl-std=CL2.0")
        self.assertEqual(self.target_for("vulkan1.1"), "vulkan1.1+all-subgroupArithmetic")
        self.assertEqual(self.target_for("vulkan1.1", "subgroupBasic", "subgroupArithmetic"), "vulkan1.1+all")

    def test_doubles_are_added_by_exchange(self) -> None:
        self.write("k.cl", "".join(f"#pragma OPENCL EXTENSION cl_khr_int64_{name}_atomics : enable\n"
                                   for name in ("base", "extended")) +
                   "kernel void k(global atomic_double *sum) { atomic_fetch_add(sum, 1.0); }")
        self.kiln("k.cl", "-cl-std=CL3.0")
        wide = ("shaderFloat64", "shaderInt64", "shaderBufferInt64Atomics")
        self.assertIn("-shaderBufferFloat64AtomicAdd", self.target_for("vulkan1.2", *wide) or "")

    def test_floats_are_added_by_exchange_on_opencl(self) -> None:
        for space in ("global", "local"):
            with self.subTest(space):
                self.write("k.cl", f"kernel void k({space} atomic_float *sum) {{\n"
                           "atomic_fetch_add_explicit(sum, 1.0f, memory_order_relaxed, memory_scope_work_group); }")
                self.kiln("k.cl", "-cl-std=CL3.0", "--target=opencl3.0+auto")
                feature = f"__opencl_c_ext_fp32_{space}_atomic_add"
                self.assertEqual(self.target_for("opencl3.0", "cl_ext_float_atomics", feature), "opencl3.0+all")
                self.assertEqual(self.target_for("opencl3.0"), f"opencl3.0+all-{feature}")

    def test_half_does_without_its_rounding_mode(self) -> None:
        self.write("k.cl", "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
                           "kernel void k(global half *h, global float *f) { *h = h[1] * (half)*f; }")
        self.kiln("k.cl")
        self.assertIsNotNone(self.gets("vulkan1.1", "shaderFloat16", "shaderInt16"))
        self.check_each_builds_alone()

    def test_literals_are_floats_only_without_doubles(self) -> None:
        plain = "kernel void plain(global float *v) { *v *= 0.1; }\n"
        precise = ("kernel void precise(global float *v) { double x = *v; *v = x * x - v[1]; }\n"
                   "struct s { double x; }; kernel void stores(global struct s *v) { v->x = 0.1; }\n")
        for source in (plain, plain + precise, plain + precise + testing("cl_khr_fp64")):
            self.write("k.cl", source)
            self.kiln("k.cl")
            for device, doubles in (("opencl3.0", "cl_khr_fp64"), ("vulkan1.1", "shaderFloat64")):
                with self.subTest(source=source, device=device):
                    self.assertIn(struct.pack("<d", 0.1), self.module_for(device, doubles, *CONTROLS, name="plain"))
                    self.assertIn(struct.pack("<f", 0.1), self.module_for(device, name="plain"))
                    self.assertIsNone(self.gets(device, name="precise"))
                    self.assertIsNone(self.gets(device, name="stores"))

    def test_a_source_that_needs_doubles_gets_no_variant_without(self) -> None:
        self.write("k.cl", "kernel void k(global float *v) { *v = sqrt((double)*v); }\nkernel void other(void) {}")
        self.assertEqual(self.kiln("-q", "--target=opencl3.0+auto", "k.cl"), "")
        self.assertEqual(self.targets(), ["opencl3.0+all"])

    def test_opencl_1_2(self) -> None:
        for body in ("barrier(CLK_GLOBAL_MEM_FENCE);", "atomic_inc(out);", "*out = __OPENCL_VERSION__;"):
            with self.subTest(body):
                self.write("k.cl", f"kernel void k(local int *out) {{ {body} }}")
                self.kiln("--target=opencl3.0+auto", "k.cl")
                for device, target in (("opencl1.2", "opencl1.2+all"), ("opencl2.1", "opencl3.0+all")):
                    alone = self.execute(KILN, "--target", target, "--emit", "spirv", "k.cl", "-o", "-").stdout
                    self.assertEqual(self.module_for(device), alone)

    def test_branches_that_only_opencl_1_2_reaches(self) -> None:
        self.write("k.cl", "#if __OPENCL_VERSION__ >= 200\n#define V 0x7001\n#elif defined cl_khr_fp16\n"
                           "#define V 0x7002\n#else\n#define V 0x7003\n#endif\n" + kernel("V"))
        self.kiln("k.cl")
        for value, *device in ((0x7001, "opencl3.0"), (0x7001, "opencl3.0", "cl_khr_fp16"),
                               (0x7002, "opencl1.2", "cl_khr_fp16"), (0x7003, "opencl1.2")):
            with self.subTest(device):
                self.assertIn(struct.pack("<I", value), self.module_for(*map(str, device)))
        self.assertEqual([target for target in self.targets() if "vulkan" in target], ["vulkan1.1+all"])

    def test_a_broadcast_needs_no_shuffle(self) -> None:
        self.write("k.cl", kernel("sub_group_non_uniform_broadcast(out[1], out[2])"))
        self.kiln("-cl-std=CL2.0", "--target=opencl3.0+auto", "k.cl")
        self.assertEqual(["GroupNonUniformShuffle" in variant["requirements"]["capabilities"]
                          for variant in self.variants()], [True, False])

    def test_the_generic_address_space(self) -> None:
        self.write("k.cl", kernel("get(a, out[1])", "__attribute__((noinline)) int get(int *p, int i) { return p[i]; }")
                   .replace("{\n", "{\nint a[4] = { 1, 2, out[2] };"))
        self.kiln("-cl-std=CL3.0", "--target=opencl3.0+auto", "k.cl")
        self.assertEqual((self.gets("opencl3.0", "__opencl_c_generic_address_space"), self.gets("opencl3.0")), (0, 1))

    def test_kernels_beside_those_that_need_physical_addresses(self) -> None:
        self.write("k.cl", kernel() + "struct node { global int *p; };\n"
                   "kernel void follow(global struct node *n) { *n->p = 1; }\n"
                   "kernel void leave(global struct node *n, global int *p) { n->p = p; }\n"
                   "global int *kept;\nkernel void keep(global int *p) { kept = p; }\n"
                   "kernel void use(void) { *kept = 1; }")
        self.kiln("-cl-std=CL2.0", "--target=vulkan1.1+auto", "k.cl")
        self.assertIn("addressing=descriptor", self.target_for("vulkan1.1", name="k") or "")
        self.assertIn("addressing=physical", self.target_for("vulkan1.1", "bufferDeviceAddress", "shaderInt64") or "")
        for name in ("follow", "leave", "use"):
            self.assertIsNone(self.gets("vulkan1.1", name=name), name)


class Omissions(AutoTest):
    PIPE = "kernel void send(write_only pipe int p)\n{\n    int x = 1;\n    write_pipe(p, &x);\n}\n"

    def test_a_kernel_that_vulkan_cannot_express(self) -> None:
        self.write("k.cl", self.PIPE + kernel())
        for standard in ("-cl-std=CL2.0", "-cl-std=CL3.0"):
            with self.subTest(standard):
                self.assertRegex(self.kiln("-q", standard, "k.cl"),
                                 r"^kiln: warning: the kernel 'send' is left out of vulkan1.1\+all: k.cl:\d.*pipe.*\n$")
                self.assertEqual([list(variant["omitted"]) for variant in self.variants()], [[], ["send"]])
                self.assertEqual([self.gets("vulkan1.1", name=name) for name in ("k", "send")], [1, None])
                self.refuses(1, "pipe", standard, "--target=opencl3.0+all", "--target=vulkan1.1+all", "k.cl")

    def test_an_api_without_any_kernel(self) -> None:
        for source in (self.PIPE, "kernel void send(global float4 *o, image2d_t i, sampler_t s)"
                                  "{ *o = read_imagef(i, s, (float2)0, o->x); }"):
            self.write("k.cl", source)
            self.assertIn("'send' is left out of vulkan1.1+all", self.kiln("-cl-std=CL2.0", "k.cl"))
            self.assertEqual(self.targets(), ["opencl3.0+all"])

    def test_a_kernel_that_no_variant_has(self) -> None:
        self.write("k.cl", self.PIPE + kernel())
        self.refuses(1, r"k.cl:\d.*error: .*pipe", "-cl-std=CL2.0", "--target=vulkan1.1+auto", "k.cl")

    def test_its_devices_would_get_other_arguments(self) -> None:
        self.write("k.cl", f"#ifdef cl_khr_fp16\n{self.PIPE}#else\nkernel void send(int x) {{}}\n#endif\n{kernel()}")
        self.refuses(1, r"error: .*pipe.*vulkan1.1\+all\+cl_khr_fp16", "-cl-std=CL2.0", "k.cl")


if __name__ == "__main__":
    main()
