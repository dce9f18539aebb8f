"""The part `web`: the npm package, and the playground."""
import base64
import json
import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import native
from places import BUILD, DIST, ROOT, WORK, fresh_folder, generated, notice_of_cglm, notice_of_lua

HOME = ROOT / "bindings/web"
STAGE = WORK / "web"
APP = ROOT / "src/app"
FLAGS = ["-std=c11", "-msimd128", "-msign-ext", "-mnontrapping-fptoint", "-ffp-contract=off",
         "-fno-math-errno", "-DNDEBUG", "-D_XOPEN_SOURCE=700"]
# The files that a third-person camera's every frame runs through are built for speed, and the rest for size.
FAST = re.compile(r"math/(damping|lens|rotation|shot)|object/(property|store)\.|provider/(provider|target)|"
                  r"collision/(bvh|mesh_sweep|scene)|input/(direction|look_in)|camera/(boom|camera|clearing|"
                  r"cursor_camera|foresight|leeway|slide|slide_plan|stages)\.|"
                  r"view/(guard|publish|sampling|view)|world/(delivery|settings|step|world)|"
                  r"api/api_(input|objects|twins|world)")
OURS = ["-Oz", "-Wall", "-Wextra", "-Wno-unused-parameter", "-Wno-missing-field-initializers", "-Werror",
        f"-I{ROOT / 'src/include'}", f"-I{ROOT / 'bindings/calls'}", f"-I{APP}"]
# Lua's parser and its calls into C recurse, hence the stack.
LINKING = ["-sMODULARIZE", "-sEXPORT_ES6", "-sUSE_ES6_IMPORT_META=0", "-sENVIRONMENT=web", "-sWASM_BIGINT", "-sFILESYSTEM=0",
           "-sALLOW_MEMORY_GROWTH", "-sABORTING_MALLOC=0", "-sINITIAL_MEMORY=4MB", "-sTOTAL_STACK=1MB", "--no-entry",
           "-sWASM_ASYNC_COMPILATION=0", "--js-library", str(HOME / "wasm/hook.js")]
# The playground plays the viewer's own game.
GAME = ["base/support.c", "game/flatland.c", "game/footwork.c", "level/body.c", "level/floors.c", "level/playground.c",
        "level/shapes.c", "level/spawn.c", "render/models.c"]
MIRRORED = ["game/game.c", "game/autopilot.c"]


def run(*command: str | Path, folder: Path = HOME) -> None:
    subprocess.run(command, check=True, cwd=folder)


def compile_all(jobs: list[tuple[Path, list[str]]]) -> list[Path]:
    folders = [HOME / "playground/game", ROOT / "bindings/calls", APP, DIST / "source"]
    headers = b"".join(path.read_bytes() for folder in folders for path in sorted(folder.rglob("*.h")))
    objects = [STAGE / f"{path.parent.name}-{path.stem}.o" for path, _ in jobs]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        started = [pool.submit(native.compile_once, ["emcc", *FLAGS, *flags], path, output, headers)
                   for (path, flags), output in zip(jobs, objects)]
    for job in started:
        job.result()
    return objects


def marked_core() -> Path:
    """The single file, with each function outside FAST marked to be made small."""
    parts = re.split(r"(?m)^(?=/\* ---- )", (DIST / "source/vantage.c").read_text(encoding="utf-8"))
    definition = re.compile(r"(?m)^(?!static inline)(?=[a-z][\w *]+\([^;{}=]*\) \{)")
    marked = [part if FAST.match(part, len("/* ---- ")) else definition.sub("__attribute__((minsize)) ", part)
              for part in parts]
    (STAGE / "core.c").write_text("".join(marked), encoding="utf-8")
    return STAGE / "core.c"


def link(folder: Path, objects: list[Path], declarations: list[Path]) -> None:
    """It exports the functions that these TypeScript files declare."""
    names = [name for path in declarations for name in re.findall(r"^  (_\w+)\(", path.read_text(encoding="utf-8"), re.M)]
    exports = f"-sEXPORTED_FUNCTIONS={','.join(names)}"
    run("emcc", "-Oz", "-msimd128", *LINKING, exports, *objects, "-o", folder / "vantage.js")
    encoded = base64.b64encode((folder / "vantage.wasm").read_bytes()).decode()
    (folder / "embedded.js").write_text(f'export default "{encoded}";\n', encoding="utf-8")


def notices(lua: Path) -> str:
    musl = Path("/usr/share/emscripten/system/lib/libc/musl/COPYRIGHT").read_text(encoding="utf-8")
    terms = musl[musl.index("Permission is"):musl.index("SOFTWARE.\n---")]
    return (f"{notice_of_lua(lua)}\n{notice_of_cglm()}\n"
            f"Emscripten\nCopyright (c) the Emscripten authors\n\n{terms}SOFTWARE.\n\n{musl}")


def make_package(objects: list[Path], legal: str) -> None:
    package = fresh_folder(STAGE / "package")
    link(package, objects, [HOME / "src/runtime.ts"])
    run("npx", "tsc", "--outDir", package)
    shutil.copy(HOME / "src/client.d.ts", package)
    shutil.copy(ROOT / "docs/web.md", package / "README.md")
    (package / "NOTICES.txt").write_text(legal, encoding="utf-8")

    manifest = json.loads((HOME / "package.json").read_text(encoding="utf-8"))
    del manifest["devDependencies"]
    manifest["version"] = json.loads(native.output_of("meson", "introspect", "--projectinfo", str(BUILD)))["version"]
    (package / "package.json").write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")
    run("npm", "pack", "--silent", folder=package)
    next(package.glob("*.tgz")).rename(DIST / "web/vantage-camera.tgz")


def make_playground(objects: list[Path], legal: str) -> None:
    mirror = ["-include", str(HOME / "playground/game/mirror.h"), "-DMIRRORED"]
    jobs = [(APP / name, OURS) for name in GAME] + [(APP / name, OURS + mirror) for name in MIRRORED]
    jobs += [(path, OURS) for path in sorted((HOME / "playground/game").glob("*.c"))]
    link(fresh_folder(STAGE / "playground"), objects + compile_all(jobs),
         [HOME / "src/runtime.ts", HOME / "playground/src/game.ts"])
    site = DIST / "web/playground"
    run("npx", "vite", "build", "playground", "--logLevel", "warn", "--outDir", site, "--emptyOutDir")
    bundled = site / "NOTICES.txt"
    bundled.write_text(f"{legal}\n{bundled.read_text(encoding='utf-8')}", encoding="utf-8")


def make() -> None:
    os.environ["NODE_PATH"] = "/usr/share/nodejs"  # where Debian's emscripten has its own packages
    fresh_folder(DIST / "web")
    STAGE.mkdir(parents=True, exist_ok=True)
    lua = native.fetch_lua()
    (HOME / "src/classes.ts").write_text(generated("tools/typescript.lua"), encoding="utf-8")
    jobs = [(marked_core(), ["-O2", f"-I{DIST / 'source'}"]), (native.join_lua(lua), ["-Oz", f"-I{lua}"]),
            (DIST / "source/vantage_lua.c", ["-Oz", f"-I{lua}"]), (HOME / "wasm/memcpy.c", ["-Os", "-fno-builtin"])]
    jobs += [(path, OURS) for path in [*sorted((ROOT / "bindings/calls").glob("*.c")), HOME / "wasm/entry.c"]]
    objects = compile_all(jobs)
    make_package(objects, notices(lua))
    make_playground(objects, notices(lua))
