"""Builds test cases, runs them on the drivers and counts the results."""

import argparse
import hashlib
import os
import queue
import re
import shlex
import shutil
import subprocess
import tempfile
import threading
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from drivers import SILENCE_LIMIT_SECONDS, Driver, Launcher, Reply, find_drivers, llvm_version, read_faults, tools_year
from testfile import MODES, Build, Case, Launch

REPORTED_LINES = 12


class Failure(Exception):
    pass


class Skip(Exception):
    pass


def make_parser(description: str | None) -> argparse.ArgumentParser:
    """The options that every suite takes."""
    names = [driver.name for driver in find_drivers()]
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--build", type=Path, default=Path("build"), help="the build folder (default: build)")
    parser.add_argument("-d", "--driver", action="append", choices=names, help="only on this driver; may be repeated")
    parser.add_argument("-t", "--target", action="append", help="only this target; may be repeated")
    parser.add_argument("-m", "--mode", action="append", choices=MODES, help="only this mode; may be repeated")
    parser.add_argument("-j", "--jobs", type=int, default=1, help="cases to run at once")
    parser.add_argument("-v", "--verbose", action="store_true", help="show passes, commands and whole messages")
    parser.add_argument("--full", action="store_true", help="every mode on every driver, not only each API's first")
    parser.add_argument("--width", type=int, choices=(128, 256, 1024),
                        help="run lavapipe with vectors of this many bits, as on a processor without AVX-512; "
                             "1024 is only for run_half_warps.py")
    parser.add_argument("--translate", action="store_true",
                        help="only on the OpenCL drivers, which all get the modules translated to OpenCL C")
    parser.add_argument("--debug", action="store_true", help="build with -g, and do not check the disassembly")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the bundles and modules here")
    parser.add_argument("--remember", action="store_true",
                        help="do not run again what passed before with the same bundle, launches and launcher")
    parser.add_argument("--try-faults", action="store_true", help="run what driver-faults.txt lists, too")
    parser.add_argument("--wait", type=int, default=SILENCE_LIMIT_SECONDS, metavar="SECONDS",
                        help="how long a driver may be silent before its test fails")
    return parser


class Suite:
    """What all cases share: settings, drivers and the tally."""

    def __init__(self, settings: argparse.Namespace) -> None:
        self.settings = settings
        self.kiln = settings.build.resolve() / "kiln"
        self.launcher = settings.build.resolve() / "tests/launcher"
        self.all_drivers = find_drivers(settings.width, settings.wait)
        if settings.translate:
            self.all_drivers = [replace(d, translates=True) for d in self.all_drivers if d.api == "opencl"]
        self.drivers = [d for d in self.all_drivers if not settings.driver or d.name in settings.driver]
        self.faults = [] if settings.try_faults else read_faults()
        self.tools = tools_year(self.kiln)
        self.llvm = llvm_version(self.kiln)
        self.counts: Counter[str] = Counter()
        self.skips: Counter[str] = Counter()
        self.lock = threading.Lock()

    def check_unlisted(self, driver: Driver, test: str, build: str) -> None:
        build = re.sub(r",no-workaround=[\w-]+", "", build)
        names = [driver.name, *([f"{driver.name}-translated"] if driver.translates else [])]
        if any(fault.covers(name, test, build) for fault in self.faults for name in names):
            raise Skip(f"listed in driver-faults.txt for {driver.name}")

    def record(self, outcome: str, what: str, detail: str = "") -> None:
        lines = detail.strip().splitlines()[:None if self.settings.verbose else REPORTED_LINES]
        with self.lock:
            self.counts[outcome] += 1
            if outcome == "skipped":
                self.skips[detail.partition("\n")[0]] += 1
            if outcome == "failed" or self.settings.verbose:
                print("\n    ".join([f"{outcome.upper()} {what}", *lines]), flush=True)

    def wanted_builds(self, case: Case) -> list[Build]:
        targets, modes = self.settings.target, self.settings.mode
        return [build for build in case.builds()
                if (not targets or set(targets) & set(build.targets)) and (not modes or build.mode in modes)]

    def drivers_for(self, case: Case, build: Build) -> list[Driver]:
        """Modes test kiln rather than a driver, so only the first driver of an API gets more than one."""
        if not (case.launches or case.selects or case.creates_pipelines):
            return []
        chosen: list[Driver] = []
        every_driver = self.settings.full or build.mode == self.wanted_builds(case)[0].mode
        for driver in self.drivers:
            if driver.only_default_bundles != case.is_repeat:
                continue
            fits = build.serves(driver.api) if driver.runs_modules() else "--embed-source" in case.options
            if fits and (every_driver or driver.manifest and not any(d.api == driver.api for d in chosen)):
                chosen.append(driver)
        return chosen

    def run(self, cases: list[Case]) -> int:
        """Returns the exit status."""
        idle: queue.LifoQueue[dict[str, Launcher]] = queue.LifoQueue()
        for _ in range(self.settings.jobs):
            idle.put({driver.name: Launcher(self.launcher, driver) for driver in self.all_drivers})

        def run_case(case: Case) -> None:
            launchers = idle.get()
            try:
                with tempfile.TemporaryDirectory(prefix="kiln-test-") as scratch:
                    CaseRun(self, case, launchers, Path(scratch)).run()
                    if self.settings.keep:
                        kept = self.settings.keep / re.sub(r"[^\w.]", "-", case.name)
                        shutil.copytree(scratch, kept, dirs_exist_ok=True)
            finally:
                idle.put(launchers)

        with ThreadPoolExecutor(self.settings.jobs) as pool:
            list(pool.map(run_case, cases))
        while not idle.empty():
            for launcher in idle.get().values():
                launcher.close()
        return self.summarise()

    def summarise(self) -> int:
        for reason, count in sorted(self.skips.items()):
            print(f"{count} skipped: {reason}")
        print(", ".join(f"{self.counts[outcome]} {outcome}" for outcome in ("passed", "failed", "skipped")))
        return int(self.counts["failed"] > 0 or not sum(self.counts.values()))


