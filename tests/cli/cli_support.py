"""What the tests of the command line share: a scratch folder for each, and ways to run kiln in it."""

import json
import subprocess
from pathlib import Path
from typing import Any

import scripts

SOURCE = Path(__file__).resolve().parents[2]
BUILD = scripts.KILN.parent
KILN = str(scripts.KILN)
MODULE = ("--target", "opencl3.0+all", "--emit", "spirv")
SPIRV_MAGIC = b"\x03\x02\x23\x07"


def kernel(value: str = "1", before: str = "") -> str:
    return f"{before}\nkernel void k(global int *out)\n{{\n    out[0] = {value};\n}}\n"


def testing(*macros: str) -> str:
    """A kernel that stores a bit for each macro that is defined."""
    bits = "".join(f"\n#ifdef {macro}\n| {1 << i}\n#endif\n" for i, macro in enumerate(macros))
    return kernel(f"4096 {bits}")


class CliTest(scripts.ScriptTest):
    def setUp(self) -> None:
        super().setUp()
        self.folder /= "a folder é"
        # These tests themselves run under make, whose flags would reach kiln and the builds of the examples.
        for name in ("MAKEFLAGS", "MFLAGS", "MAKELEVEL", "NO_COLOR"):
            self.environment.pop(name, None)
        self.write("k.cl", kernel())

    def write(self, name: str, content: str | bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def script(self, name: str, body: str) -> str:
        path = self.write(name, f"#!/bin/sh\n{body}\n")
        path.chmod(0o755)
        return str(path)

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def files(self) -> list[str]:
        return sorted(str(p.relative_to(self.folder)) for p in self.folder.rglob("*") if p.is_file())

    def execute(self, *words: str, status: int = 0, stdin: bytes = b"", cwd: str = ".",
                env: dict[str, str] | None = None) -> subprocess.CompletedProcess[bytes]:
        """As command(), but with bytes in and out."""
        done = subprocess.run(words, cwd=self.folder / cwd, input=stdin, capture_output=True, timeout=600,
                              env={**self.environment, **(env or {})})
        said = (done.stdout[-2000:] + done.stderr[-4000:]).decode(errors="replace")
        self.assertEqual(done.returncode, status, f"{' '.join(words)}\n{said}")
        return done

    def kiln(self, *words: str, **settings: Any) -> str:
        """Its messages."""
        return self.execute(KILN, *words, **settings).stderr.decode(errors="replace")

    def output(self, *words: str, **settings: Any) -> str:
        return self.execute(KILN, *words, **settings).stdout.decode(errors="replace")

    def assembly(self, *words: str, target: str = "opencl3.0+all") -> str:
        return self.output("--target", target, "--emit", "asm", *words)

    def refuses(self, status: int, pattern: str, *words: str) -> None:
        """It fails, says why, and writes nothing."""
        before = self.files()
        self.assertRegex(self.kiln(*words, status=status), pattern)
        self.assertEqual(self.files(), before)

    def variants(self, bundle: str = "k.kfb") -> list[dict[str, Any]]:
        listed: list[dict[str, Any]] = json.loads(self.output("list", bundle, "--json"))["variants"]
        return listed

    def targets(self, bundle: str = "k.kfb") -> list[str]:
        return [variant["target"] for variant in self.variants(bundle)]

    def extract(self, index: int, bundle: str = "k.kfb") -> bytes:
        return self.execute(KILN, "extract", bundle, "--variant", str(index), "-o", "-").stdout

    def real_clang(self) -> str:
        return self.kiln("-v", "-E", "k.cl").split()[0]
