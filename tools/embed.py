#!/usr/bin/env python3
"""Writes files as C arrays: `tasks.lua` becomes `tasks_lua`. Usage: embed.py OUTPUT FILE..."""
import os
import re
import sys

with open(sys.argv[1], "w", encoding="utf-8") as output:
    for path in sys.argv[2:]:
        with open(path, "rb") as source:
            data = source.read()
        name = re.sub(r"\W", "_", os.path.basename(path))
        output.write(f"static const unsigned char {name}[] = {{{','.join(map(str, data))}}};\n")
