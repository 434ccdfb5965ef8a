"""Debug information: what gdb shows, what a module holds, and that -g changes nothing else."""

import re
import shutil

import scripts
from cli_support import BUILD, SOURCE, CliTest, kernel

TEXT = (SOURCE / "tests/kernels/debug/variables.cl").read_text()
TARGETS = ("opencl3.0+all", "vulkan1.3+all", "vulkan1.1")
UNLIKE_KERNELS = """
int twice(int x) { return 2 * x; }
kernel void plain(global int *out) { out[0] = twice(out[1]); }
kernel void wide(global double *out) { double d = out[1]; out[0] = d * twice(d); }
kernel void shares(global int *out)
{
    local int tile[512];
    tile[get_local_id(0)] = twice(out[1]);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[0] = tile[out[2]];
}
"""


def line_of(mark: str) -> int:
    return TEXT[:TEXT.index(f"// {mark}\n")].count("\n") + 1


def code_of(listing: str) -> list[str]:
    """The instructions of the functions, with each constant spelled out and other ids numbered as they come."""
    constants = dict(re.findall(r"(%\w+) = (OpConstant .*)", listing))
    numbers: dict[str, str] = {}

    def rename(name: re.Match[str]) -> str:
        return constants.get(name[0]) or numbers.setdefault(name[0], f"%{len(numbers)}")

    return [re.sub(r"%\w+", rename, line.strip())
            for line in listing[listing.index("= OpFunction "):].splitlines()
            if not re.search(r"Op(No)?Line|OpExtInst %void %\w+ Debug", line)]


class Gdb(CliTest):
    def run_gdb(self, level: str, *commands: str) -> str:
        if not shutil.which("gdb"):
            self.assertNotEqual(self.environment.get("CI"), "true", "gdb is not installed")
            self.skipTest("gdb is not installed")
        self.use_driver("intel")
        self.write("k.cl", TEXT)
        self.kiln("-g", level, "k.cl")
        self.environment.pop("DEBUGINFOD_URLS", None)
        # LeakSanitizer does not work under a debugger.
        words = [word for command in ("set environment ASAN_OPTIONS detect_leaks=0", "set breakpoint pending on",
                                      *commands, "delete", "continue") for word in ("-ex", command)]
        shown = self.command("gdb", "-nx", "-batch", *words, "--args", BUILD / "kiln-device", "run", "--device",
                             "opencl:0", "k.kfb", "variables", "int[1]", "7").stdout
        self.assertIn("out: 219\n", shown)
        return shown

    def test_variables_have_their_values(self) -> None:
        stops = {
            "in a block": {"i": "0", "seed": "3", "*address": "42"},
            "in the kernel": {"scalar": "52", "seed": "7", "item.count": "14", "item.tag": "120 'x'", "id": "0",
                              "lanes": "{1, 2, 3, 7}", "grid": "{{1, 2, 3}, {4, 5, 7}}", "colour": "GREEN",
                              "node": "{next = 0x0, value = 9}", "table": "{10, 20, 30}", "tile[0]": "20", "*out": "0"},
            "in a callee": {"value": "52", "factor": "3", "product": "156"},
            "by value": {"item.weight": "1.5"},
        }
        commands = [f"tbreak k.cl:{line_of(mark)}" for mark in stops]
        for index, values in enumerate(stops.values()):
            commands += ["continue" if index else "run", *(f"print {name}" for name in values)]
        self.assertEqual(re.findall(r"(?m)^\$\d+ = (.*)", self.run_gdb("-O0", *commands)),
                         [value for values in stops.values() for value in values.values()])

    def test_an_inlined_call_has_a_frame(self) -> None:
        shown = self.run_gdb("-O2", f"tbreak k.cl:{line_of('by value')}", "run", "backtrace 3")
        self.assertEqual(re.findall(r"(?m)^#\d +(?:\w+ in )?(\w+) .* at k.cl:(\d+)", shown),
                         [("weigh", str(line_of("by value"))), ("variables", str(line_of("in the kernel")))])