class CaseRun:
    """One case, through all its builds and drivers."""

    def __init__(self, suite: Suite, case: Case, launchers: dict[str, Launcher], scratch: Path) -> None:
        self.suite, self.case, self.launchers, self.scratch = suite, case, launchers, scratch
        self.seen: set[tuple[str, bytes]] = set()
        self.references: set[str] = set()

    def run(self) -> None:
        if self.suite.llvm < self.case.llvm:
            self.suite.record("skipped", self.case.name, f"LLVM is older than {self.case.llvm}")
            return
        if self.suite.tools < self.case.tools:
            reason = missing(f"SPIRV-Tools is older than {self.case.tools}")
            self.suite.record("skipped" if isinstance(reason, Skip) else "failed", self.case.name, str(reason))
            return
        for build in self.suite.wanted_builds(self.case):
            drivers = self.suite.drivers_for(self.case, build)
            if not drivers and (self.suite.settings.translate or not self.case.checks_compiler()):
                continue
            what = f"{self.case.name} [{build}]"
            try:
                bundle = self.build(build)
            except Failure as failure:
                self.suite.record("failed", what, str(failure))
                continue
            if self.case.checks_compiler():
                self.suite.record("passed", what)
            if drivers and not self.case.status:
                self.run_on_drivers(build, bundle, drivers)

    def command(self, *words: str | Path, status: int = 0) -> str:
        """Runs a tool in the test's folder, and returns its messages."""
        line = shlex.join(map(str, words))
        if self.suite.settings.verbose:
            print(line, flush=True)
        done = subprocess.run(words, cwd=self.case.path.parent, stdin=subprocess.DEVNULL, capture_output=True,
                              encoding="utf-8", errors="replace")
        if done.returncode != status:
            raise Failure(f"{Path(words[0]).name} ended with status {done.returncode}, not {status}\n{done.stderr}")
        return done.stderr

    def build(self, build: Build) -> Path:
        case = self.case
        stem = self.scratch / re.sub(r"[^\w.+]", "-", str(build))[-200:]
        bundle, listing = Path(f"{stem}.kfb"), Path(f"{stem}.spvasm")
        compile_words: list[str | Path] = [self.suite.kiln, "compile", "--verify-each", *case.options]
        compile_words += [word for target in build.targets for word in ("--target", target)]
        is_debugged = self.suite.settings.debug
        compile_words += ["-g"] if is_debugged else []
        inputs = [case.path.name, *case.inputs]
        if build.mode == "O0":
            compile_words.append("-O0")
        elif build.mode == "O3":
            self.command(*compile_words, "--emit", "llvm", *inputs, "-o", f"{stem}.ll")
            inputs = [f"{stem}.optimised.ll"]
            triple = re.search(r'^target triple = "(.*)"', Path(f"{stem}.ll").read_text("latin-1"), re.M)
            self.command(os.environ.get("CLANG", "clang-22"), f"--target={triple[1] if triple else 'spir64'}", "-O3",
                         "-S", "-emit-llvm", f"{stem}.ll", "-o", inputs[0])

        messages = self.command(*compile_words, *inputs, "-o", bundle, status=case.status)
        for pattern in case.messages:
            if not re.search(pattern, messages, re.M):
                raise Failure(f"the messages lack '{pattern}'\n{messages}")
        if case.status and bundle.exists():
            raise Failure("a failed build wrote its output")
        # That validates each kernel as the loaders cut it out.
        if not case.status and build.mode == "default" and "--no-validate" not in case.options:
            if len(re.findall(rb"\b(?:__|spir_)?kernel\b.*\bvoid\b", case.path.read_bytes())) > 1:
                self.command(self.suite.kiln, "verify", bundle)
        if not case.status and (case.has or case.lacks) and not is_debugged:
            self.command(*compile_words, "--emit", "asm", *inputs, "-o", listing)
            self.check_listing(listing.read_text("utf-8", "replace"))
        return bundle

    def check_listing(self, text: str) -> None:
        wrong = [f"the module lacks '{p}'" for p in self.case.has if not re.search(p, text, re.M)]
        wrong += [f"the module has '{p}'" for p in self.case.lacks if re.search(p, text, re.M)]
        if wrong:
            raise Failure("\n".join(wrong))

    def extract(self, bundle: Path) -> Path:
        module = bundle.with_suffix(".spv")
        self.command(self.suite.kiln, "extract", bundle, "--variant", "0", "-o", module)
        return module

    def run_on_drivers(self, build: Build, bundle: Path, drivers: list[Driver]) -> None:
        try:
            code = bundle if self.case.bundled else self.extract(bundle)
        except Failure as failure:
            self.suite.record("failed", f"{self.case.name} [{build}]", str(failure))
            return
        digest = hashlib.sha256(code.read_bytes()).digest()
        for driver in drivers:
            if (driver.name, digest) in self.seen:
                continue
            self.seen.add((driver.name, digest))
            what = f"{self.case.name} [{build}] on {driver.name}"
            try:
                self.check_runnable(build, driver)
                self.run_unless_remembered(bundle, driver)
                self.suite.record("passed", what)
            except Failure as failure:
                if self.case.excused_by_source and str(failure) in self.failures_from_source(bundle):
                    self.suite.record("skipped", what, f"{self.case.name} fails in the same way from source\n{failure}")
                else:
                    self.suite.record("failed", what, str(failure))
            except Skip as skip:
                self.suite.record("skipped", what, str(skip))

    def check_runnable(self, build: Build, driver: Driver) -> None:
        if not driver.manifest:
            raise missing(f"{driver.name} is not installed")
        self.suite.check_unlisted(driver, self.case.name, str(build))

    def run_unless_remembered(self, bundle: Path, driver: Driver) -> None:
        if not self.suite.settings.remember:
            self.execute(bundle, driver)
            return
        facts = repr((self.case, driver)).encode() + bundle.read_bytes() + self.suite.launcher.read_bytes()
        mark = self.suite.launcher.with_name("passed") / hashlib.sha256(facts).hexdigest()
        if not mark.exists():
            self.execute(bundle, driver)
            mark.parent.mkdir(exist_ok=True)
            mark.touch()

    def expects_source(self) -> bool:
        return any(words[1:2] == ["source"] for launch in self.case.launches for words in launch.expectations)

    def execute(self, bundle: Path, driver: Driver) -> None:
        if driver.translates and not driver.takes_spirv and self.expects_source():
            # If it lacks a feature, it cannot build the source either.
            self.ask(driver, "loading", "bundle", str(self.case.path.parent), str(bundle))
        reference = self.compute_reference(bundle, driver)
        variant = self.ask(driver, "loading", "bundle", str(self.case.path.parent), str(bundle)).text
        if self.case.selects.get(driver.name, variant) != variant and not (driver.translates and driver.takes_spirv):
            raise Failure(f"variant {variant} was selected, not {self.case.selects[driver.name]}")
        if self.case.creates_pipelines:
            self.ask(driver, "creating pipelines", "pipelines")
        self.check_launches(driver, reference)

    def ask(self, driver: Driver, place: str, *words: str) -> Reply:
        reply = self.launchers[driver.name].ask(*words)
        may_lack = driver.translates and (not driver.takes_spirv or "DeviceEnqueue" in reply.text)
        if reply.status == "unfit" and ({driver.name, str(driver.width)} & set(self.case.unfit) or may_lack):
            raise Skip(f"{driver.name} lacks a feature")
        return require(reply, place)

    def check_launches(self, driver: Driver, reference: Driver) -> None:
        wrong: list[str] = []
        for index, launch in enumerate(self.case.launches):
            check_printed(launch, self.ask(driver, launch.place, "run", *launch.words).printed)
            for words in launch.expectations:
                words = self.with_reference(words, reference, index)
                if (reply := self.launchers[driver.name].ask("expect", *words)).status != "ok":
                    wrong.append(f"{launch.place}: {reply.text}")
        if wrong:
            raise Failure("\n".join(wrong))

    def source_driver(self, driver: Driver) -> Driver:
        """Debian's PoCL lacks too many features to be the reference of another driver."""
        for candidate in [driver, *(other for other in self.suite.all_drivers if other.takes_spirv)]:
            if candidate.api == "opencl" and candidate.manifest:
                return candidate
        raise missing("no OpenCL driver is installed to compute from source")

    def load_source(self, bundle: Path, driver: Driver) -> None:
        options = " ".join(["-I.", *(option for option in self.case.options if not option.startswith("--"))])
        self.ask(driver, f"building the source on {driver.name}", "source", str(self.case.path.parent), str(bundle),
                 options, self.case.path.name, *self.case.inputs)

    def failures_from_source(self, bundle: Path) -> Iterator[str]:
        for driver in self.suite.all_drivers:
            if driver.api != "opencl" or not driver.manifest:
                continue
            try:
                self.load_source(bundle, driver)
                self.check_launches(driver, driver)
            except Failure as failure:
                yield str(failure)

    def reference_file(self, driver: Driver, launch: int, argument: str) -> Path:
        return self.scratch / f"{driver.name}-{launch}-{argument}.bin"

    def with_reference(self, expectation: list[str], driver: Driver, launch: int) -> list[str]:
        """With the file that compute_reference() saved in place of the word "source"."""
        if expectation[1:2] != ["source"]:
            return expectation
        return [expectation[0], f"@{self.reference_file(driver, launch, expectation[0])}", *expectation[2:]]

    def compute_reference(self, bundle: Path, driver: Driver) -> Driver:
        """Saves what is computed from the source, if the case asks for that, and returns the driver that did it."""
        wanted = [[words[0] for words in launch.expectations if words[1:2] == ["source"]]
                  for launch in self.case.launches]
        if not self.expects_source():
            return driver
        driver = self.source_driver(driver)
        if driver.name not in self.references:
            self.load_source(bundle, driver)
            for index, launch in enumerate(self.case.launches):
                self.ask(driver, f"{launch.place}, from source on {driver.name}", "run", *launch.words)
                for argument in wanted[index]:
                    self.ask(driver, launch.place, "save", argument, str(self.reference_file(driver, index, argument)))
            self.references.add(driver.name)
        return driver


def missing(reason: str) -> Exception:
    return Failure(reason) if os.environ.get("CI") == "true" else Skip(reason)


def require(reply: Reply, place: str) -> Reply:
    if reply.status != "ok":
        raise Failure(f"{place}: {reply.text}")
    return reply


def check_printed(launch: Launch, text: str) -> None:
    printed, expected = [line.strip() for line in text.splitlines()], list(launch.printed)
    if not launch.is_one_work_item():
        printed.sort()
        expected.sort()
    for index in range(max(len(printed), len(expected))):
        if printed[index:index + 1] != expected[index:index + 1]:
            raise Failure(f"{launch.place}: printed {printed[index:index + 1]}, expected {expected[index:index + 1]}")
