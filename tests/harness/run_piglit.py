#!/usr/bin/env python3
"""Runs piglit's kernel tests on Vulkan, from Debian's package.

Each file becomes a case of our own runner. The checks are stricter than those of piglit's own program, which takes a
tolerance in ULP as an absolute one and lets any value pass for a NaN. That exposes a few wrong expectations, so a file
is skipped if an OpenCL driver, from source, gives the same unexpected values.
"""

import re
import shlex
import sys
from pathlib import Path

from engine import Suite, make_parser
from packages import unpacked
from testfile import Case, Launch, expand_targets

Section = list[tuple[str, str]]

INTEGER_BITS = {"char": 8, "short": 16, "int": 32, "long": 64}
NEEDS_FEATURE = re.compile(r"fp16|fp64|int64_\w+_atomics|TYPE=double")


def read_sections(path: Path) -> list[Section]:
    """[config] and then each [test], from the file or from its /*! !*/ comment."""
    text = path.read_text("latin-1")
    if path.suffix == ".cl":
        comment = re.search(r"/\*!(.*?)!\*/", text, re.S)
        text = comment[1] if comment else ""
    sections: list[Section] = []
    for line in re.sub(r"\\[ \t]*\n", " ", re.sub(r"#.*", "", text)).splitlines():
        key, colon, value = line.partition(":")
        if re.fullmatch(r"\s*\[\w+\]\s*", line):
            sections.append([])
        elif colon and sections:
            sections[-1].append((key.strip(), value.strip()))
    return sections


def number(scalar: str, word: str) -> str:
    """piglit reads integers as C does, and drops the bits that do not fit."""
    bits = INTEGER_BITS.get(scalar.removeprefix("u"))
    if not bits:
        return word
    return str(int(word, 8 if re.fullmatch(r"[-+]?0[0-7]+", word) else 0) % 2**bits)


def split_type(name: str) -> tuple[str, int]:
    scalar = name.rstrip("0123456789")
    return scalar, int(name.removeprefix(scalar) or 1)


def value_list(type_name: str, length: int, words: list[str], padding: str) -> str:
    scalar, lanes = split_type(type_name)
    values = [number(scalar, word) for word in words if word != "repeat"]
    elements = [[values[(i * lanes + lane) % len(values)] for lane in range(lanes)] for i in range(length)]
    return ",".join(value for element in elements for value in element + [padding] * (lanes == 3))


def keywords(words: list[str]) -> dict[str, str]:
    return dict(zip(words[::2], (word.lower() for word in words[1::2])))


def convert_argument(words: list[str], is_output: bool) -> tuple[str, list[str]]:
    """The argument in kiln run's syntax, and for an output what to expect of it."""
    tolerance = ["abs=0"]  # either zero will do
    if "tolerance" in words:
        words, given = words[:words.index("tolerance")], words[words.index("tolerance") + 1:]
        tolerance += [f"ulp={given[0]}" if given[1:] else f"abs={given[0]}"]
    if words[0] == "sampler":
        settings = keywords(words[1:])
        normalized = "normalized," if settings["normalized_coords"] in ("1", "true") else ""
        return f"sampler({normalized}{settings['addressing_mode']},{settings['filter_mode']})", []
    if words[0] == "image":
        settings = keywords(words[words.index("image_type"):])
        width, height = int(settings["image_width"]), int(settings["image_height"])
        head = (f"image2d({width}x{height},{settings['image_channel_order']},"
                f"{settings['image_channel_data_type']})")
        type_name, length, words = words[1], width * height, words[2:words.index("image_type")]
    elif words[0] == "buffer":
        type_name, _, count = words[1].rstrip("]").partition("[")
        head, length, words = words[1], int(count), words[2:]
    else:
        return f"{words[0]}:{value_list(words[0], 1, words[1:], '0')}", []

    if words == ["NULL"]:
        scalar, lanes = split_type(type_name)
        bits = INTEGER_BITS.get(scalar.removeprefix("u")) or {"half": 16, "float": 32, "double": 64}[scalar]
        return f"local:{length * (lanes + (lanes == 3)) * bits // 8}", []
    if is_output:
        return head, [value_list(type_name, length, words, "_"), *tolerance]
    return f"{head}:{value_list(type_name, length, words, '0')}", []


def convert_test(config: Section, test: Section) -> Launch:
    settings = {"dimensions": "1", "global_size": "1 1 1", **dict(config), **dict(test)}
    launch = Launch(settings.get("name", "test"), [settings["kernel_name"]])
    for key, option in (("global_size", "--global"), ("local_size", "--local"), ("global_offset", "--offset")):
        if settings.get(key, "NULL") != "NULL":
            launch.words += [option, ",".join(settings[key].split()[:int(settings["dimensions"])])]
    arguments: dict[int, str] = {}
    for key, value in sorted((pair for pair in test if pair[0] in ("arg_in", "arg_out")), key=lambda pair: pair[0]):
        index, *words = value.split()
        argument, expectation = convert_argument(words, key == "arg_out")
        arguments.setdefault(int(index), argument)
        if expectation:
            launch.expectations.append([index, *expectation])
    launch.words += [arguments[index] for index in sorted(arguments)]
    return launch


def convert_file(suite: Suite, path: Path) -> list[Case]:
    config, *tests = read_sections(path)
    settings, name = dict(config), f"piglit/{path.name}"
    if "device_regex" in settings or path.stem.endswith("should-skip"):
        suite.record("skipped", name, "piglit skips it too, on all but one vendor's devices or on all")
        return []
    options = shlex.split(settings.get("build_options", ""))
    if settings.get("clc_version_min") == "20":
        options.append("-cl-std=CL2.0")
    needs_feature = NEEDS_FEATURE.search(settings.get("require_device_extensions", "") + " ".join(options))
    vulkan = "vulkan-all" if needs_feature else "vulkan"
    return [Case(name, path.with_name(settings.get("program_source_file", path.name)), options,
                 targets=expand_targets(["opencl" if suite.settings.translate else vulkan]),
                 modes=suite.settings.mode or ["default"], launches=[convert_test(config, test) for test in tests],
                 excused_by_source=True)]


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="only the files whose names match this expression")
    settings = parser.parse_args()
    settings.driver = settings.driver or ["pocl3" if settings.translate else "lavapipe"]
    suite = Suite(settings)
    root = next(unpacked("piglit", settings.build).glob("usr/lib/*/piglit"))
    paths = sorted(path for folder in ("tests/cl/program/execute", "generated_tests/cl")
                   for path in (root / folder).rglob("*")
                   if path.suffix in (".cl", ".program_test") and re.search(settings.pattern, path.name))
    return suite.run([case for path in paths for case in convert_file(suite, path)])


if __name__ == "__main__":
    sys.exit(main())
