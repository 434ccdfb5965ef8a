"""What running a kernel cannot show of the workaround `joins`: how many it adds, and that loops keep one entry."""

import re

from cli_support import CliTest
from scripts import main

BARRIER = "barrier(CLK_LOCAL_MEM_FENCE);"
LOOP = "for (;;) { if (out[0] > n) return; out[id] += n; if (out[id + 1]) break; }"


def is_reducible(assembly: str) -> bool:
    """Merges each block that has one predecessor into that, until only the entry is left."""
    blocks = re.findall(r"(%\w+) = OpLabel.*?Op(?:Branch|Switch|Return|Unreachable)([^\n]*)", assembly, re.DOTALL)
    sources = {block: {other for other, jump in blocks if block in jump.split()} - {block} for block, _ in blocks}
    while single := next((block for block, before in sources.items() if len(before) == 1), None):
        (source,) = sources.pop(single)
        sources = {block: {source if other == single else other for other in before} - {block}
                   for block, before in sources.items()}
    return len(sources) == 1


class Joins(CliTest):
    def compile(self, body: str) -> str:
        self.write("k.cl", f"kernel void k(global int *out, int n) {{ int id = get_local_id(0); {body} }}")
        return self.assembly("--verify-each", "k.cl", target="opencl3.0+all,no-workaround=loop-guards")

    def count_joins(self, body: str) -> int:
        return self.compile(body).count("OpBitCount")

    def test_the_cases_of_a_switch_share_a_dispatch(self) -> None:
        cases = "".join(f"case {i}: {BARRIER} if (out[id + {i}]) {{ out[id + {i}] = 1; return; }} "
                        f"out[id * {i}] = {i}; if (!out[id + 7]) out[{i}] = id; break;" for i in range(100))
        blocks = self.compile(f"switch (n) {{ {cases} }} out[id * 3] = 1;").count("OpLabel")
        self.assertLess(blocks, 1500)

    def test_a_loop_before_a_barrier_is_not_joined_in_every_round(self) -> None:
        self.assertLessEqual(self.count_joins(f"if (n & 1) {{ {BARRIER} {LOOP} }} {BARRIER} out[id]++;"), 2)

    def test_a_return_from_two_loops_adds_no_entry(self) -> None:
        self.assertTrue(is_reducible(self.compile(f"if (n & 1) for (int i = 0; i < n; i++) {{ {BARRIER} {LOOP} }}")))

    def test_a_dispatch_has_few_targets(self) -> None:
        jumps = "".join(f"case {i}: goto to{i};" for i in range(100))
        targets = "".join(f"case {i}: to{i}: out[id + {i}] += out[{i}];" for i in range(100))
        self.assertEqual(self.count_joins(f"if (n) {{ {BARRIER} switch (id) {{ {jumps} }} }} "
                                          f"switch (out[0]) {{ {targets} }}"), 0)


if __name__ == "__main__":
    main()
