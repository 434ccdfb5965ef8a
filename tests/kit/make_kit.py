#!/usr/bin/env python3
"""Writes the device kit: the kernel tests and the benchmark, built, with the programs that run them."""

import hashlib
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from drivers import TESTS, Launcher
from engine import CaseRun, Failure, Skip, Suite, make_parser
from run_kernels import KERNELS, find_cases
from testfile import Build, Case, read_cases

sys.path.append(str(TESTS.parent / "bench"))
import run_time  # noqa: E402

SIZE_LIMIT = 50_000_000
APIS = ("opencl", "vulkan")
PLAIN_COMMAND = Build((), "default")

Steps = list[list[str]]  # lines of tests.txt, which run.c describes


class Packer(CaseRun):
    """Builds one case into the kit, and returns its steps."""

    def store(self, path: Path) -> str:
        """Equal files are kept once."""
        content = path.read_bytes()
        name = f"data/{hashlib.sha256(content).hexdigest()[:16]}{path.suffix}"
        (self.suite.settings.output / name).write_bytes(content)
        return name

    def launch_steps(self, bundle: Path) -> Steps:
        def relocate(words: list[str]) -> list[str]:
            return [re.sub(r"@([^,]+)", lambda file: "@" + self.store(self.case.path.parent / str(file[1])), word)
                    for word in words]

        reference = self.compute_reference(bundle, self.suite.all_drivers[0])
        steps = []
        for index, launch in enumerate(self.case.launches):
            steps.append(["run", *relocate(launch.words)])
            if launch.printed:
                ordered = launch.is_one_work_item()
                steps.append(["prints", *(["ordered", *launch.printed] if ordered else
                                          ["sorted", *sorted(launch.printed)])])
            steps += [["expect", *relocate(self.with_reference(words, reference, index))]
                      for words in launch.expectations]
        return steps

    def pack_test(self) -> Steps:
        builds = self.suite.wanted_builds(self.case)
        if self.case.targets == Case("", Path()).targets and not self.suite.settings.target:
            builds.insert(0, PLAIN_COMMAND)
        steps, seen = [], set()
        for build in builds:
            bundle = self.build(build)
            code = (self.extract(bundle) if len(build.targets) == 1 else bundle).read_bytes()
            if code not in seen:
                seen.add(code)
                apis = [api for api in APIS if build.serves(api)]
                steps += [["test", apis[0] if len(apis) == 1 else "any", f"{self.case.name} [{build}]"],
                          ["bundle", ".", self.store(bundle)], *self.launch_steps(bundle)]
        return steps

    def pack_benchmark(self) -> Steps:
        source, bundle = self.case.path, self.build(PLAIN_COMMAND)
        launches, ours = self.launch_steps(bundle), self.store(bundle)
        for path in source, source.with_suffix(".comp"):
            shutil.copy(path, self.suite.settings.output / "bench")
        sides = [("any", "kiln", ["bundle", ".", ours]),
                 ("opencl", "source", ["source", ".", ours, "", f"bench/{source.name}"])]
        for api, side in run_time.TWINS.items():
            try:
                twin = run_time.build_twin(self.suite.kiln, source, self.case.launches[0], api, self.scratch)
                sides.append((api, side, ["bundle", ".", self.store(twin)]))
            except FileNotFoundError as error:
                self.suite.record("skipped", self.case.name, f"a twin needs {error.filename}")
        return [step for api, side, load in sides for step in
                [["test", api, f"{self.case.name} [{side}]"], load, *launches, ["report", source.stem, side]]]


def pack(suite: Suite, case: Case) -> Steps:
    launchers = {driver.name: Launcher(suite.launcher, driver) for driver in suite.all_drivers}
    try:
        with tempfile.TemporaryDirectory(prefix="kiln-kit-") as scratch:
            # What is checked of the compiler alone says nothing of a device.
            packer = Packer(suite, replace(case, has=[], lacks=[], messages=[]), launchers, Path(scratch))
            steps = packer.pack_benchmark() if case.path.parent == run_time.KERNELS else packer.pack_test()
        suite.record("passed", case.name)
        return steps
    except (Failure, Skip) as reason:
        suite.record("skipped" if isinstance(reason, Skip) else "failed", case.name, str(reason))
        return []
    finally:
        for launcher in launchers.values():
            launcher.close()


def copy_programs(suite: Suite, kit: Path) -> None:
    build = suite.kiln.parent
    shutil.copy(build / "tests/kit/run", kit)
    shutil.copy(build / "kiln-device", kit / "bin")
    shutil.copy(suite.launcher, kit / "bin")
    shutil.copy(TESTS.parent / "LICENSE", kit)
    shutil.copy(TESTS.parent / "docs/device-kit.md", kit / "README.md")
    (kit / "version.txt").write_bytes(subprocess.check_output([suite.kiln, "--version"]))


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("--output", type=Path, required=True, metavar="FOLDER", help="the kit, which must not exist")
    parser.add_argument("tests", nargs="*", default=[str(KERNELS), "bench"],
                        help="as for run_kernels.py, or bench, or bench/KERNEL.cl (default: all)")
    suite = Suite(parser.parse_args())
    suite.settings.mode = suite.settings.mode or ["default"]
    kit = suite.settings.output
    kit.mkdir()
    for folder in "bench", "bin", "data":
        (kit / folder).mkdir()

    cases = []
    for choice in suite.settings.tests:
        folder, _, name = choice.partition("/")
        cases += find_cases(suite, choice) if folder != "bench" else [
            case for path in sorted(run_time.KERNELS.glob(name or "*.cl"))
            for case in read_cases(path, f"bench/{path.name}")]
    cases = [case for case in cases
             if case.launches and not case.status and case.tools <= suite.tools and case.llvm <= suite.llvm]
    with ThreadPoolExecutor(suite.settings.jobs) as pool:
        steps = [step for packed in pool.map(lambda case: pack(suite, case), cases) for step in packed]
    (kit / "tests.txt").write_text("".join("\t".join(step) + "\n" for step in steps), "utf-8")
    copy_programs(suite, kit)

    size = sum(path.stat().st_size for path in kit.rglob("*"))
    print(f"{kit}: {sum(step[0] == 'test' for step in steps)} tests in {size / 1e6:.1f} MB")
    if size > SIZE_LIMIT:
        suite.record("failed", str(kit), f"it is larger than {SIZE_LIMIT // 10**6} MB")
    return suite.summarise()


if __name__ == "__main__":
    sys.exit(main())
