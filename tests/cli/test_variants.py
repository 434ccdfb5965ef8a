"""The target language, and the promise that a variant does not depend on its neighbours."""

import random
import re
import subprocess

from cli_support import KILN, SOURCE, CliTest, kernel, testing
from scripts import main

FOUR = ("opencl3.0+all", "opencl3.0+all-cl_khr_fp64", "vulkan1.3+all", "vulkan1.1+all-cl_khr_fp64")


def target_options(*specs: str) -> list[str]:
    return [f"--target={spec}" for spec in specs]


class Language(CliTest):
    def macros(self, spec: str, *options: str) -> set[str]:
        lines = self.output("-E", "-Xclang", "-dM", "--target", spec, *options, "k.cl").splitlines()
        return {line.split()[1] for line in lines}

    def test_bad_targets_are_explained(self) -> None:
        for spec, pattern in [
            ("opencl3", "did you mean 'opencl3.0'"),
            ("opencl3.0+cl_khr_fp61", "did you mean 'cl_khr_fp(16|64)'"),
            ("vulkan1.1+shaderint64", "did you mean 'shaderInt64'"),
            ("opencl3.0+SPV_KHR_expect_asume", "did you mean 'SPV_KHR_expect_assume'"),
            ("opencl3.0+shaderFloat64", "OpenCL's is 'cl_khr_fp64'"),
            ("vulkan1.3+__opencl_c_pipes", "has nothing like"),
            ("opencl3.0+", "must follow"),
            ("opencl3.0,vulkan1.1", "--target of its own"),
            ("vulkan1.2,spirv=1.6", "1.0 to 1.5"),
            ("opencl3.0,bit=32", "did you mean 'bits'"),
            ("opencl3.0,addressing=physical", "Vulkan targets"),
            ("vulkan1.3,addressing=physical,bits=32", "64-bit"),
            ("opencl3.0,define=1", "NAME"),
            ("opencl3.0,extension=cl_khr_fp64", r"write \+cl_khr_fp64"),
            ("opencl3.0,extension=fast", "starts with cl_"),
            ("vulkan1.1,extension=cl_amd_fp64", "OpenCL targets"),
            ("vulkan1.1,unless=opencl2.0", "takes a feature"),
        ]:
            with self.subTest(spec):
                self.refuses(2, pattern, "--target", spec, "k.cl")

    def test_scrambled_targets_never_crash(self) -> None:
        words = ["opencl3.0", "vulkan1.1", "+", "-", ",", "=", "all", "auto", "cl_khr_fp64", "__opencl_c_images", "1.4",
                 "SPV_KHR_float_controls", "shaderInt8", "spirv", "bits", "32", "define", "é", "Vulkan", "%s"]
        chance = random.Random(1)
        for _ in range(150):
            spec = chance.choice(words[:2]) + "".join(chance.choices(words, k=chance.randrange(6)))
            self.assertIn(subprocess.run([KILN, "targets", spec], capture_output=True).returncode, (0, 2), spec)

    def test_macros_are_exactly_the_targets(self) -> None:
        optional = {"cl_khr_fp64", "cl_khr_fp16", "cl_khr_subgroups", "__IMAGE_SUPPORT__", "__opencl_c_pipes",
                    "__opencl_c_generic_address_space", "cl_khr_expect_assume", "cl_amd_media_ops"}
        for spec, expected in [
            ("opencl3.0", set()),
            ("opencl2.0", {"__opencl_c_pipes", "__opencl_c_generic_address_space"}),
            ("opencl3.0+__opencl_c_pipes+cl_khr_expect_assume",
             {"__opencl_c_pipes", "__opencl_c_generic_address_space", "cl_khr_expect_assume"}),
            ("opencl3.0-__opencl_c_fp64+all-__opencl_c_generic_address_space-__opencl_c_images",
             {"cl_khr_fp16", "cl_khr_subgroups"}),
            ("vulkan1.1", {"__IMAGE_SUPPORT__", "__opencl_c_generic_address_space"}),
            ("vulkan1.1+shaderFloat64+cl_khr_fp16",
             {"__IMAGE_SUPPORT__", "__opencl_c_generic_address_space", "cl_khr_fp64", "cl_khr_fp16"}),
        ]:
            with self.subTest(spec):
                self.assertEqual(self.macros(spec, "-cl-std=CL3.0") & optional, expected)

    def test_a_loop_does_not_require_kilns_own_instructions(self) -> None:
        for test, required in ("n[i]", False), ("n && n[i]", True):
            self.write("k.cl", "kernel void k(global int *a, global int *n)"
                               f"{{ int i = 0; do a[i++]++; while ({test}); }}")
            self.assertIn("KilnInterface", self.output("--target", "vulkan1.1", "--emit", "asm", "k.cl", "-o", "-"))
            self.kiln("--target", "vulkan1.1", "k.cl")
            self.assertEqual("instruction_sets" in self.variants()[0]["requirements"], required)

    def test_named_features_are_demanded_and_others_when_used(self) -> None:
        self.kiln(*target_options("opencl3.0+all", "opencl3.0+cl_khr_fp16+SPV_KHR_expect_assume",
                                  "vulkan1.1+cl_khr_fp64"), "k.cl")
        needs = [str(variant["requirements"]) for variant in self.variants()]
        self.assertNotRegex(needs[0], "fp16|fp64|Float64")
        self.assertIn("cl_khr_fp16", needs[1])
        self.assertNotIn("expect_assume", needs[1])
        self.assertIn("shaderFloat64", needs[2])

    def test_options_of_llvm_spirv_change_every_target(self) -> None:
        self.kiln("--spirv-ext=+SPV_KHR_linkonce_odr,-SPV_KHR_expect_assume", "--spirv-max-version=1.4",
                  *target_options("opencl2.2", "vulkan1.1", "vulkan1.3,bits=32"), "k.cl")
        changes = "+SPV_KHR_linkonce_odr-SPV_KHR_expect_assume"
        self.assertEqual(self.targets(), [f"opencl2.2{changes},spirv=1.4", f"vulkan1.1{changes}",
                                          f"vulkan1.3{changes},bits=32,spirv=1.4"])


