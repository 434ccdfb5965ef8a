"""configure takes LLVM and clang by name, finds a clang that matches, and refuses what cannot work."""

import os
import re

from drivers import TESTS
from scripts import ScriptTest, main


class Configure(ScriptTest):
    def tool(self, name: str, script: str) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)

    def configure(self, llvm: str, *options: str, status: int = 0) -> str:
        """With a stand-in for that version of LLVM. Returns what is wrong, or else the clang that was chosen."""
        if (TESTS.parent / "config.status").exists():
            self.skipTest("the source folder is configured")
        self.tool("bin/my-llvm", f"case $1 in --version) echo {llvm};; --bindir) echo '{self.folder}/llvm';; esac")
        self.environment["PATH"] = f"{self.folder}/bin:{os.environ['PATH']}"
        self.environment.pop("CLANG", None)
        done = self.command(TESTS.parent / "configure", "LLVM_CONFIG=my-llvm", *options, status=status)
        if status:
            return done.stderr
        return str(re.findall(r'KILN_CLANG "(.*)"', (self.folder / "config.h").read_text())[0])

    def test_it_passes_over_a_clang_of_another_version(self) -> None:
        self.tool("bin/clang-20", "exit 127")
        self.tool("bin/clang", "echo 14.0.6")
        self.tool("llvm/clang", "echo 20.1.8")
        self.assertEqual(self.configure("20.1.8"), f"{self.folder}/llvm/clang")

    def test_it_refuses_a_clang_that_is_too_new(self) -> None:
        self.tool("bin/my-clang", "echo 21.1.0")
        self.assertIn(f"{self.folder}/bin/my-clang is version 21", self.configure("19.1.7", "CLANG=my-clang", status=1))

    def test_it_refuses_an_llvm_that_is_too_old(self) -> None:
        self.assertIn("needs LLVM 19", self.configure("18.1.8", status=1))


if __name__ == "__main__":
    main()
