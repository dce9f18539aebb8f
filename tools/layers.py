#!/usr/bin/env python3
"""Fails if a folder includes one that is above it, or reaches past the public API."""
import pathlib
import re
import sys

LAYERS = ["math", "object", "collision", "provider", "input", "modifier", "camera", "camera2d", "view", "director",
          "world", "explain", "storage", "method", "api"]
APP_LAYERS = ["base", "import", "level", "game", "report", "render", "commands"]

rules = {"src/sdl": [], "src/inspector": [], "bindings/lua": []}
for root, layers in (("src/", LAYERS), ("src/app/", APP_LAYERS)):
    rules.update({root + name: layers[: index + 1] for index, name in enumerate(layers)})

faults = []
sources = {}
for path in sorted([*pathlib.Path("src").rglob("*.[ch]"), *pathlib.Path("bindings/lua").glob("*.[ch]")]):
    folder = path.parent.as_posix()
    if path.suffix == ".c" and sources.setdefault(path.name, path) != path:
        faults.append(f"{path} has the name of {sources[path.name]}")
    if folder not in rules and folder != "src/include/vantage":
        faults.append(f"{path} is in no layer")
    for used in re.findall(r'#include "([^"]+)/', path.read_text(encoding="utf-8")):
        if used not in rules.get(folder, []):
            faults.append(f"{path} includes from {used}/")
sys.exit("\n".join(faults) or None)
