"""Reads the test format that tests/README.md describes."""

import copy
import re
import shlex
from dataclasses import dataclass, field, replace
from pathlib import Path

VULKAN_ALL = ["vulkan1.3+all", "vulkan1.3+all,addressing=physical"]
TARGET_GROUPS = {"opencl": ["opencl3.0+all"], "vulkan-all": VULKAN_ALL, "vulkan": ["vulkan1.1", *VULKAN_ALL]}
MODES = ["default", "O0", "O3"]
SOURCE_SUFFIXES = (".cl", ".clcpp", ".cu", ".hip")
SUFFIXES = (*SOURCE_SUFFIXES, ".ll")


class FormatError(Exception):
    pass


@dataclass
class Launch:
    place: str  # how failures name it
    words: list[str]
    expectations: list[list[str]] = field(default_factory=list)
    printed: list[str] = field(default_factory=list)

    def is_one_work_item(self) -> bool:
        return "--global" not in self.words or self.words[self.words.index("--global") + 1] == "1"


@dataclass(frozen=True)
class Build:
    """One run of the compiler. No targets means kiln's default ones."""

    targets: tuple[str, ...]
    mode: str

    def __str__(self) -> str:
        return f"{' '.join(self.targets) or 'default'} {self.mode}"

    def serves(self, api: str) -> bool:
        return not self.targets or any(target.startswith(api) for target in self.targets)


@dataclass
class Case:
    name: str
    path: Path
    options: list[str] = field(default_factory=list)
    inputs: list[str] = field(default_factory=list)
    targets: list[str] = field(default_factory=lambda: expand_targets(["opencl", "vulkan"]))
    bundled: bool = False
    modes: list[str] = field(default_factory=list)
    unfit: list[str] = field(default_factory=list)
    launches: list[Launch] = field(default_factory=list)
    selects: dict[str, str] = field(default_factory=dict)
    status: int = 0
    messages: list[str] = field(default_factory=list)
    has: list[str] = field(default_factory=list)
    lacks: list[str] = field(default_factory=list)
    tools: int = 0  # the year of the oldest SPIRV-Tools and SPIRV-Headers that will do
    is_repeat: bool = False  # of another case, with the default targets, for the drivers that take nothing else
    llvm: int = 0  # the oldest major version that will do
    creates_pipelines: bool = False  # of every kernel, on Vulkan
    excused_by_source: bool = False  # someone else's test, which is wrong if it fails just so from source

    def builds(self) -> list[Build]:
        is_run_source = self.launches and self.path.suffix in SOURCE_SUFFIXES and not self.bundled
        modes = sorted(self.modes, key=MODES.index) or (MODES if is_run_source else ["default"])
        groups = [tuple(self.targets)] if self.bundled else [(target,) for target in self.targets]
        return [Build(targets, mode) for targets in groups for mode in modes]

    def without(self, workaround: str) -> "Case":
        """With the workaround turned off, and without the checks that may look for it in the module."""
        targets = [f"{target},no-workaround={workaround}"
                   for target in (["vulkan1.1+auto"] if self.is_repeat else self.targets)]
        return replace(self, targets=targets, has=[], lacks=[])

    def checks_compiler(self) -> bool:
        return bool(self.status or self.messages or self.has or self.lacks)


def expand_targets(names: list[str]) -> list[str]:
    return [target for name in names for target in TARGET_GROUPS.get(name, [name])]


def launch_words(text: str) -> list[str]:
    return re.sub(r",\s+", ",", text).split()


def last_launch(case: Case) -> Launch:
    if not case.launches:
        raise FormatError("this needs a 'run' before it")
    return case.launches[-1]


def apply_directive(case: Case, place: str, keyword: str, text: str) -> None:
    if keyword in ("options", "inputs", "unfit"):
        getattr(case, keyword).extend(shlex.split(text))
    elif keyword in ("has", "lacks"):
        getattr(case, keyword).append(re.compile(text).pattern)
    elif keyword in ("targets", "bundle"):
        case.targets, case.bundled = expand_targets(text.split()), keyword == "bundle"
    elif keyword == "modes" and set(text.split()) <= set(MODES):
        case.modes = text.split()
    elif keyword == "run":
        case.launches.append(Launch(place, launch_words(text)))
    elif keyword == "expect":
        last_launch(case).expectations.append(launch_words(text))
    elif keyword == "prints":
        last_launch(case).printed.append(text)
    elif keyword == "selects":
        driver, variant = text.split()
        case.selects[driver] = variant
    elif keyword in ("error", "warning"):
        case.messages.append(re.compile(text).pattern)
        case.status = case.status or int(keyword == "error")
    elif keyword in ("status", "tools", "llvm"):
        setattr(case, keyword, int(text))
    else:
        raise FormatError(f"cannot understand '{keyword} {text}'")


def read_directives(path: Path) -> list[tuple[int, str]]:
    directives: list[tuple[int, str]] = []
    for number, line in enumerate(path.read_text("utf-8-sig", "replace").splitlines(), 1):
        match = re.match(r"\s*(?://|;)!(.+)", line)
        if match and match[1].startswith("  ") and directives:
            directives[-1] = (directives[-1][0], f"{directives[-1][1]} {match[1].strip()}")
        elif match:
            directives.append((number, match[1].strip()))
    return directives


def check_complete(case: Case) -> None:
    checks_results = any(launch.expectations or launch.printed for launch in case.launches)
    if not (checks_results or case.selects or case.checks_compiler()):
        raise FormatError(f"{case.name} checks nothing")
    if not case.builds():
        raise FormatError(f"{case.name} has no target")


def read_cases(path: Path, name: str) -> list[Case]:
    """The tests in a file: none if it has no directives."""
    directives = read_directives(path)
    common = Case(name, path)
    cases: list[Case] = []
    for number, directive in directives:
        keyword, _, text = directive.partition(" ")
        try:
            if keyword == "case":
                cases.append(copy.deepcopy(common))
                cases[-1].name = f"{name}:{text.strip()}"
            else:
                apply_directive(cases[-1] if cases else common, f"line {number}", keyword, text.strip())
        except (FormatError, ValueError, re.error) as error:
            raise FormatError(f"line {number}: {error}") from error
    if directives and not cases:
        cases = [common]
    for case in cases:
        check_complete(case)
    return cases
