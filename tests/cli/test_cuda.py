"""Launches of CUDA kernels that must be refused."""

from cli_support import CliTest
from scripts import main

SOURCE = """
__global__ void shuffles(int *out) { atomicAdd(out, __shfl_xor_sync(~0u, threadIdx.x % 2, 1)); }
__global__ void plain(int *out) { atomicAdd(out, 1); }
"""


class BlockTest(CliTest):
    def test_largest_block(self) -> None:
        self.use_any_driver("opencl")
        self.write("k.cu", SOURCE)
        self.kiln("k.cu", "--target", "opencl3.0")
        run = ("run", "k.kfb", "shuffles", "[1]", "--device", "opencl")
        self.assertEqual(self.output(*run, "--global", "1024", "--local", "1024"), "out: 512\n")
        self.assertEqual(self.output(*run, "--global", "65536"), "out: 32768\n")
        self.assertIn("at most 1024 threads, not 2048",
                      self.kiln(*run, "--global", "64,32", "--local", "64,32", status=2))
        attributes = {kernel["name"]: kernel["attributes"] for kernel in self.variants()[0]["kernels"]}
        self.assertEqual(attributes, {"shuffles": "max_threads_per_block(1024)", "plain": ""})


if __name__ == "__main__":
    main()
