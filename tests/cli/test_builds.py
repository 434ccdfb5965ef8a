"""kiln as one job of a build: dependencies, the jobserver, and failures that must leave nothing behind."""

import os
import random
import resource
import shutil
import signal
import subprocess
import time
from pathlib import Path

from cli_support import KILN, MODULE, CliTest, kernel
from scripts import main


class Dependencies(CliTest):
    def test_the_rule_covers_every_variant(self) -> None:
        self.write("k.cl", kernel("1", '#ifdef cl_khr_fp16\n#include "half.h"\n#else\n#include "single.h"\n#endif'))
        self.write("half.h", "")
        self.write("single.h", "")
        self.write("first.h", "")
        self.kiln("-MMD", "-MP", "-include", "first.h", "k.cl")
        self.assertEqual(self.read("k.kfb.d").decode().replace("\\\n", "").split(),
                         ["k.kfb:", "k.cl", "first.h", "half.h", "single.h", "first.h:", "half.h:", "single.h:"])
        self.kiln("-MD", "-MF", "rule", "-MT", "a $(b)", "-MQ", "c $d", "k.cl")
        self.assertRegex(self.read("rule").decode(), r"(?s)^a \$\(b\) c\\ \$\$d:.*opencl-c-base.h")

    def test_make_understands_awkward_names(self) -> None:
        header = self.write("a b/#c $d;é|:.h", "")
        self.write("k.cl", kernel("1", '#include "a b/#c $d;é|:.h"'))
        self.write("Makefile", f"k.kfb: k.cl\n\t'{KILN}' -MMD -MP k.cl\n-include k.kfb.d\n")
        self.execute("make")
        self.execute("make", "-q")
        os.utime(header, (time.time() + 10,) * 2)
        self.execute("make", "-q", status=1)
        self.refuses(2, "newline", "-MMD", "k.cl", "-o", "two\nlines")

    def test_a_name_that_ninja_cannot_read_is_pointed_out(self) -> None:
        self.write("build.ninja", f"rule kiln\n command = '{KILN}' -q --target opencl3.0 -MMD k.cl\n"
                                  " depfile = k.kfb.d\n deps = gcc\nbuild k.kfb: kiln k.cl\n")
        for characters, warns in [(" #$é:=@!~%(){}[],+", False), *((one, True) for one in ";|'&")]:
            with self.subTest(characters):
                self.write(f"a{characters}b.h", "")
                self.write("k.cl", kernel("1", f'#include "a{characters}b.h"'))
                self.assertEqual("Ninja cannot read" in self.kiln("-q", "-MMD", "k.cl"), warns)
                if not warns and shutil.which("ninja"):
                    self.execute("ninja")
                    self.assertIn(b"no work to do", self.execute("ninja").stdout)


class Jobs(CliTest):
    def most_at_once(self, prefix: str, *make_options: str) -> int:
        """Two commands of three variants each, with a clang that logs when it starts and ends."""
        clang = self.script("clang", f'echo 1 >> log; sleep 0.2; {self.real_clang()} "$@"; echo -1 >> log')
        targets = " ".join(f"--target opencl3.0,define=N={n}" for n in range(3))
        self.write("Makefile", f"all: a b\na b:\n\t{prefix}'{KILN}' --clang '{clang}' {targets} k.cl -o $@\n")
        self.write("log", "")
        self.assertNotIn(b"jobserver", self.execute("make", "-B", *make_options).stderr)
        changes = [int(line) for line in self.read("log").split()]
        return max(sum(changes[:end]) for end in range(len(changes)))

    def test_the_jobserver_limits_and_lends(self) -> None:
        self.assertEqual(self.most_at_once("+", "-j2"), 2)
        self.assertEqual(self.most_at_once("+", "-j2", "a"), min(2, len(os.sched_getaffinity(0))))

    def test_one_job_where_make_lends_none(self) -> None:
        self.assertEqual(self.most_at_once("", "-j2", "a"), 1)
        self.assertEqual(self.most_at_once("+", "a"), 1)


