"""For the test scripts that make check runs, which puts this folder on their path."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from drivers import find_drivers

KILN = Path(os.environ.get("KILN", "build/kiln")).resolve()
AUTOMAKE_SKIP = 77


class ScriptTest(unittest.TestCase):
    """Each test has a scratch folder, in which its commands run."""

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="kiln-test-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.environment = dict(os.environ)

    def use_driver(self, name: str) -> None:
        driver = next(driver for driver in find_drivers() if driver.name == name)
        if not driver.manifest:
            self.assertNotEqual(os.environ.get("CI"), "true", f"{name} is not installed")
            self.skipTest(f"{name} is not installed")
        self.environment = driver.environment()

    def use_any_driver(self, api: str) -> str:
        drivers = [driver for driver in find_drivers() if driver.api == api and driver.takes_spirv]
        name = next((driver for driver in drivers if driver.manifest), drivers[0]).name
        self.use_driver(name)
        return name

    def command(self, *words: str | Path, status: int = 0) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(words, cwd=self.folder, env=self.environment, capture_output=True, encoding="utf-8")
        self.assertEqual(done.returncode, status, f"{words}\n{done.stdout}{done.stderr}")
        return done


def main() -> None:
    result = unittest.main(exit=False).result
    if not result.wasSuccessful():
        sys.exit(1)
    sys.exit(AUTOMAKE_SKIP if result.skipped else 0)
