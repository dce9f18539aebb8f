#!/usr/bin/env python3
"""Writes a header that prefixes the functions which a library's files share.

The shared library hides them anyway. In the static one they would clash with a host's own names.
Usage: private_names.py OUTPUT HEADER...
"""
import re
import sys

DECLARATION = re.compile(r"^(?!static|typedef|extern|ALWAYS_INLINE|#)[a-zA-Z][\w ]*[ *](\w+)\(", re.MULTILINE)

names = set()
for path in sys.argv[2:]:
    with open(path, encoding="utf-8") as header:
        names.update(DECLARATION.findall(header.read()))
with open(sys.argv[1], "w", encoding="utf-8") as output:
    output.writelines(f"#define {name} vtg__{name}\n" for name in sorted(names) if not name.startswith("vtg_"))
