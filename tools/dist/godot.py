"""The part `godot`: the add-on with its libraries, and the demo project."""
import os
import shutil
import subprocess
from pathlib import Path

import native
from places import DIST, ROOT, WORK, fresh_folder, generated

HOME = ROOT / "bindings/godot"
LIBRARIES: dict[str, tuple[str, list[str]]] = {
    "linux-x86_64": ("libvantage.linux.x86_64.so",
                     [f"-Wl,--version-script={HOME / 'extension/exports.map'}", "-Wl,-z,defs", "-lm"]),
    "linux-arm64": ("libvantage.linux.arm64.so",
                    [f"-Wl,--version-script={HOME / 'extension/exports.map'}", "-Wl,-z,defs", "-lm"]),
    "windows-x86_64": ("vantage.windows.x86_64.dll", ["-static-libgcc"]),
    "macos": ("libvantage.macos.dylib", []),
}


def dump_header() -> Path:
    """Godot writes its own interface. GODOT names the program."""
    folder = fresh_folder(WORK / "godot")
    subprocess.run([os.environ["GODOT"], "--headless", "--quiet", "--dump-gdextension-interface"], check=True, cwd=folder)
    return folder


def make() -> None:
    addon = fresh_folder(DIST / "godot") / "addons/vantage"
    shutil.copytree(HOME / "addon", addon)
    with (addon / "object.gd").open("a", encoding="utf-8") as script:
        script.write(generated("tools/wrappers.lua", "gdscript"))
    shutil.copy(DIST / "linux-x86_64/NOTICES.txt", addon)
    sources = [*sorted((HOME / "extension").glob("*.c")), *sorted((ROOT / "bindings/calls").glob("*.c"))]
    flags = ["-Wall", "-Wextra", "-Wno-unused-parameter", "-Wno-missing-field-initializers", "-Werror",
             f"-I{ROOT / 'src/include'}", f"-I{ROOT / 'bindings/calls'}", f"-isystem{dump_header()}"]
    libraries = fresh_folder(addon / "bin")
    for platform, (library, options) in LIBRARIES.items():
        native.link(platform, libraries / library, [*flags, *map(str, sources), *options])

    demo = DIST / "godot/demo"
    shutil.copytree(HOME / "demo", demo)
    shutil.copytree(addon, demo / "addons/vantage")