class Failures(CliTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("k.kfb", "old")

    def assert_untouched(self, *others: str) -> None:
        self.assertEqual(self.read("k.kfb"), b"old")
        self.assertEqual(self.files(), sorted(["k.cl", "k.kfb", *others]))

    def test_clang_crashes_or_is_missing(self) -> None:
        self.refuses(1, "crashed on 'k.cl'", "--clang", self.script("clang", "printf BC; kill -SEGV $$"), "k.cl")
        self.refuses(1, "wrote no bitcode", "--clang", "true", "k.cl")
        if "TSAN_OPTIONS" not in os.environ:  # it turns vfork into fork, and the child cannot then say why it failed
            self.assertIn("cannot run no-clang", self.kiln("k.cl", env={"KILN_CLANG": "no-clang"}, status=1))
        self.assert_untouched("clang")

    def test_a_full_disk(self) -> None:
        limit = 1 << 15  # It also applies to the files in memory that kiln gives clang.
        table = ",".join(map(str, random.Random(1).randbytes(2 * limit)))
        self.write("k.cl", f"constant uchar table[] = {{ {table} }};\n"
                           "kernel void k(global int *out) { *out = table[*out]; }")
        done = subprocess.run([KILN, "-MMD", "k.cl"], cwd=self.folder, env=self.environment, capture_output=True,
                              preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
        self.assertEqual(done.returncode, 1)
        self.assertIn(b"cannot write 'k.kfb'", done.stderr)
        self.refuses(1, "No space left", "k.cl", "-o", "/dev/full")
        self.refuses(1, "cannot write 'absent/k.d'", "-MF", "absent/k.d", "k.cl")
        self.assert_untouched()

    def test_an_interrupt_leaves_no_child(self) -> None:
        os.mkfifo(self.folder / "started")
        clang = self.script("clang", "echo $$ > started; exec sleep 60")
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
            with subprocess.Popen([KILN, "--clang", clang, "k.cl"], cwd=self.folder, env=self.environment,
                                  preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
                child = Path("/proc", self.read("started").decode().strip(), "cwd")  # a zombie has none
                process.send_signal(number)
            self.assertEqual(process.returncode, -number)
            deadline = time.monotonic() + 20
            while child.exists():
                self.assertLess(time.monotonic(), deadline)
                time.sleep(0.01)
        self.assert_untouched("clang")

    def test_outputs_replace_nothing_that_they_should_not(self) -> None:
        self.write("p.json", '{"api": "vulkan", "version": "1.1"}')
        self.refuses(2, "'p.json' is also an input", "--profile", "p.json", "k.cl", "-o", "p.json")
        self.refuses(2, "two outputs", "k.cl", "-o", "new.kfb", "-MF", "./new.kfb")
        self.write("log", "precious\n")
        self.execute("sh", "-c", '"$0" -E k.cl -o /dev/stdout >> log', KILN)
        self.assertRegex(self.read("log"), b"(?s)^precious.*kernel void k")

    def test_no_command_replaces_its_input(self) -> None:
        self.kiln(*MODULE, "k.cl")
        self.write("outer", "@inner")
        for inner, *words in [("k.cl", "@outer", "-o", "outer"), ("k.cl", "@outer", "-o", "./inner"),
                              ("k.cl", "@outer", "-MF", "inner"), ("k.spv", "bundle", "@outer", "-o", "inner"),
                              ("k.spv", "-spirv_input", "@outer", "-o", "inner"),
                              ("", "bundle", "k.spv", "-o", "k.spv")]:
            with self.subTest(words):
                self.write("inner", inner)
                self.refuses(2, "is also an input", *words)
        self.execute("sh", "-c", '"$0" - -o k.cl < k.cl', KILN, status=2)
        self.assertEqual(self.read("k.cl").decode(), kernel())

    def test_save_replaces_no_input(self) -> None:
        self.use_any_driver("vulkan")
        self.kiln("k.cl")
        self.write("data", bytes(4))
        run = ("run", "k.kfb", "k", "--device=vulkan", "int[]:@data")
        self.refuses(2, "'./k.kfb' is also an input", *run, "--save", "out=./k.kfb")
        self.refuses(2, "'data' is also an input", *run, "--save", "out=data")
        self.refuses(2, "two outputs", *run, "--save", "out=new", "--save", "0=./new")
        self.kiln(*run, "--save", "out=new")
        self.assertEqual((self.read("data"), self.read("new")), (bytes(4), (1).to_bytes(4, "little")))

    def test_links_and_modes_survive(self) -> None:
        (self.folder / "link").symlink_to("k.kfb")
        (self.folder / "k.kfb").chmod(0o640)
        self.kiln(*MODULE, "k.cl", "-o", "link")
        self.assertTrue((self.folder / "link").is_symlink())
        self.assertEqual((self.folder / "k.kfb").stat().st_mode & 0o777, 0o640)
        self.assertNotEqual(self.read("k.kfb"), b"old")


if __name__ == "__main__":
    main()
