"""kiln run."""

import struct
from pathlib import Path

from scripts import KILN, ScriptTest, main

SOURCE = Path(__file__).resolve().with_name("kernels.cl")
SCALE = ["scale", "--global", "4", "--local", "2"]

# Each has a mistake, and the start of the message about it.
MISTAKES = [
    (["scale", "[4]"], "scale(float* data, float* bias, float factor, float* scratch) takes 4 arguments, not 1"),
    ([*SCALE, "4", "[1]", "2", "local:8"], "argument 0 (float* data): a buffer is like"),
    ([*SCALE, "[2]:1,2,3", "[1]", "2", "local:8"], "argument 0 (float* data): the values take 12 bytes"),
    ([*SCALE, "[]:step(0,1)", "[1]", "2", "local:8"], "argument 0 (float* data): 'step(0,1)' has no end"),
    ([*SCALE, "[4]:random(1,5,2)", "[1]", "-inf", "local:8"], "argument 0 (float* data): 'random(1,5,2)' has its LOW"),
    ([*SCALE, "[4000000000]", "[1]", "2", "local:8"], "argument 0 (float* data): a buffer has at most"),
    ([*SCALE, "[4]", "alias(1)", "2", "local:8"], "argument 1 (float* bias): an alias must name an earlier buffer"),
    ([*SCALE, "[4]", "alias(0,)", "2", "local:8"], "argument 1 (float* bias): an alias is like"),
    ([*SCALE, "[4]", "alias(0,16)", "2", "local:8"], "argument 1 (float* bias): the offset must be below the buffer's"),
    ([*SCALE, "[4]", "kept(0)", "2", "local:8"], "argument 1 (float* bias): there is no earlier launch"),
    ([*SCALE, "[4]", "[1]", "two", "local:8"], "argument 2 (float factor): 'two' is not a value of type float"),
    ([*SCALE, "[4]", "[1]", "double:2", "local:8"], "argument 2 (float factor): it has 4 bytes, and the value 8"),
    ([*SCALE, "[4]", "[1]", "2", "[2]"], "argument 3 (float* scratch): local memory is given by its size"),
    (["chatter", "4294967296"], "argument 0 (uint lines): '4294967296' is not a value of type uint"),
    (["chatter", "--global", "2,0", "1"], "'2,0' is not one to three sizes"),
    (["chatter", "--global", "2,2", "--local", "2", "1"], "'2' must have as many dimensions"),
    (["chatter", "--print", "lines", "1"], "chatter has no buffer or image 'lines'"),
]


class Run(ScriptTest):
    def prepare(self, api: str, *targets: str) -> None:
        self.use_any_driver(api)
        self.start: list[str | Path] = [KILN, "run", "kernels.kfb", "--device", api]
        self.command(KILN, "compile", *(f"--target={target}" for target in targets), SOURCE, "-o", "kernels.kfb")

    def check_results(self) -> None:
        done = self.command(*self.start, *SCALE, "[]:1,2,-3,0.2", "float[]:0.5", "-2", "local:8")
        self.assertEqual(done.stdout, "data: -1.5, -3.5, 6.5, 0.099999994\n")
        self.assertRegex(done.stderr, r"scale took \d+\.\d+ ms on (opencl|vulkan):0 .* variant \d")

        (self.folder / "dönnées in.bin").write_bytes(struct.pack("4f", 1, 2, 3, 4))
        done = self.command(*self.start, *SCALE, "@dönnées in.bin", "[1]:1", "3", "local:8", "-q", "--repeat", "3",
                            "--save", "data=out file", "--print", "1")
        self.assertEqual((done.stdout, done.stderr), ("bias: 1\n", ""))
        self.assertEqual((self.folder / "out file").read_bytes(), struct.pack("4f", 4, 7, 10, 13))

        done = self.command(*self.start, *SCALE, "[65]:step(0,1)", "alias(0,256)", "2", "local:8", "--repeat", "2")
        self.assertRegex(done.stdout, "^data: 64, 66, 68, 70, 4, 5, ")

    def test_opencl(self) -> None:
        self.prepare("opencl")
        self.check_results()
        done = self.command(*self.start, "pairs", "--global", "4", "--local", "4", "[4]", status=1)
        self.assertIn("the work-group size does not suit", done.stderr)
        done = self.command(*self.start, *SCALE, "[8]", "alias(0,4)", "2", "local:8", status=1)
        self.assertIn("the offset does not suit the device's alignment", done.stderr)

    def test_vulkan(self) -> None:
        self.prepare("vulkan")
        self.check_results()
        self.assertEqual(self.command(*self.start, "--validate", "chatter", "1").stdout, "0 0" + ",0" * 15 + "\n")
        done = self.command(*self.start, "pairs", "--global", "100", "int[100]")
        self.assertEqual(done.stdout, "out:" + " 2," * 64 + " ... (100 in all; --print shows them)\n")
        self.assertIn("warning: argument 0 (uint* out) is given as int", done.stderr)

    def test_mistakes(self) -> None:
        self.prepare("vulkan", "vulkan1.1")
        for words, message in MISTAKES:
            self.assertIn(f"error: {message}", self.command(*self.start, *words, status=2).stderr)
        self.assertIn("did you mean 'scale'?", self.command(*self.start, "scal", status=1).stderr)
        self.assertIn("cannot read 'absent'", self.command(*self.start, "pairs", "@absent", status=1).stderr)
        self.assertIn("no device matches", self.command(*self.start, "--device", "vulkan:9", "x", status=1).stderr)

    def test_no_variant(self) -> None:
        self.prepare("vulkan", "opencl3.0")
        self.assertIn("no device can run the kernel", self.command(*self.start, "chatter", "1", status=1).stderr)


if __name__ == "__main__":
    main()
