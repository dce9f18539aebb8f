#!/usr/bin/env python3
"""Lists all that released programs may rely on, one fact per line.

Usage, from the project's root with vantage.so on LUA_CPATH: interface.py PREFIX
"""
import json
import re
import subprocess
import sys

# These start with their size, or only the library makes them, so fields may be added at the end.
GROWING = {"vtg_event", "vtg_update", "vtg_sweep_query", "vtg_method"}


def output(*command, text=None):
    return subprocess.run(command, input=text, check=True, capture_output=True, text=True).stdout


def fields_of(record):
    for node in record.get("inner", []):
        if node["kind"] == "RecordDecl":
            yield from fields_of(node)
        elif node["kind"] == "FieldDecl" and "name" in node:
            yield node


def c_facts(prefix):
    flags = ["-I" + prefix + "/include", *output("pkg-config", "--cflags", "sdl2").split()]
    source = "".join(f"#include <vantage/{name}.h>\n" for name in ("vantage", "lua", "sdl2"))
    tree = json.loads(output("clang", "-xc", "-", "-fsyntax-only", "-Xclang", "-ast-dump=json", *flags, text=source))
    exported = output("sh", "-c", 'nm -D --defined-only "$0"/lib/libvantage*.so', prefix).split()
    values = ["VTG_MAX_DEVICES", "VTG_POSE_PACKET_SIZE"]
    for node in tree["inner"]:
        name = node.get("name", "")
        if node["kind"] == "EnumDecl":
            values += [each["name"] for each in node["inner"] if each.get("name", "").startswith("VTG_")]
        if not name.startswith("vtg_"):
            continue
        if node["kind"] in ("FunctionDecl", "TypedefDecl"):
            kind = "symbol" if name in exported else "inline" if node["kind"] == "FunctionDecl" else "type"
            yield f"{kind} {name}: {node['type']['qualType']}"
        if node["kind"] == "RecordDecl" and node.get("completeDefinition"):
            fields = list(fields_of(node))
            yield from (f"field {name}.{each['name']}: {re.sub(r' [(]unnamed.*', '', each['type']['qualType'])}" for each in fields)
            values += [f"offsetof({name}, {each['name']})" for each in fields]
            if name not in GROWING and fields[0]["name"] != "size":
                values.append(f"sizeof({name})")
    probes = "".join(f"long long probe{i} = {value};\n" for i, value in enumerate(values))
    code = output("clang", "-xc", "-", "-S", "-emit-llvm", "-o", "-", *flags, text=source + probes)
    for index, number in re.findall(r"@probe(\d+) = .*? i64 (\d+)", code):
        yield f"value {values[int(index)]} = {number}"


facts = set(c_facts(sys.argv[1]))
facts.update(output("lua5.4", "tools/describe.lua", "interface").splitlines())
facts.update("flag " + flag for flag in re.findall(r"^  (--\w+)", output(sys.argv[1] + "/bin/vantage", "--help"), re.MULTILINE))
print("\n".join(sorted(facts)))
