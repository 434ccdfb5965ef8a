"""Inputs, build options and kinds of output."""

import random
import subprocess

from cli_support import BUILD, KILN, MODULE, SPIRV_MAGIC, CliTest, kernel
from scripts import main


class Usage(CliTest):
    def test_mistakes_are_explained(self) -> None:
        for pattern, *words in [
            ("no input files",),
            ("did you mean '--target'", "--traget", "opencl3.0", "k.cl"),
            ("did you mean 'list'", "lsit", "k.kfb"),
            ("'-fPIC'\n", "-fPIC", "k.cl"),
            ("'-S'\n", "-S", "k.cl"),
            ("'-cl-no-such-thing'\n", "-cl-no-such-thing", "k.cl"),
            ("goes with -std", "-cl-std=c++17", "k.cl"),
            ("one plain word", "-cl-nv-a b", "k.cl"),
            ("takes a number", "-ferror-limit=few", "k.cl"),
            ("'-o' needs a value", "k.cl", "-o"),
            ("fatbin, spirv, asm, llvm, c", "--emit", "elf", "k.cl"),
            ("CL1.2, CL2.0", "-cl-std=CL4.0", "k.cl"),
            ("takes a number", "-j", "many", "k.cl"),
            ("KEY=VALUE", "--meta", "author", "k.cl"),
            ("no pass 'polish'.*promote", "--dump-after", "polish", "k.cl"),
            ("for one target", "--emit", "spirv", "k.cl"),
            ("single --target", *MODULE, "--target", "vulkan1.1", "k.cl"),
            ("need a bundle", *MODULE, "--embed-source", "k.cl"),
            ("also an input", "k.cl", "-o", "./k.cl"),
        ]:
            with self.subTest(pattern):
                self.refuses(2, pattern, *words)

    def test_unusable_inputs(self) -> None:
        self.kiln(*MODULE, "k.cl")
        self.write("wide.cl", kernel().encode("utf-16"))
        with self.write("huge.cl", "").open("wb") as huge:
            huge.truncate(1 << 30)
        self.refuses(1, "cannot read 'absent.cl'", "absent.cl")
        self.refuses(1, "cannot read '.': Is a directory", ".")
        self.refuses(1, "save it as UTF-8", "wide.cl")
        self.refuses(1, "kiln bundle", "k.spv")
        self.refuses(1, "limit of 256 MiB", "huge.cl")

    def test_response_files(self) -> None:
        self.write("a b.cl", kernel("FIRST + SECOND"))
        self.write("outer", "\ufeff-DFIRST='40 + 1'\r\n@inner \"a b.cl\"")
        self.write("inner", r"-D SECOND=1200\ +\ 34")
        self.assertIn("1275", self.assembly("@outer"))
        self.write("loop", "@loop")
        self.refuses(2, "include itself", "@loop")


