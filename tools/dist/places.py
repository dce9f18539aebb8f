"""Where the parts go, and the notices that go with them."""
import os
import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BUILD = ROOT / "build"
DIST = BUILD / "dist"
WORK = BUILD / "dist-work"


def fresh_folder(path: Path) -> Path:
    shutil.rmtree(path, ignore_errors=True)
    path.mkdir(parents=True)
    return path


def generated(*command: str) -> str:
    """What one of the Lua programs in tools/ writes from the classes' tables."""
    return subprocess.run(["lua5.4", *command], check=True, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8",
                          env={**os.environ, "LUA_CPATH": f"{BUILD}/bindings/?.so"}).stdout


def notice_of_cglm() -> str:
    text = Path("/usr/share/doc/libcglm-dev/copyright").read_text(encoding="utf-8")
    holder = next(line for line in text.splitlines() if line.startswith("Copyright:"))
    terms = text[text.index(" Permission is"):].split("\n\n")[0].replace("\n .\n", "\n\n")
    return f"cglm\n{holder}\n\n{terms}\n"


def notice_of_lua(sources: Path) -> str:
    header = (sources / "lua.h").read_text(encoding="utf-8")
    lines = header[header.rindex("* Copyright"):header.rindex("\n***")].splitlines()
    return "Lua\n" + "".join(line[2:] + "\n" for line in lines)