class Profiles(CliTest):
    def test_a_device_gets_the_variant_of_its_profile(self) -> None:
        self.write("k.cl", testing("cl_khr_fp64", "cl_khr_mipmap_image_writes"))
        for api in ("opencl", "vulkan"):
            with self.subTest(api):
                self.use_any_driver(api)
                self.write("device.json", self.output("devices", "--json", "--device", f"{api}:0"))
                self.kiln("--profile", "device.json", "k.cl")
                self.assertRegex(self.targets()[0], rf"^{api}.*\+(cl_khr_fp64|shaderFloat64)")
                self.assertIn("4097", self.output("run", "k.kfb", "k", "--device", f"{api}:0", "int[1]"))

    def test_a_device_without_spirv(self) -> None:
        self.use_driver("pocl3")
        self.write("device.json", self.output("devices", "--json", "--device", "opencl"))
        self.refuses(1, "takes no SPIR-V; --embed-source", "--profile", "device.json", "k.cl")
        self.kiln("--profile", "device.json", "--embed-source", "k.cl")
        self.kiln("select", "k.kfb", "--profile", "device.json")
        self.assertIn("1", self.output("run", "k.kfb", "k", "--device", "opencl", "int[1]"))
        self.write("bad.cl", kernel("undeclared"))
        self.refuses(1, "bad.cl:4", "--profile", "device.json", "--embed-source", "bad.cl")

    def test_the_size_of_subgroups_decides(self) -> None:
        self.write("k.cl", kernel(before="__attribute__((intel_reqd_sub_group_size(SIZE)))"))
        self.kiln("-w", "--target", "vulkan1.1,define=SIZE=64", "--target", "vulkan1.1,define=SIZE=8", "k.cl")
        self.write("device.json", '{"api": "vulkan", "version": "1.1", "features": ["subgroupSize8"]}')
        self.assertIn("gets variant 1", self.output("select", "k.kfb", "--profile", "device.json"))

    def test_a_ready_module_can_outrank_a_compiled_one(self) -> None:
        self.kiln("--target", "vulkan1.1", "k.cl")
        self.write("wide.cl", kernel("*(global double *)out * 3"))
        self.kiln("--target", "vulkan1.1+cl_khr_fp64", "--emit", "spirv", "wide.cl", "-o", "wide.spv")
        self.kiln("bundle", "k.kfb", "wide.spv", "-o", "both.kfb")
        self.write("device.json", '{"api": "vulkan", "version": "1.1", "features": ["shaderFloat64"]}')
        self.assertIn("gets variant 1", self.output("select", "both.kfb", "--profile", "device.json"))


