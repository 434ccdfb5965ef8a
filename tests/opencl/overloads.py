#!/usr/bin/env python3
"""Calls every overload that clang's opencl-c.h declares, and checks that kiln compiles the calls to instructions.

usage: overloads.py [--keep FOLDER] [TARGET[:LANGUAGE]]...

KILN and CLANG name the programs. The header's own conditions are kept, so each target gets the overloads of its
features. kiln validates each module; a builtin that it does not know would be an undefined function.
"""

import argparse
import itertools
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from drivers import tools_year

DEFAULT_BUILDS = ["opencl3.0+all:CL3.0", "opencl1.2+all,bits=32:CL1.2", "vulkan1.3+all:CL3.0"]
CALLS_PER_KERNEL = 24
PROTOTYPE = re.compile(r"([\w\s]+?)\s*\b(\w+)\s*\(([^()]*)\)\s*;")
ATTRIBUTE = re.compile(r"\b__(?:ovld|cnfn|purefn|conv)\b|__attribute__\s*\(\(.*?\)\)")
TYPE_WORDS = {"const", "volatile", "unsigned", "read_only", "write_only", "read_write", "__read_only", "__write_only"}
CONSTANTS = {
    "memory_order": "memory_order_relaxed",
    "memory_scope": "memory_scope_work_group",
    "cl_mem_fence_flags": "CLK_GLOBAL_MEM_FENCE",
    "clk_profiling_info": "CLK_PROFILING_COMMAND_EXEC_TIME",
    "event_t": "0",
    "sampler_t": "sampler",
    "queue_t": "get_default_queue()",
    "clk_event_t": "create_user_event()",
    "reserve_id_t": "reserve_read_pipe(source, 1)",
}
MEMORY = {"__global": "g", "__local": "l", "__constant": "c"}
PREAMBLE = """\
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#ifdef __IMAGE_SUPPORT__
constant sampler_t sampler = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
#endif
"""


@dataclass
class Overload:
    result: str
    name: str
    parameters: list[str]

    def opaque_parameter(self) -> str:
        """What the calling kernel must be given for this overload."""
        if "reserve_id_t" in self.parameters:
            return ", read_only pipe int source"
        return next((f", {p} image" for p in self.parameters if "image" in p), "")

    def argument(self, index: int) -> str:
        parameter = self.parameters[index]
        if parameter == "event_t*":
            return "&event"
        if "ndrange" in self.name and parameter.endswith("*"):
            return "sizes"
        if parameter.endswith("*"):
            return f"({parameter}){next((m for space, m in MEMORY.items() if space in parameter), 'p')}"
        if "clustered" in self.name and index == len(self.parameters) - 1:
            return "2u"
        if "image" in parameter:
            return "image"
        return CONSTANTS.get(parameter, f"((global {parameter} *)g)[{index}]")

    def call(self) -> str:
        text = f"{self.name}({', '.join(map(self.argument, range(len(self.parameters))))})"
        if self.result == "event_t":
            return f"event = {text};"
        if self.result == "void" or self.result in ("queue_t", "clk_event_t"):
            return f"{text};"
        return f"*(volatile global {'int' if self.result == 'bool' else self.result} *)g = {text};"


def parameter_type(text: str) -> str:
    """Without the parameter's name."""
    if pointer := re.match(r"(.*?)\s*[*\[]", text):
        return f"{pointer[1].strip()}*"
    words = text.split()
    return " ".join(words[: 1 + next(i for i, word in enumerate(words) if word not in TYPE_WORDS)])


def read_header(path: Path) -> list[str | Overload]:
    """The header's directives, but for its guard and its own macros, and its prototypes, in order."""
    text = re.sub(r"/\*.*?\*/|//[^\n]*|\\\n", " ", path.read_text(encoding="utf-8"), flags=re.S)
    items: list[str | Overload] = []
    for index, piece in enumerate(re.split(r"^([ \t]*#.*)$", text, flags=re.M)):
        if index % 2 and re.match(r"\s*#\s*(if|el|endif|define (__opencl_|cl_))", piece):
            items.append(piece.replace("_OPENCL_H_", "OVERLOADS"))
        elif not index % 2:
            for result, name, listed in PROTOTYPE.findall(ATTRIBUTE.sub(" ", piece)):
                parameters = [parameter_type(p) for p in listed.split(",") if p.strip() not in ("", "void")]
                items.append(Overload(" ".join(result.split()), name, parameters))
    return items


def write_kernels(items: list[str | Overload]) -> str:
    lines = [PREAMBLE]
    for opaque, group in itertools.groupby(items, lambda i: i.opaque_parameter() if isinstance(i, Overload) else None):
        if opaque is None:
            lines += map(str, group)
            continue
        calls = [f"    {overload.call()}" for overload in group if isinstance(overload, Overload)]
        for first in range(0, len(calls), CALLS_PER_KERNEL):
            some = calls[first:][:CALLS_PER_KERNEL]
            # Each kernel's name says how many calls it makes.
            lines += [
                f"kernel void calls_{len(some)}_{len(lines)}(global long *g, local long *l, constant long *c{opaque})",
                "{\n    long16 p[1];\n    size_t sizes[3] = { 1, 2, 3 };\n    event_t event = 0;",
                *some,
                "}",
            ]
    return "\n".join(lines) + "\n"


def check(source: Path, build: str) -> bool:
    target, _, language = build.partition(":")
    module = source.with_suffix(".spv")
    kiln = os.environ.get("KILN", "kiln")
    if tools_year(kiln) < 2026:  # Debian 12's grammar lacks the one, and takes the other for a shader's
        target = re.sub(r"^opencl[^,]*", r"\g<0>-cl_intel_bfloat16_conversions-cl_khr_kernel_clock", target)
    command = [kiln, "compile", "--target", target, f"-cl-std={language or 'CL3.0'}"]
    if subprocess.run([*command, "-w", "--emit", "spirv", source, "-o", module], check=False).returncode:
        print(f"FAIL: {build}")
        return False
    count = sum(int(calls) for calls, _ in set(re.findall(rb"calls_(\d+)_(\d+)\0", module.read_bytes())))
    print(f"{'PASS' if count else 'FAIL'}: {build}: {count} overloads")
    return count > 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="write the generated source into this folder")
    parser.add_argument("builds", nargs="*", default=DEFAULT_BUILDS)
    options = parser.parse_args()
    resources = subprocess.check_output([os.environ.get("CLANG", "clang"), "-print-resource-dir"], text=True).strip()
    with tempfile.TemporaryDirectory() as folder:
        source = (options.keep or Path(folder)) / "overloads.cl"
        source.write_text(write_kernels(read_header(Path(resources) / "include/opencl-c.h")), encoding="utf-8")
        results = [check(source, build) for build in options.builds]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