class Inputs(CliTest):
    def test_ordinary_files_give_the_same_module(self) -> None:
        self.kiln(*MODULE, "k.cl")
        text = kernel().encode()
        for name, content in [("bom.cl", b"\xef\xbb\xbf" + text), ("crlf.cl", text.replace(b"\n", b"\r\n")),
                              ("latin.cl", b"/* caf\xe9 */" + text), ("a b/ü $x'.cl", text), ("-k.cl", text)]:
            with self.subTest(name):
                self.write(name, content)
                self.kiln(*MODULE, "-o", "same.spv", "--", name)
                self.assertEqual(self.read("same.spv"), self.read("k.spv"))

    def test_standard_input_serves_every_variant(self) -> None:
        self.write("k.cl", kernel("N", "#ifdef cl_khr_fp16\n#define N 1\n#else\n#define N 2\n#endif"))
        self.kiln("k.cl")
        self.assertEqual(self.execute(KILN, "-", stdin=self.read("k.cl")).stdout, self.read("k.kfb"))

    def test_source_and_ir_link(self) -> None:
        self.write("k.cl", kernel("seven()", "int seven(void);"))
        self.write("seven.cl", "int seven(void) { return 7777; }")
        self.kiln("--emit", "llvm", "seven.cl", "-o", "seven.ll")
        self.assertIn("7777", self.assembly("k.cl", "seven.ll"))
        self.refuses(1, r"k.cl:4:\d+: error: .*seven.*\[opencl3.0\+all and vulkan1.1\+all\]", "k.cl")

    def test_ir_decides_the_width_of_pointers(self) -> None:
        self.kiln("--target", "opencl3.0,bits=32", "--emit", "llvm", "k.cl", "-o", "k.ll")
        self.kiln("--target", "opencl3.0", "k.ll")
        self.assertEqual(self.targets(), ["opencl3.0,bits=32"])
        self.refuses(1, "has 32-bit pointers", "--target", "opencl3.0,bits=64", "k.ll")

    def let_kiln_handle_crashes(self) -> None:
        """In a build with AddressSanitizer, that would report LLVM's crashes itself."""
        self.environment["ASAN_OPTIONS"] = "handle_segv=0:handle_sigbus=0:allocator_may_return_null=1:detect_leaks=0"

    def test_damaged_bitcode_ends_in_a_message(self) -> None:
        self.let_kiln_handle_crashes()
        self.execute(self.real_clang(), "--target=spir64", "-O2", "-c", "-emit-llvm", "k.cl", "-o", "k.bc")
        whole, chance = self.read("k.bc"), random.Random(1)
        self.write("bad.bc", whole[:len(whole) // 2])
        self.refuses(1, "bad.bc.*error|error.*bad.bc", "bad.bc")
        for _ in range(100):
            damaged = bytearray(whole)
            damaged[chance.randrange(len(whole))] ^= 1 << chance.randrange(8)
            self.write("bad.bc", bytes(damaged))
            done = subprocess.run([KILN, *MODULE, "bad.bc", "-o", "-"], cwd=self.folder, env=self.environment,
                                  capture_output=True, timeout=60)
            if done.returncode:
                self.assertEqual((done.returncode, done.stdout), (1, b""), done.stderr)
                self.assertIn(b"error: ", done.stderr)

    def test_invalid_ir_from_clang_has_a_place(self) -> None:
        self.write("é.cl", kernel("__builtin_readcyclecounter() != 1"))
        self.write("other.cl", "int seven(void) { return 7; }")
        for more in ((), ("-g",), ("other.cl",)):
            with self.subTest(more):
                self.refuses(1, r"^é.cl:4:\d+: error: clang wrote invalid IR", "é.cl", *more)

    def test_invalid_ir_is_bad_input_in_either_form(self) -> None:
        self.write("k.cl", kernel("__builtin_readcyclecounter() != 1"))
        for flag, name in (("-emit-llvm", "k.ll"), ("-emit-llvm-bc", "k.bc")):
            self.execute(self.real_clang(), "-cc1", "-triple", "spir64", "-disable-llvm-verifier",
                         "-disable-llvm-passes", flag, "k.cl", "-o", name)
            self.refuses(1, f"{name}: error: cannot read", name)
        self.write("k.ll", 'target triple = "spir64"\n'
                           "define spir_kernel void @k(i32 %n) !spirv.ParameterDecorations !{!{!{i32 19}}}\n"
                           "{ ret void }")
        self.execute(self.real_clang(), "-cc1", "-triple", "spir64", "-disable-llvm-passes", "-emit-llvm-bc", "k.ll")
        for name in ("k.ll", "k.bc"):
            self.refuses(1, "the input's own SPIR-V", *MODULE, name)

    def test_ir_that_kiln_does_not_take(self) -> None:
        for pattern, parameter, body, declaration in [
            ("HLSL's resources are out of scope", "", "call i32 @llvm.spv.resource.nonuniformindex(i32 0)",
             "declare i32 @llvm.spv.resource.nonuniformindex(i32)"),
            ("HLSL's graphics", "", "call void @llvm.spv.discard()", "declare void @llvm.spv.discard()"),
            ("Intel's own LLVM", "", "call void @llvm.genx.fence()", "declare void @llvm.genx.fence()"),
            ("FPGA extensions are out of scope", "ptr addrspace(1) %p", "store i32 0, ptr addrspace(1) @g",
             "@g = addrspace(1) global i32 0, !spirv.Decorations !{!{i32 6148, i32 0}}"),
            ("media extensions are out of scope", 'target("spirv.AvcMcePayloadINTEL") %p', "", ""),
            ("variable number of arguments", "", "call void (i32, ...) @f(i32 1, i32 2)", "declare void @f(i32, ...)"),
            ("does not match the declared type", "", "call void @f(i32 1)", "declare void @f()"),
            ("a local pointer and a global one", "ptr %p",
             "call ptr @_Z21async_work_group_copyPU3AS3iPU3AS1Kim9ocl_event(ptr %p, ptr %p, i64 1, ptr null)",
             "declare ptr @_Z21async_work_group_copyPU3AS3iPU3AS1Kim9ocl_event(ptr, ptr, i64, ptr)"),
        ]:
            with self.subTest(pattern):
                self.write("k.ll", f'target triple = "spir64"\n{declaration}\n'
                                   f"define void @e({parameter}) {{\n{body}\nret void\n}}\n")
                self.refuses(1, pattern, "-create-library", "k.ll")

    def test_naming_an_extension_does_not_bring_it_into_scope(self) -> None:
        self.write("k.ll", 'target triple = "spir64"\n'
                           'define void @e(target("spirv.AvcMcePayloadINTEL") %p) {\nret void\n}\n')
        self.refuses(1, "media extensions are out of scope", "-create-library", "k.ll", "--target", "opencl3.0",
                     "--spirv-ext=+SPV_INTEL_device_side_avc_motion_estimation")

    def test_ir_that_overflows_the_parsers_stack(self) -> None:
        self.let_kiln_handle_crashes()
        depth = 2_000_000
        self.write("deep.ll", f"@g = global {'[1 x ' * depth}i8{']' * depth} zeroinitializer\n")
        self.refuses(1, "deep.ll.*nested too deeply", "deep.ll")

    def test_bitcode_of_a_newer_llvm(self) -> None:
        self.execute(self.real_clang(), "--target=spir64", "-c", "-emit-llvm", "k.cl", "-o", "k.bc")
        first_digit, nine = 158, 61  # the bit at which it stands in "LLVM22", and char6 for "9"
        bits = int.from_bytes(self.read("k.bc"), "little") & ~(63 << first_digit) | nine << first_digit
        self.write("new.bc", bits.to_bytes(len(self.read("k.bc")), "little"))
        self.refuses(1, r"LLVM 9\d is too new", "new.bc")
        self.refuses(1, r"LLVM 9\d, which is too new", "--clang", self.script("clang", "cat new.bc"), "k.cl")

    def test_an_older_header_defines_no_features(self) -> None:
        self.write("old/opencl-c-base.h", "#include_next <opencl-c-base.h>\n#define cl_khr_subgroup_ballot 1\n")
        clang = self.script("clang", f'exec {self.real_clang()} "$@" -I old')
        self.write("k.cl", kernel(before="#ifdef cl_khr_subgroup_ballot\n#error\n#endif"))
        self.kiln("--clang", clang, "--target", "opencl3.0", "k.cl")


class BuildOptions(CliTest):
    def test_preprocessor_options(self) -> None:
        self.write("k.cl", kernel("A + B + C + D", "#include <b.h>\n#ifdef GONE\n#error\n#endif"))
        self.write("inc/b.h", "#define B 200")
        self.write("c.h", "#define C 30")
        options = ("-DA=1000", "-I", "inc", "-include", "c.h", "-DGONE", "-UGONE", "k.cl")
        self.assertIn("1234", self.assembly(*options, target="opencl3.0,define=D=4"))
        self.assertIn("out[0] = 1000 + 200 + 30 + D;", self.output("-E", *options))

    def test_warnings(self) -> None:
        self.write("k.cl", kernel("1", "#warning careful\nstatic int idle(void) { return 0; }"))
        self.assertRegex(self.kiln(*MODULE, "k.cl"), "k.cl:1:2: warning: careful")
        self.assertEqual(self.kiln(*MODULE, "-w", "k.cl"), "")
        self.assertIn("idle", self.kiln(*MODULE, "-Wall", "k.cl"))
        self.refuses(1, "error: careful", "-Werror", "k.cl")

    def test_default_language_is_that_of_clbuildprogram(self) -> None:
        self.write("k.cl", kernel("__OPENCL_C_VERSION__ * 1000 + __OPENCL_VERSION__"))
        self.assertIn("120300", self.assembly("k.cl"))
        self.assertIn("200210", self.assembly("-cl-std=CL2.0", "k.cl", target="opencl2.1"))

    def test_the_bundle_carries_options_but_no_paths(self) -> None:
        self.kiln("-cl-denorms-are-zero", "-cl-no-subgroup-ifp", "-cl-single-precision-constant", "-cl-strict-aliasing",
                  "-DN=a b", "-I", str(self.folder), "--meta", "by=é=1", "--no-validate", str(self.folder / "k.cl"))
        variant = self.variants()[0]
        self.assertEqual(variant["driver_options"], "-cl-denorms-are-zero -cl-no-subgroup-ifp")
        self.assertEqual(variant["build_options"],
                         "-cl-denorms-are-zero -cl-no-subgroup-ifp -cl-single-precision-constant "
                         "-DN=sha256:c8687a08aa5d6ed2")
        self.assertRegex(self.output("list", "k.kfb"), r"(?s)by.*é=1.*validat")

    def test_every_option_of_clbuildprogram_is_taken(self) -> None:
        self.kiln("k.cl", "-cl-std=CL3.0", "-cl-fp32-correctly-rounded-divide-sqrt", "-cl-opt-disable", "-g",
                  "-cl-uniform-work-group-size", "-cl-mad-enable", "-cl-no-signed-zeros", "-cl-no-signed-zeroes",
                  "-cl-unsafe-math-optimizations", "-cl-finite-math-only", "-cl-fast-relaxed-math",
                  "-cl-kernel-arg-info", "-create-library", "-enable-link-options")
        self.assertEqual(self.targets(), ["opencl3.0+all"])

    def test_other_spellings_of_the_standard(self) -> None:
        self.write("k.cl", kernel("__OPENCL_C_VERSION__ * 1001"))
        for option, version in (("-std=cl2.0", "200200"), ("--cl-std=CL2.0", "200200"), ("-cl-std=CL3.1", "300300")):
            self.assertIn(version, self.assembly(option, "k.cl"))
        self.write("k.cu", "__global__ void k(long *out) { *out = __cplusplus; }")
        self.assertIn("202002", self.assembly("--std=c++20", "k.cu"))

    def test_quote_folders(self) -> None:
        self.write("k.cl", kernel("QUOTED + ANGLED", '#include "n.h"\n#include <n.h>'))
        self.write("first/n.h", "#define QUOTED 7000\n")
        self.write("second/n.h", "#define ANGLED 77\n")
        self.assertIn("7077", self.assembly("-Isecond", "-iquote", "first", "k.cl"))
        self.kiln("-Isecond", "-iquotefirst", "--embed-source", "k.cl")
        self.assertRegex(self.extract(len(self.variants()) - 1), b"(?s)QUOTED 7000.*ANGLED 77")

    def test_syntax_only(self) -> None:
        self.write("k.cl", kernel("elsewhere()", "int elsewhere(void);"))
        before = self.files()
        self.assertEqual(self.kiln("-fsyntax-only", "k.cl"), "")
        self.assertEqual(self.files(), before)
        self.write("k.cl", kernel("N", "#ifndef cl_khr_fp16\n#define N 1\n#endif"))
        self.refuses(1, "undeclared identifier 'N'", "-fsyntax-only", "k.cl")

    def test_error_limit(self) -> None:
        self.write("k.cl", "".join(f"int f{i}(void) {{ return absent{i}; }}\n" for i in range(30)))
        for limit, count in ((2, 2), (0, 30)):
            said = self.kiln(*MODULE, f"-ferror-limit={limit}", "k.cl", status=1)
            self.assertEqual(said.count("undeclared identifier"), count)

    def test_gnu_inline_defines_the_function(self) -> None:
        self.write("k.cl", "inline int seven(void) { return 7; }")
        self.assertNotIn("seven", self.assembly("-create-library", "k.cl"))
        self.assertIn('"seven" Export', self.assembly("-create-library", "-fgnu89-inline", "k.cl"))

    def test_lines_and_their_paths(self) -> None:
        path = str(self.folder / "k.cl")
        self.assertNotIn("OpLine", self.assembly(path))
        self.assertRegex(self.assembly("-g", f"-ffile-prefix-map={self.folder}=src", path), r'(?s)"src/k.cl".*OpLine')

    def test_builtins_that_clang_does_not_declare_on_demand(self) -> None:
        self.write("k.cl", kernel("intel_sub_group_shuffle(out[1], 2u) + work_group_reduce_mul(out[2])"))
        self.assertRegex(self.assembly("-cl-std=CL3.0", "k.cl"), "(?s)OpSubgroupShuffleINTEL.*OpGroupIMulKHR")

    def test_looking_inside(self) -> None:
        self.assertRegex(self.kiln(*MODULE, "--dump-after", "promote", "--verify-each", "k.cl"), "(?s)promote.*Store")
        self.assertRegex(self.kiln(*MODULE, "--time-passes", "k.cl"), r"(?s)\d ms  simplify.*\d ms  validate")


class EmbeddingInC(CliTest):
    def test_the_array_is_the_bundle(self) -> None:
        self.kiln("--meta", 'text=??/ "\\1', "k.cl")
        self.kiln("--meta", 'text=??/ "\\1', "--emit", "c", "k.cl")
        self.write("main.c", '#include <stdio.h>\n#include "k_kfb.h"\n'
                             "int main(void) { return fwrite(k_kfb, k_kfb_size, 1, stdout) != 1; }\n")
        for compiler in (("cc", "-std=c99"), ("c++", "-x", "c++")):
            self.execute(*compiler, "-Wall", "-Wextra", "-pedantic", "-Werror", "main.c", "k_kfb.c", "-o", "main")
            self.assertEqual(self.execute("./main").stdout, self.read("k.kfb"))

    def test_names(self) -> None:
        self.kiln("--emit", "c", "k.cl", "-o", '3d "view".c')
        self.assertIn(b"k3d__view__kfb[]", self.read('3d "view".h'))
        self.kiln("--emit", "c", "--symbol", "blob", "k.cl")
        self.assertIn(b"blob_size", self.read("k_kfb.h"))
        self.refuses(2, "C identifier", "--emit", "c", "--symbol", "a;b", "k.cl")

    def test_only_its_own_files_are_replaced_unasked(self) -> None:
        for _ in range(2):
            self.kiln("--emit", "c", "k.cl", "-o", "k.c")
        self.write("k.h", "int host(void);")
        self.refuses(2, "kiln did not write 'k.h'", "--emit", "c", "k.cl", "-o", "k.c")
        self.write("k.cpp", "int main() {}")
        self.refuses(2, "kiln did not write '.*k.cpp'", "-file", "k.cl", "-cpp_file")

    def test_an_included_header_is_not_overwritten(self) -> None:
        self.write("k.h", "#define N 1")
        self.write("k.cl", kernel("N", '#include "k.h"'))
        self.refuses(2, "'k.h' is also an input", "--emit", "c", "k.cl", "-o", "k.c")


class Ocloc(CliTest):
    def test_output_names_are_oclocs(self) -> None:
        for name, *words in [
            ("k_.spv",),
            ("k_Gen9core.spv", "-device", "skl"),
            ("o_Gen12LPlp.spv", "-device", "tgllp", "-output", "o"),
            ("d/e/o.spv", "-device", "dg2", "-output", "o", "-output_no_suffix", "-out_dir", "d/e"),
        ]:
            with self.subTest(name):
                self.assertEqual(self.kiln("compile", "-file", "k.cl", "-spv_only", "-q", *words), "")
                self.assertEqual(self.read(name)[:4], SPIRV_MAGIC)

    def test_options_devices_and_bits_reach_clang(self) -> None:
        self.write("k.cl", "#ifdef cl_khr_fp64\n#error doubles\n#endif\n_Static_assert(sizeof(size_t) == N, \"\");")
        self.kiln("-file", "k.cl", "-spv_only", "-device", "tgllp", "-32", "-options", "-D 'N=2 + 2' -cl-std=CL2.0")
        self.refuses(1, "doubles", "-file", "k.cl", "-spv_only", "-device", "skl", "-64", "-options", "-DN=8")

    def test_native_code_is_explained(self) -> None:
        self.refuses(2, "no native code.*-spv_only.*bundle", "-file", "k.cl", "-device", "skl")

    def test_other_inputs_and_outputs(self) -> None:
        self.kiln("-file", "k.cl", "-llvm_text", "-output", "ir", "-output_no_suffix")
        self.kiln("-file", "ir.ll", "-llvm_input", "-spv_only", "-output_no_suffix", "-cpp_file")
        self.assertIn(b"ir_spv_size", self.read("ir.cpp"))
        self.kiln("-file", "ir.spv", "-spirv_input", "-out_dir", "packed")
        self.assertEqual(self.extract(0, "packed/ir.kfb"), self.read("ir.spv"))
        self.write("cut.spv", self.read("ir.spv")[:-4])
        self.refuses(1, "cut.spv: error", "-file", "cut.spv", "-spirv_input", "-spv_only")


class ConformanceInterface(CliTest):
    def test_the_device_decides_the_target(self) -> None:
        self.write("info", '# OpenCL device info\nCL_DEVICE_ADDRESS_BITS=32\nCL_DEVICE_EXTENSIONS="cl_khr_fp64 x"\n'
                           'CL_DEVICE_IL_VERSION="SPIR-V_1.0"\nCL_DEVICE_VERSION="OpenCL 2.1 Some"\n'
                           "CL_DEVICE_IMAGE_SUPPORT=0\n")
        self.write("k.cl", "#if !cl_khr_fp64 || cl_khr_fp16 || __IMAGE_SUPPORT__ || __OPENCL_VERSION__ != 210\n#error\n"
                           "#endif\n" + kernel("N", '_Static_assert(sizeof(size_t) == 4, "");'))
        program = (str(BUILD / "cl_offline_compiler"), "--source=k.cl", "--output=k.spv32", "--cl-device-info=info")
        self.execute(*program, "--mode=spir-v", "--", "-DN=1")
        self.assertEqual(self.read("k.spv32")[:8], SPIRV_MAGIC + b"\0\0\1\0")
        self.execute(*program, "--mode=binary", "--", status=2)


if __name__ == "__main__":
    main()
