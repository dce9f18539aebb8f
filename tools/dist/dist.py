#!/usr/bin/env python3
"""Fills build/dist. Usage: dist.py [PART...]"""
import shutil
import sys
from typing import Callable


import declarations
import godot
import native
import source
import web
from places import DIST, ROOT, fresh_folder, generated


def make_love() -> None:
    folder = fresh_folder(DIST / "love/vantage")
    for path in (ROOT / "bindings/love").glob("*.lua"):
        shutil.copy(path, folder)
    text = declarations.for_luajit(source.public_header())
    (folder / "declarations.lua").write_text(f"return [[\n{text}]]\n", encoding="utf-8")
    for platform, (library, _) in native.PLATFORMS.items():
        shutil.copy(DIST / platform / library, fresh_folder(folder / platform))
    shutil.copy(DIST / "linux-x86_64/NOTICES.txt", folder)


def make_csharp() -> None:
    text = (ROOT / "bindings/csharp/Vantage.cs").read_text(encoding="utf-8")
    text = text.replace("        // The declarations go here.\n", declarations.CSharp(source.public_header()).members())
    text = text.replace("\n        // The methods go here.\n", generated("tools/wrappers.lua", "csharp"))
    (fresh_folder(DIST / "csharp") / "Vantage.cs").write_text(text, encoding="utf-8")


# In the order that they are made, each with the parts that it is made from.
PARTS: dict[str, tuple[Callable[[], None], list[str]]] = {
    "source": (source.make, []),
    "native": (native.make, ["source"]),
    "love": (make_love, ["source", "native"]),
    "csharp": (make_csharp, []),
    "godot": (godot.make, ["source", "native"]),
    "web": (web.make, ["source"]),
}


def main(wanted: list[str]) -> None:
    for name in wanted:
        if name not in PARTS:
            sys.exit(f"There is no part '{name}'. The parts are {', '.join(PARTS)}.")
    needed = {part for name in wanted or PARTS for part in [name, *PARTS[name][1]]}
    for name, (make, _) in PARTS.items():
        if name in needed:
            make()
            print(f"made {name}")


if __name__ == "__main__":
    main(sys.argv[1:])