class Sharing(CliTest):
    def clang_runs(self, *options: str) -> int:
        return self.kiln("-v", *options, "k.cl").count(" -cc1 ")

    def test_one_run_of_clang_serves_targets_that_the_source_cannot_tell_apart(self) -> None:
        self.write("k.cl", "kernel void k(global float4 *o, image2d_t i) { *o = 0.5f * read_imagef(i, (int2)0); }")
        self.assertEqual(self.clang_runs(*target_options(*FOUR)), 1)
        never_taken = "#ifndef M_PI_F\n#define M_PI_F 3.14\n#endif\n#if 0\ndouble\n#endif"
        self.write("k.cl", kernel("out[1] * M_PI_F", never_taken))
        self.assertEqual(self.clang_runs(*target_options(*FOUR)), 1)
        self.write("k.cl", kernel("out[1] * 0.1"))
        self.assertEqual(self.clang_runs(*target_options(*FOUR)), 2)

    def test_each_variant_equals_its_target_built_alone(self) -> None:
        choose = "\n#define N 1\n#else\n#define N 2\n#endif"
        paste = "#define JOIN(a, b) a %:%: b"
        self.write("wide.h", "#define TENTH 0.1")
        for source, *options in [
            (kernel("out[1] * 1e-1"),),
            (kernel("out[1] * TENTH", '#include "wide.h"'),),
            (kernel("out[1] * TENTH"), "-DTENTH=0x1.999999999999ap-4"),
            (kernel("out[1] * JOIN(1, e1)", paste),),
            (kernel("out[1] * M_PI_F", "#undef M_PI_F\n#ifndef M_PI_F\n#define M_PI_F 3.14\n#endif"),),
            (kernel("N", f"#if 0\n#if 1\n#else\n#endif\n#elif cl_khr_fp64{choose}"),),
            (kernel("N", f"#if 0 || cl_khr_fp64{choose}"),),
            (kernel("sizeof(__builtin_huge_val())"),),
            (kernel("N", f"{paste}\n#if JOIN(cl_khr_mip, map_image){choose}"),),
            (kernel("N", f"#if cl_khr_f\\ \r\np64{choose}"),),
            (kernel("N", f"#if cl_khr_f??/\np64{choose}"),),
            (kernel("N", f"#warning /*\n#if cl_khr_fp64{choose}\n// */"),),
            (kernel("N", f'constant char s[] = R"("/*)";\n#if cl_khr_fp64{choose} // */'),
             "-cl-std=CLC++2021"),
        ]:
            with self.subTest(source):
                self.write("k.cl", source)
                self.kiln(*options, *target_options(*FOUR[:3]), "k.cl")
                for index, target in enumerate(FOUR[:3]):
                    alone = self.execute(KILN, *options, "--target", target, "--emit", "spirv", "k.cl", "-o", "-")
                    self.assertEqual(self.extract(index), alone.stdout, target)

    def test_real_files_give_the_same_bundle_without_sharing(self) -> None:
        sources = sorted((SOURCE / "tests/kernels/cases").glob("*.cl"))[::3] + sorted(SOURCE.glob("examples/**/*.cl"))
        runs = {True: 0, False: 0}
        for source in sources:
            with self.subTest(source.name):
                stated = re.findall(r"^//! options (.*)", source.read_text(), re.MULTILINE)[:1]
                words = ["-v", *" ".join(stated).split(), str(source)]
                runs[True] += self.kiln(*words, "-o", "shared.kfb").count(" -cc1 ")
                runs[False] += self.kiln(*words, "--no-sharing", "-o", "apart.kfb").count(" -cc1 ")
                self.assertEqual(self.read("shared.kfb"), self.read("apart.kfb"))
        self.assertGreater(len(sources), 8)
        self.assertLess(runs[True], runs[False] - 4)

    def test_declarations_come_however_clang_words_the_error(self) -> None:
        self.write("k.clcpp", kernel("::work_group_reduce_mul(out[1])"))
        self.assertIn("OpGroupIMulKHR", self.assembly("-cl-std=CLC++2021", "k.clcpp"))

    def test_a_target_that_fails_alone_fails_beside_others(self) -> None:
        for source, failing, other in [
            ("static float4 idle(image2d_t i, sampler_t s) { return read_imagef(i, s, (float2)0, 1.0f); }",
             "vulkan1.3+all", "opencl3.0+all"),
            (kernel("sqrt(4)"), "opencl3.0+cl_khr_fp64", "opencl3.0"),
            (kernel("1", "static double2 idle(double2 x) { return x; }"), "opencl3.0", "opencl3.0+cl_khr_fp64"),
            (kernel("1", "#if __OPENCL_VERSION__ < 300\n#error\n#endif"), "opencl1.2", "opencl3.0"),
        ]:
            with self.subTest(source):
                self.write("k.cl", source)
                self.assertIn(f"only for {failing}\n", self.kiln(*target_options(other, failing), "k.cl", status=1))

    def test_bundles_do_not_depend_on_folder_jobs_or_locale(self) -> None:
        source = '#include "n.h"\n' + testing("cl_khr_fp16", "cl_khr_fp64")
        source += "kernel void f(global float *x) { *x /= N; }"
        for folder in ("a", "b/deeper"):
            self.write(f"{folder}/k.cl", source)
            self.write(f"{folder}/n.h", "#define N 1.5f")
        self.kiln("-j1", "k.cl", cwd="a", env={"LC_ALL": "C"})
        self.kiln("-j", "7", str(self.folder / "b/deeper/k.cl"), env={"LC_ALL": "de_DE.UTF-8", "TZ": "Asia/Tokyo"})
        self.assertEqual(self.read("a/k.kfb"), self.read("k.kfb"))


