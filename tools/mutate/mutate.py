#!/usr/bin/env python3
"""Plants random one-line bugs in copies of src/, one at a time, and lists those that no test catches."""
import argparse
import os
import random
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bugs import Bug, bugs_by_line
from workshop import Outcome, Workshop

ROOT = Path(__file__).resolve().parents[2]


class Trial:
    """Hands bugs to the workshops, until `count` real ones have been tried."""

    def __init__(self, bugs: list[Bug], count: int) -> None:
        self.bugs = bugs
        self.wanted = count
        self.tried = 0
        self.survivors = 0
        self.lock = threading.Lock()

    def next_bug(self) -> Bug | None:
        with self.lock:
            if self.wanted == 0 or not self.bugs:
                return None
            self.wanted -= 1
            return self.bugs.pop()

    def note(self, bug: Bug, outcome: Outcome) -> None:
        with self.lock:
            if outcome is Outcome.NO_BUG:
                self.wanted += 1
                return
            self.tried += 1
            if outcome is Outcome.SURVIVED:
                self.survivors += 1
                print(f"Bug {self.tried} survived: {bug}", flush=True)

    def work_in(self, folder: Path, files: list[Path]) -> None:
        workshop = Workshop(ROOT, folder, files)
        workshop.time_suites()
        sound_code = workshop.compiled_code()
        while bug := self.next_bug():
            self.note(bug, workshop.try_bug(bug, sound_code))


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev mutate", description=__doc__)
    parser.add_argument("count", nargs="?", type=int, default=100, help="how many bugs (100)")
    parser.add_argument("--seed", type=int, default=random.randrange(100000), help="the same seed plants the same bugs")
    parser.add_argument("--only", default="src", metavar="PATH", help="a folder or file of src/ to keep to")
    options = parser.parse_args()
    if options.count < 1:
        parser.error("the count must be at least 1")

    listed = subprocess.run(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], check=True, cwd=ROOT,
                            stdout=subprocess.PIPE, text=True).stdout
    files = sorted(path for path in map(Path, listed.split("\0")) if (ROOT / path).is_file())
    sources = [path for path in files
               if path.suffix == ".c" and path.is_relative_to("src") and path.is_relative_to(options.only)]
    dice = random.Random(options.seed)
    bugs = [dice.choice(bugs) for path in sources for bugs in bugs_by_line(ROOT, path)]
    if not bugs:
        parser.error(f"{options.only} has no C source of src/")
    dice.shuffle(bugs)

    print(f"Seed {options.seed}, among {len(bugs)} lines.", flush=True)
    trial = Trial(bugs, options.count)
    folders = [ROOT / "build-mutate" / str(index) for index in range(min(os.cpu_count() or 1, options.count))]
    with ThreadPoolExecutor(len(folders)) as pool:
        for job in [pool.submit(trial.work_in, folder, files) for folder in folders]:
            job.result()
    print(f"The tests caught {trial.tried - trial.survivors} of {trial.tried}.")


if __name__ == "__main__":
    main()
