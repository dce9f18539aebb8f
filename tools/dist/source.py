"""The part `source`: the libraries as single files, from Meson's own lists."""
import json
import re
import shutil
from pathlib import Path

from joining import Joiner
from places import BUILD, DIST, HERE, ROOT, fresh_folder, notice_of_cglm

PROLOGUE = """/* {name}, joined from Vantage's sources by `./dev dist source`. {note} */
#if !defined(_WIN32) && !defined(_XOPEN_SOURCE) && !defined(__APPLE__)
#define _XOPEN_SOURCE 700
#endif
#if defined(_MSC_VER)
#define _CRT_SECURE_NO_WARNINGS
#elif defined(__GNUC__)
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#endif
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#endif
#include "vantage.h"
"""
PUBLIC = ("vantage/vantage.h", "vantage/lua.h")


def sources_of(name: str) -> list[Path]:
    targets = json.loads((BUILD / "meson-info/intro-targets.json").read_text(encoding="utf-8"))
    target = next(each for each in targets if each["name"] == name and each["type"].endswith(" library") and
                  any(group.get("sources") for group in each["target_sources"]))
    paths = [Path(path) for group in target["target_sources"] for path in group.get("sources", [])]
    return sorted((path for path in paths if path.suffix == ".c"), key=lambda path: path.name == "platform.c")


def join(name: str, target: str, note: str, folders: list[Path]) -> None:
    joiner = Joiner([ROOT / "src/include", *folders])
    joiner.header(*PUBLIC)
    text = PROLOGUE.format(name=name, note=note) + joiner.library(sources_of(target))
    (DIST / "source" / name).write_text(text, encoding="utf-8")


def public_header() -> str:
    return Joiner([ROOT / "src/include"]).header(*PUBLIC)


def make() -> None:
    folder = fresh_folder(DIST / "source")
    (folder / "vantage.h").write_text(public_header(), encoding="utf-8")
    join("vantage.c", "vantage", "It holds parts of cglm.\n\n" + notice_of_cglm(), [ROOT / "src", BUILD / "src"])
    join("vantage_lua.c", "vantage-lua", "It needs the headers of Lua 5.4.", [BUILD / "bindings"])
    (folder / "NOTICES.txt").write_text(notice_of_cglm(), encoding="utf-8")
    shutil.copy(HERE / "CMakeLists.txt", folder)
    for path in sorted((ROOT / "src/inspector").iterdir()):
        text = re.sub(r"#include <vantage/\w+\.h>", '#include "vantage.h"', path.read_text(encoding="utf-8"))
        (folder / path.name).write_text(text, encoding="utf-8")