class Messages(CliTest):
    def test_shared_diagnostics_appear_once(self) -> None:
        self.write("w.h", "#warning everywhere\n#ifndef cl_khr_fp64\n#warning single\n#endif\n")
        self.write("k.cl", kernel("1", '#include "w.h"'))
        said = self.kiln(*target_options(*FOUR), "k.cl")
        self.assertEqual((said.count("warning: everywhere"), said.count("warning: single")), (1, 1))
        self.assertEqual(said.count("only for"), 1)
        self.assertIn(f"only for {FOUR[1]} and {FOUR[3]}\n", said.partition("warning: single")[2])

    def test_backend_errors_name_file_line_target_and_remedy(self) -> None:
        self.write("k.cl", "\nkernel void k(write_only image2d_t image)\n{\n    write_imagef(image, (int2)0, 1.0f);\n}")
        self.refuses(1, r"k.cl:\d+.*error: .*__opencl_c_images.*\[opencl3.0\]", "--target", "opencl3.0", "k.cl")

    def test_names_cannot_drive_a_terminal(self) -> None:
        name = "é\033[8m\033]0;x\a\x9b\r"
        self.write(f"{name}.cl", kernel("1", "#warning careful"))
        self.write(f"{name}.json", '{"api": "vulkan", "version": "1.1"}')
        self.write("symbol.ll", 'target triple = "spir64"\ndefine spir_kernel void @"k\\1B[8m"() { ret void }')
        for status, words in [
            (0, ["-v", f"{name}.cl", "--meta", f"key={name}", "-o", f"{name}.kfb"]),
            (0, ["--dump-after=all", "symbol.ll"]),
            (0, ["list", f"{name}.kfb"]),
            (0, ["verify", f"{name}.kfb"]),
            (0, ["select", f"{name}.kfb", "--profile", f"{name}.json"]),
            (0, ["targets", f"opencl3.0,define=A={name}"]),
            (1, ["list", f"{name}.cl"]),
            (1, [f"absent{name}.cl"]),
            (2, [f"--{name}"]),
        ]:
            with self.subTest(words):
                done = self.execute(KILN, *words, status=status)
                said = (done.stdout + done.stderr).decode()
                self.assertIn("\\x1b[8m", said)
                self.assertNotRegex(said, "[\033\a\x9b\r]")
        self.assertIn('"é\\u001b[8m\\u001b]0;x\\u0007\\u009b\\u000d"', self.output("list", "--json", f"{name}.kfb"))
        said = self.execute("script", "-qec", f"'{KILN}' é*.cl", "/dev/null", env={"TERM": "xterm"}).stdout.decode()
        self.assertIn("\033[1mé\\x1b[8m\\x1b]0;x\\x07", said)

    def test_utf16_is_named(self) -> None:
        self.write("user.cl", kernel("N", '#include "wide.h"'))
        for name, text, status, words in [
            ("wide.cl", kernel(), 1, ["wide.cl"]),
            ("wide.h", "#define N 1\n", 1, ["user.cl"]),
            ("wide.ll", 'target triple = "spir64"', 1, ["wide.ll"]),
            ("wide.json", "{}", 1, ["--profile=wide.json", "k.cl"]),
            ("wide.txt", "k.cl", 2, ["@wide.txt"]),
        ]:
            for encoding in ("utf-16", "utf-16-le", "utf-16-be"):
                with self.subTest(name=name, encoding=encoding):
                    self.write(name, text.encode(encoding))
                    self.refuses(status, f"{name}' is UTF-16|UTF-16 .*{name}", *words)

    def test_a_terminal_gets_colour_and_progress(self) -> None:
        self.write("k.cl", kernel("1", "#warning careful"))
        slow = self.script("slow", f'sleep 1.2; exec {self.real_clang()} "$@"')
        self.assertNotIn("\033", self.kiln("k.cl"))
        said = self.execute("script", "-qec", f"'{KILN}' --clang '{slow}' k.cl", "/dev/null",
                            env={"TERM": "xterm"}).stdout.decode()
        self.assertRegex(said, "(?s)running clang, 0 of 1 done.*\033\\[[\\d;]+mwarning: .*\033\\[[\\d;]+mnote: ")


