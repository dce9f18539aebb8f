"""A copy of the project, with its own build, in which bugs are planted and the tests are run."""
import contextlib
import filecmp
import json
import os
import shutil
import signal
import subprocess
import time
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from bugs import Bug

OPTIONS = ["-Dtests=enabled", "-Ddefault_library=shared", "-Doptimization=1", "-Db_ndebug=false"]
PATIENCE = 4  # times as long as a suite should take, after which a bug has made it hang,
LEAST_PATIENCE = 5  # and this many seconds more
MOST_KILOBYTES = 8 << 20  # of memory, for a bug that allocates without end


class Outcome(Enum):
    CAUGHT = "caught"
    SURVIVED = "survived"
    NO_BUG = "it does not compile, or compiles to the same code"


@dataclass
class Suite:
    name: str
    command: list[str]
    environment: dict[str, str]
    seconds: float = 600


class Workshop:
    def __init__(self, root: Path, folder: Path, files: list[Path]) -> None:
        self.folder = folder
        for path in files:
            copy = folder / path
            if not copy.exists() or not filecmp.cmp(root / path, copy, shallow=False):
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(root / path, copy)
        if not (folder / "build/build.ninja").exists():
            self.output_of("meson", "setup", "build", *OPTIONS)
        self.output_of("ninja", "-C", "build")
        listed = json.loads(self.output_of("meson", "introspect", "--tests", "build"))
        self.suites = [Suite(test["name"], test["cmd"], test["env"]) for test in listed]

    def output_of(self, *command: str) -> str:
        return subprocess.run(command, check=True, cwd=self.folder, stdout=subprocess.PIPE, text=True).stdout

    def passes(self, suite: Suite) -> bool:
        limited = ["sh", "-c", f'ulimit -c 0 && ulimit -d {MOST_KILOBYTES} && exec "$@"', "sh", *suite.command]
        with subprocess.Popen(limited, cwd=self.folder, env={**os.environ, **suite.environment}, start_new_session=True,
                              stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            try:
                return process.wait(PATIENCE * suite.seconds + LEAST_PATIENCE) == 0
            except subprocess.TimeoutExpired:
                return False
            finally:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)

    def time_suites(self) -> None:
        """Puts the quickest first, since most bugs are caught by those."""
        for suite in self.suites:
            began = time.monotonic()
            if not self.passes(suite):
                raise SystemExit(f"'{suite.name}' fails with no bug planted.")
            suite.seconds = time.monotonic() - began
        self.suites.sort(key=lambda suite: suite.seconds)

    def compiled_code(self) -> list[bytes]:
        return [path.read_bytes() for path in sorted((self.folder / "build/src").rglob("*.o"))]

    def builds(self) -> bool:
        return subprocess.run(["ninja", "-C", "build"], cwd=self.folder, stdout=subprocess.DEVNULL).returncode == 0

    def try_bug(self, bug: Bug, sound_code: list[bytes]) -> Outcome:
        path = self.folder / bug.path
        sound = path.read_text(encoding="utf-8")
        path.write_text(bug.planted_in(sound), encoding="utf-8")
        try:
            if not self.builds() or self.compiled_code() == sound_code:
                return Outcome.NO_BUG
            # The Lua suites load only the library.
            suites = [suite for suite in self.suites if "app" not in bug.path.parts or not suite.name.startswith("lua")]
            return Outcome.SURVIVED if all(self.passes(suite) for suite in suites) else Outcome.CAUGHT
        finally:
            path.write_text(sound, encoding="utf-8")
