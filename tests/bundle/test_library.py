"""libkiln's own test programs, which need no compiler."""

import re
from pathlib import Path

from scripts import KILN, ScriptTest, main

HERE = Path(__file__).resolve().parent
PROGRAMS = KILN.parent / "tests/bundle"


class Library(ScriptTest):
    def test_damage(self) -> None:
        self.assertIn("were refused", self.command(PROGRAMS / "damage", HERE / "version-1.kfb").stdout)

    def test_interface_and_threads(self) -> None:
        self.command(PROGRAMS / "library", HERE / "version-1.kfb")

    def test_every_symbol_has_the_prefix(self) -> None:
        archives = sorted(KILN.parent.glob(".libs/libkiln*core.a"))
        symbols = self.command("nm", "--extern-only", "--defined-only", "--just-symbols", *archives).stdout.split()
        self.assertIn("kiln_bundle_select", symbols)
        # Names that start with two underscores are the compiler's own.
        self.assertEqual([name for name in symbols if not name.startswith(("kiln_", "__"))], [])

    def test_each_library_exports_what_its_header_declares(self) -> None:
        for library in sorted(KILN.parent.glob(".libs/libkiln*.so")):
            header = HERE.parents[1] / f"include/kiln/{library.stem.partition('-')[2] or 'kiln'}.h"
            declared = re.findall(r"^KILN_API [^(;]*?\b(kiln_\w+)\(", header.read_text(), re.M)
            exported = self.command("nm", "--dynamic", "--defined-only", "--just-symbols", library).stdout
            self.assertEqual(sorted(re.findall(r"^([a-z_]\w+)@", exported, re.M)), sorted(declared), library.name)
        self.assertIn("kiln_version", self.command("nm", "--dynamic", KILN.parent / ".libs/libkiln.so").stdout)

    def test_header_in_c99_and_cpp(self) -> None:
        (self.folder / "use.c").write_text("#include <kiln/kiln.h>\nconst char *f(void) { return kiln_version(); }\n")
        for language in (["-std=c99"], ["-std=c++11", "-xc++"]):
            self.command("cc", *language, "-pedantic-errors", "-Wall", "-Wextra", "-Werror", "-fsyntax-only",
                         f"-I{HERE.parents[1] / 'include'}", "use.c")


if __name__ == "__main__":
    main()