class Modules(CliTest):
    def test_optimised_code_is_the_same(self) -> None:
        self.write("k.cl", TEXT + UNLIKE_KERNELS)
        for target in TARGETS[:2]:
            described = self.assembly("-g", "k.cl", target=target)
            self.assertIn("DebugInlinedAt", described)
            self.assertEqual(code_of(described), code_of(self.assembly("k.cl", target=target)))

    def test_no_kernel_requires_more(self) -> None:
        self.write("k.cl", UNLIKE_KERNELS)
        for target in TARGETS[:2]:
            listed = []
            for level in ("-g", "-g0"):
                self.kiln("--target", target, level, "k.cl")
                self.kiln("verify", "k.kfb")
                listed.append([(variant["requirements"], variant["kernels"]) for variant in self.variants()])
            self.assertEqual(*listed)

    def test_a_pointer_variable_asks_for_no_generic_address_space(self) -> None:
        self.write("k.cu", "__global__ void k(int *out) { int *none = 0, *own = out + threadIdx.x; *own = 1; }")
        listing = self.assembly("-g", "-O0", "k.cu", target="opencl1.2")
        self.assertEqual(listing.count("DebugDeclare"), 3)

    def test_a_negative_enumerator_has_the_bits_of_its_type(self) -> None:
        self.write("k.clcpp", "enum E : char { LOW = -2 };\nkernel void k(global int *out) { E e = LOW; *out = e; }")
        self.assertRegex(self.assembly("-g", "-O0", "k.clcpp"), "DebugTypeEnum .* %uint_254 ")

    def test_vulkan_follows_stores(self) -> None:
        self.write("k.cl", TEXT)
        listing = self.assembly("-g", "-O0", "k.cl", target="vulkan1.3+all")

        def uses(name: str, instruction: str) -> list[str]:
            string = re.findall(rf'(%\w+) = OpString "{name}"', listing)[0]
            variables = "|".join(re.findall(rf"(%\w+) = OpExtInst .* DebugLocalVariable {string} ", listing))
            return [" ".join([value, *indexes.split()]) for value, indexes in
                    re.findall(rf"{instruction} (?:{variables}) (%\w+) %\w+(.*)", listing)]

        self.assertEqual(uses("colour", "DebugValue"), ["%uint_5"])
        self.assertEqual(uses("node", "DebugValue"), ["%uint_9 %uint_1"])
        self.assertIn("%uint_4 %uint_1 %uint_0", uses("grid", "DebugValue"))
        self.assertEqual(len(uses("item", "DebugDeclare")), 1)

    def test_a_target_without_non_semantic_instructions_has_lines(self) -> None:
        listing = self.assembly("-g", "k.cl", target="vulkan1.1-SPV_KHR_non_semantic_info")
        self.assertIn("OpLine", listing)
        self.assertNotIn("NonSemantic", listing)

    def test_text_goes_in_only_when_asked_for(self) -> None:
        self.write("k.cl", b"\xef\xbb\xbf" + kernel("(uint)1", "// a secret, caf\xe9\r").encode("latin-1").rstrip())
        for target in TARGETS[:2]:
            self.assertNotRegex(self.assembly("-g", "-O0", "k.cl", target=target), "a secret|opencl-c-base")
            listing = self.assembly("-gembed-source", "-O0", "k.cl", target=target)
            self.assertIn("a secret", listing)
            self.assertNotIn("opencl-c-base", listing)

    def test_long_and_renumbered_texts(self) -> None:
        self.write("k.cl", "// é, and more\n" * 40000 + UNLIKE_KERNELS + "// the end")
        self.assertRegex(self.assembly("-gembed-source", "k.cl", target="vulkan1.3+all"),
                         "(?s)// the end.*DebugSourceContinued")
        self.kiln("-gembed-source", "--target", TARGETS[0], "--target", TARGETS[1], "k.cl")
        self.kiln("verify", "k.kfb")
        self.write("k.cl", kernel(before="#line 1000"))
        self.assertRegex(self.assembly("-gembed-source", "k.cl", target="vulkan1.1"), r"OpLine %\w+ 1002 ")

    def test_the_translation_ignores_it(self) -> None:
        self.write("k.cl", TEXT)
        self.kiln("-g", "-O0", "--target", TARGETS[0], "k.cl")
        self.kiln("extract", "k.kfb", "--source", "-o", "translated.cl")
        self.kiln("--target", TARGETS[0], "translated.cl")


if __name__ == "__main__":
    scripts.main()
