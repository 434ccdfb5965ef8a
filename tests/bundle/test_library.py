"""libkiln's own test programs, which need no compiler."""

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

    def test_header_in_c99_and_cpp(self) -> None:
        (self.folder / "use.c").write_text("#include <kiln/kiln.h>\nconst char *f(void) { return kiln_version(); }\n")
        for language in (["-std=c99"], ["-std=c++11", "-xc++"]):
            self.command("cc", *language, "-pedantic-errors", "-Wall", "-Wextra", "-Werror", "-fsyntax-only",
                         f"-I{HERE.parents[1] / 'include'}", "use.c")


if __name__ == "__main__":
    main()
