"""Which kernels get the workaround `single-tasks`. The fault that it avoids shows only on some processors."""

from cli_support import CliTest
from scripts import main

LOOP = "for (int i = 0; i < 100; i++) out[i] = out[i] * 2 + 3;"
HELPERS = f"""
__attribute__((noinline)) size_t id(void) {{ return get_global_id(0); }}
__attribute__((noinline)) void ignore(global float *out, size_t at) {{ {LOOP} }}
__attribute__((noinline)) void follow(global float *out, size_t at) {{ out += at; {LOOP} }}
"""


class SingleTasks(CliTest):
    def is_changed(self, name: str) -> bool:
        return (self.assembly("--verify-each", name, target="opencl3.0+all") !=
                self.assembly(name, target="opencl3.0+all,no-workaround=single-tasks"))

    def check(self, expected: bool, *bodies: str) -> None:
        for body in bodies:
            with self.subTest(body):
                self.write("k.cl", f"{HELPERS} kernel void k(global float *out, int n) {{ {body} }}")
                self.assertEqual(self.is_changed("k.cl"), expected)

    def test_kernels_that_use_no_id(self) -> None:
        self.check(True, LOOP, f"if (id() == 0) {LOOP}", "ignore(out, id());",
                   f"size_t x = id(); if (x < 1) {{ out += x; {LOOP} }}")

    def test_the_first_thread_of_a_grid(self) -> None:
        self.write("k.cu", "__global__ void k(float *out) { if (blockIdx.x * blockDim.x + threadIdx.x > 0) return;"
                   "for (int i = 0; i < 100; i++) out[i] = fmaxf(out[i], 3); }")
        self.assertTrue(self.is_changed("k.cu"))

    def test_kernels_that_use_an_id(self) -> None:
        self.check(False, f"out += id(); {LOOP}", "follow(out, id());",
                   f"int x = id(); if (x == 0 || x == n - 1) return; out += x; {LOOP}")

    def test_loops_that_are_not_at_risk(self) -> None:
        self.check(False, LOOP.replace("100", "n"), "for (int i = 0; i < 100; i++) out[i] = i; *out = sqrt(*out);")


if __name__ == "__main__":
    main()
