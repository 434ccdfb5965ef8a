"""The manual, --help, completion and the README agree with the program."""

import re
import shlex
import shutil

from cli_support import BUILD, KILN, SOURCE, CliTest
from drivers import find_drivers
from scripts import main


def listed(help_text: str) -> list[str]:
    return re.findall(r"(?m)^  (\S+)", help_text)


class Documents(CliTest):
    def test_every_command_and_option_is_in_the_manual(self) -> None:
        page = self.execute("mandoc", "-Tascii", "-Owidth=1000", str(SOURCE / "man/kiln.1")).stdout.decode()
        words = set(re.findall(r"[-\w]+", re.sub(".\b", "", page).lower()))
        for command in listed(self.output("--help")):
            self.assertIn(command, words)
            for option in listed(self.output(command, "--help")):
                self.assertTrue(not option.startswith("-") or option.lower() in words, f"{command} {option}")

    def test_the_manual_pages_are_clean(self) -> None:
        done = self.execute("mandoc", "-Tlint", *map(str, (SOURCE / "man").glob("*.[1-8]")))
        self.assertEqual(done.stdout + done.stderr, b"")

    def test_the_docs_list_every_word_of_targets(self) -> None:
        self.assertTrue(self.output("targets") in (SOURCE / "docs/targets.md").read_text(),
                        "docs/targets.md is out of date: run `make update-docs`")

    def test_the_commands_of_the_readme_work(self) -> None:
        shutil.copytree(SOURCE / "examples", self.folder / "examples", copy_function=shutil.copyfile)
        readme = (SOURCE / "README.md").read_text()
        for name, text in re.findall(r"(?s)```c\n// (\S+\.cl)\n(.*?)```", readme):
            self.write(name, text)
        blocks = "".join(re.findall(r"(?s)```(?:sh|console)\n(.*?)```", readme)).replace("\\\n", " ")
        commands = re.findall(r"(?m)^(?:\$ )?(?:build/)?kiln (.*)", blocks)
        self.assertTrue(commands)
        drivers = {"OCL_ICD_VENDORS" if d.api == "opencl" else "VK_ICD_FILENAMES": str(d.manifest)
                   for d in reversed(find_drivers()) if d.manifest and d.takes_spirv}
        for arguments in commands:
            self.execute("sh", "-c", f"{shlex.quote(KILN)} {arguments}", env=drivers)

    def test_completion(self) -> None:
        script = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _kiln "$1" "${@: -1}" "${@: -2:1}"'
        for line, expected in [
            ("ex", "extract"),
            ("k.cl --emb", "--embed-source"),
            ("list --j", "--json"),
            ("--emit s", "spirv"),
            ("--target vulkan1.3", "vulkan1.3"),
            ("--target opencl3.0+all-cl_khr_fp6", "opencl3.0+all-cl_khr_fp64"),
            ("--target vulkan1.1+all,ad", "vulkan1.1+all,addressing="),
        ]:
            done = self.execute("bash", "-c", script + '; echo "${COMPREPLY[@]}"',
                                str(SOURCE / "build-aux/integration/kiln.bash"), "kiln", *line.split(),
                                env={"PATH": f"{BUILD}:{self.environment['PATH']}"})
            self.assertEqual(done.stdout.decode().strip(), expected)


if __name__ == "__main__":
    main()
