"""--parameter, and the commands that take -D. tests/kernels/parameters runs the values on every driver."""

import re
import sys

from cli_support import BUILD, KILN, MODULE, SOURCE, CliTest, kernel
from scripts import main

sys.path.insert(0, str(SOURCE / "tests/bundle"))
import reader  # noqa: E402

ONE = ("--target", "opencl1.2")
BOTH = ("--parameter", "N=3", "--parameter", "TILE=8,32")
TILED = kernel("N + sizeof(int[TILE])")


class Compiling(CliTest):
    def test_the_default_gives_the_type(self) -> None:
        types = {"3": "int", "-3": "int", "3u": "uint", "0x80000000": "uint", "2147483648": "long", "3L": "long",
                 "3ul": "ulong", "1e3f": "float", ".5": "double", "(0x1p-2)": "double", "false": "bool"}
        self.kiln(*ONE, "-w", "k.cl", *(f"--parameter=P{i}={text}" for i, text in enumerate(types)))
        self.assertEqual({one["value"]: one["type"] for one in self.variants()[0]["parameters"]}, types)

    def test_mistakes(self) -> None:
        for pattern, *words in [
            ("takes NAME=DEFAULT", "--parameter=N"),
            ("takes NAME=DEFAULT", "--parameter=F(x)=1"),
            *(("needs a default such as", f"--parameter=N={text}") for text in
              ["", "int", "1+1", "09", "1e", "1f", "(1", "1e99f", "-1u", "99999999999999999999"]),
            ("must differ", "--parameter=N=1,1"),
            ("must differ", "--parameter=N=1,"),
            ("given twice", "--parameter=N=1", "--parameter=N=1,2"),
            ("N is a parameter", "--parameter=N=1", "-DN=2"),
            ("N is a parameter", "--parameter=N=1,2", "--target=opencl1.2,define=N"),
            ("only a bundle", "--parameter=N=1,2", *MODULE),
            ("more than 256 variants", *(f"--parameter=P{i}=0,1" for i in range(40))),
        ]:
            with self.subTest(words):
                self.refuses(2, pattern, "k.cl", *words)

    def test_where_a_true_constant_is_needed_the_error_says_to_list_values(self) -> None:
        for source in [kernel("M", "constant int table[N] = { 0 };"), kernel("M", "#if N > 2\n#endif"),
                       kernel("twice", "constant int twice = 2 * N;")]:
            with self.subTest(source):
                self.write("k.cl", source)
                said = self.kiln(*ONE, "--parameter=M=1", "--parameter=N=3", "k.cl", status=1)
                self.assertRegex(said, r"(?s)k.cl:1:.*List its values instead: --parameter N=3,")
                self.assertNotIn("--parameter M", said)
        self.write("k.cl", kernel("N + missing"))
        self.assertNotIn("List its", self.kiln(*ONE, "--parameter=N=3", "k.cl", status=1))

    def test_a_string_is_not_made_of_a_specialization_constant(self) -> None:
        self.write("k.cl", kernel("TEXT(N)[0]", "#define QUOTE(x) #x\n#define TEXT(x) QUOTE(x)"))
        self.refuses(1, "string with #.*--parameter N=3,", *ONE, "--parameter=M=1", "--parameter=N=3", "k.cl")
        self.kiln(*ONE, "--parameter=M=1", "--parameter=N=3,4", "k.cl")

    def test_values_share_their_bytes_and_draw_no_warning(self) -> None:
        source = str(SOURCE / "bench/kernels/hash.cl")
        self.write("k.cl", f'#include "{source}"\n' + kernel("W", "__attribute__((reqd_work_group_size(W, 1, 1)))"))
        self.kiln(*ONE, "-DW=1", "k.cl", "-o", "one.kfb")
        self.assertEqual(self.kiln(*ONE, "--parameter=W=1,2,4,8", "k.cl"), "")
        self.assertEqual(self.targets(), [f"opencl1.2,define=W={width}" for width in (1, 2, 4, 8)])
        self.assertLess(len(self.read("k.kfb")), 1.6 * len(self.read("one.kfb")))

    def test_a_value_that_the_backend_refuses_fails_the_build(self) -> None:
        self.write("k.cl", kernel("N ? missing() : 0", "int missing(void);"))
        self.refuses(1, "missing", "--parameter=N=0,1", "k.cl")

    def test_a_variant_that_nothing_selects_is_pointed_out(self) -> None:
        self.write("k.cl", kernel("N"))
        targets = [f"--target=opencl1.2,define=N={value}" for value in (1, 2)]
        self.assertRegex(self.kiln(*targets, "k.cl"), r"no device will get variant 1 .*\n.*--parameter")
        self.assertEqual(self.kiln(targets[0], "--target=opencl1.2+cl_khr_fp16,define=N=2", "k.cl"), "")
        for name, target in zip("ab", targets):
            self.kiln(target, "k.cl", "-o", name)
        self.assertIn("no device will get variant 1", self.kiln("bundle", "a", "b", "-o", "both"))

    def test_the_rules_for_make_pass_a_list_on(self) -> None:
        self.write("k.cl", TILED)
        self.write("Makefile", f"KILN = {KILN}\nKILN_KERNELS = k.cl\nKILN_FLAGS = {' '.join(ONE + BOTH)}\n"
                               f"include {SOURCE}/build-aux/integration/kiln.mk\n")
        self.execute("make", "k.kfb", "k_kfb.c")
        self.assertEqual(len(self.targets()), 2)


