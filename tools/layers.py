#!/usr/bin/env python3
"""Fails if a folder includes one that is above it, or reaches past the public API."""
import pathlib
import re
import sys

LAYERS = ["math", "object", "collision", "provider", "input", "modifier", "camera", "view", "world"]

faults = []
for folder in [*("src/" + name for name in LAYERS), "src/sdl", "src/app", "bindings"]:
    name = folder.removeprefix("src/")
    allowed = LAYERS[: LAYERS.index(name) + 1] if name in LAYERS else []
    for path in pathlib.Path(folder).glob("*.[ch]"):
        for used in re.findall(r'#include "([^"]+)/', path.read_text(encoding="utf-8")):
            if used not in allowed:
                faults.append(f"{path} includes from {used}/")
sys.exit("\n".join(faults) or None)