class EmbeddedSource(CliTest):
    def embedded(self, *options: str) -> bytes:
        self.kiln("--target", "opencl3.0+auto", "--embed-source", *options, "k.cl")
        return self.extract(len(self.targets()) - 1)

    def test_it_stands_alone_and_keeps_device_macros_live(self) -> None:
        self.write("inc/once.h", "#pragma once\nenum { ONCE = 10 };\n#include \"guarded.h\"")
        self.write("inc/guarded.h", "#ifndef G\n#define G\n#include <once.h>\nenum { GUARDED = 200 };\n#endif\n")
        self.write("half.h", "\ufeff#define PART 3000\r\n")
        self.write("single.h", "#define PART \\\n 4000 // no newline")
        self.write("first.h", "#define FIRST 50000")
        total = "ONCE + GUARDED + PART + FIRST + TWICE(300000) + 1000000 * __LINE__"
        self.write("k.cl", kernel(total, """#ifdef cl_khr_fp16
#include "half.h"
#include <once.h>
#else
# /* by a macro */ include NAME
#endif
#include <once.h>
#include <guarded.h>
#if 0
#include "absent.h"
#endif"""))
        source = self.embedded("-Iinc", '-DNAME="single.h"', "-DTWICE(x)=2 * x", "-include", "first.h")
        self.write("elsewhere/k.cl", source)
        self.assertIn("14653210", self.assembly("elsewhere/k.cl", target="opencl3.0+cl_khr_fp16"))
        self.assertIn("14654210", self.assembly("elsewhere/k.cl", target="opencl3.0"))

    def test_guarded_headers_do_not_multiply(self) -> None:
        for level in range(40):
            includes = f'#include "{level + 1}.h"\n' * 2 if level < 39 else ""
            self.write(f"{level}.h", f"#ifndef H{level}\n#define H{level}\n{includes}#endif\n")
        self.write("k.cl", kernel("1", '#include "0.h"'))
        self.assertLess(len(self.embedded()), 20_000)

    def test_guards_that_do_not_guard(self) -> None:
        self.write("a.h", '#ifndef A\n#define A\n#include "b.h"\n#endif')
        self.write("b.h", "#ifndef B\n#define B\nenum { BASE = 7000 };\n#endif")
        self.write("step.h", "#ifndef BUSY\n#define BUSY\n+ 11\n#undef BUSY\n#endif")
        self.write("k.cl", kernel('BASE\n#include "step.h"\n#include "step.h"\n', '#include "a.h"\n#include "b.h"'))
        self.write("elsewhere/k.cl", self.embedded("-DA"))
        self.assertIn("7022", self.assembly("elsewhere/k.cl"))

    def test_options_that_no_driver_takes(self) -> None:
        self.write("k.cl", "kernel void k(global float *p) { p[0] = p[0] * p[1] + p[2]; }")
        self.write("elsewhere/k.cl", self.embedded("-ffp-contract=off"))
        self.assertIn("OpFMul", self.assembly("elsewhere/k.cl"))
        self.embedded("-cl-std=CLC++")
        self.assertEqual(self.variants()[-1]["requirements"]["features"], ["CLC++1.0"])

    def test_files_that_include_themselves(self) -> None:
        self.write("self.h", "#ifndef A\n#define A\n#elif !defined B\n#define B\n#elif !defined C\n#define C\n#else\n"
                   '#define END\n#endif\n+ 1000\n#ifndef END\n#include "self.h"\n#endif\n')
        self.write("level.h", "+ 10 * __INCLUDE_LEVEL__\n#if __INCLUDE_LEVEL__ < 5\n#include __FILE__\n#endif\n")
        self.write("k.cl", kernel('70000\n#include "self.h"\n#include "level.h"\n'))
        self.write("elsewhere/k.cl", self.embedded())
        self.assertIn("74150", self.assembly("elsewhere/k.cl"))

    def test_preprocessor_options_through_xclang(self) -> None:
        self.write("inc/first.h", "#define FIRST 50000")
        self.write("k.cl", kernel("FIRST + A + B"))
        words = ("-DA=300", "-D", "B=21", "-Iinc", "-include", "first.h", "-fwrapv")
        self.write("elsewhere/k.cl", self.embedded(*(part for word in words for part in ("-Xclang", word))))
        self.assertIn("50321", self.assembly("elsewhere/k.cl"))

    def test_source_that_would_not_stand_alone_is_refused(self) -> None:
        self.write("n.h", "#define N 2")
        self.write("k.cl", kernel("N"))
        self.refuses(1, "(?s)k.cl:.*'N'.*give that macro a default", "--embed-source", "--target=opencl3.0,define=N=2",
                     "k.cl")
        self.write("k.cl", kernel("N", "#ifndef N\n#define N 1\n#endif"))
        self.refuses(1, "cannot keep what -Xclang does", "--embed-source", "-Xclang", "-imacros", "-Xclang", "n.h",
                     "k.cl")

    def test_what_cannot_be_kept_is_refused(self) -> None:
        self.write("k.cl", kernel("1", '\n#if __has_include("k.h")\n#endif'))
        self.refuses(1, "k.cl:2: error: --embed-source cannot keep __has_include", "--embed-source", "k.cl")
        self.write("k.cl", kernel("1", '#if 0\n#elif __has_include("k.h")\n#endif'))
        self.refuses(1, "k.cl:2: error: --embed-source cannot keep __has_include", "--embed-source", "k.cl")


if __name__ == "__main__":
    main()