class Bundles(CliTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("k.cl", TILED)
        self.kiln(*ONE, "--target=vulkan1.1", *BOTH, "k.cl")

    def test_they_are_listed_kept_by_merging_and_read_as_specified(self) -> None:
        self.kiln("bundle", "k.kfb", "-o", "merged.kfb")
        self.assertEqual(self.read("merged.kfb"), self.read("k.kfb"))
        self.assertEqual(re.findall(r"parameter (.*)", self.output("list", "k.kfb"))[-2:],
                         ["int N = 3", "TILE = 32, of 8 (the default), 32"])
        self.assertEqual(reader.Bundle(self.read("k.kfb")).variants[3].parameters,
                         [("N", "int", "3", 32768, []), ("TILE", "", "32", 0, ["8", "32"])])
        self.assertEqual([section.flags for section in reader.read_sections(self.read("k.kfb"))
                          if section.tag == b"PARM"], [1])

    def test_an_extracted_module_has_the_values_and_they_can_be_set_again(self) -> None:
        self.kiln("extract", "k.kfb", "-DTILE=32", "-DN=-7", "-o", "k.spv")
        self.kiln("bundle", "k.spv", "-o", "again.kfb")
        self.assertIn("parameter int KILN_SPEC_CONSTANT_32768 = -7\n", self.output("list", "again.kfb"))
        text = self.output("extract", "again.kfb", "--source", "-DKILN_SPEC_CONSTANT_32768=77", "-o", "-")
        self.assertRegex(text, r"(?s)_32768 77.*128")

    def check_commands(self, api: str) -> None:
        self.use_any_driver(api)
        run = ("run", "k.kfb", "k", "[1]", "--device", api)
        self.assertEqual(self.output(*run), "out: 35\n")
        self.assertEqual(self.output(*run, "-DN=1", "-D", "TILE=32", "-DN=5"), "out: 133\n")
        self.assertRegex(self.output("select", "k.kfb", api, "-DTILE=32"), r"gets .*TILE=32\)\n.* is for TILE=8")
        for macro, message in [("TILE=16", "TILE cannot be '16': its values are 8, 32"),
                               ("N=0.5", "N has the type int, which cannot hold 0.5"),
                               ("N=2147483648", "cannot hold"), ("N=x", "N takes a number"),
                               ("M=1", "no -DM.*those are N, TILE")]:
            self.assertRegex(self.kiln(*run, f"-D{macro}", status=2), message)
        self.assertIn("no -DM", self.kiln("select", "k.kfb", api, "-DM=1", status=1))

        self.write("other.cl", "kernel void other(global float *out) { *out = GAIN; }")
        self.kiln(*ONE, "--target=vulkan1.1", "--parameter=GAIN=1.0f", "other.cl")
        self.execute(str(BUILD / "tests/cli/parameters"), api, "k.kfb", "other.kfb")

    def test_opencl(self) -> None:
        self.check_commands("opencl")

    def test_vulkan(self) -> None:
        self.check_commands("vulkan")


if __name__ == "__main__":
    main()
