"""The part `native`: one library for each platform, with the core, the scripts and a hidden Lua."""
import hashlib
import os
import subprocess
import sys

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from places import DIST, ROOT, WORK, fresh_folder, notice_of_cglm, notice_of_lua

ELF = [f"-Wl,--version-script={ROOT / 'tools/exports.map'}", "-Wl,-z,defs", "-Wl,-soname,libvantage-all.so", "-lm"]
# Each platform's library, and the options that link it.
PLATFORMS = {
    "linux-x86_64": ("libvantage-all.so", ELF),
    "linux-arm64": ("libvantage-all.so", ELF),
    "windows-x86_64": ("vantage-all.dll", ["-static-libgcc", "-Wl,--out-implib,vantage-all.lib"]),
    "macos": ("libvantage-all.dylib", ["-Wl,-install_name,@rpath/libvantage-all.dylib"]),
}
ZIG_TARGETS = {
    "linux-x86_64": "x86_64-linux-gnu.2.28",
    "linux-arm64": "aarch64-linux-gnu.2.28",
    "macos-x86_64": "x86_64-macos.11.0",
    "macos-arm64": "aarch64-macos.11.0",
}
FLAGS = ["-std=c11", "-O2", "-fPIC", "-fvisibility=hidden", "-ffp-contract=off", "-fno-math-errno", "-DNDEBUG"]


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE).stdout


def fetch_lua() -> Path:
    """The source package of the Lua that is installed, through the archives that apt already uses."""
    version = output_of("dpkg-query", "-W", "-f", "${source:Version}", "liblua5.4-dev")
    folder = WORK / f"lua-{version}"
    if not (folder / "src").is_dir():
        state = fresh_folder(WORK / "apt")
        (state / "lists/partial").mkdir(parents=True)
        (state / "none").mkdir()
        listed = output_of("apt-cache", "madison", "liblua5.4-dev").splitlines()
        archives = {tuple(line.split("|")[2].split()[:2]) for line in listed}
        (state / "sources.list").write_text(
            "".join(f"deb-src {uri} {' '.join(suite.rsplit('/', 1))}\n" for uri, suite in archives), encoding="utf-8")
        apt = ["apt-get", "-qq", f"-oDir::Etc::sourcelist={state}/sources.list", f"-oDir::Etc::sourceparts={state}/none",
               f"-oDir::State::lists={state}/lists", f"-oDir::Cache={state}"]
        subprocess.run([*apt, "update"], check=True)
        subprocess.run([*apt, "source", "--download-only", f"lua5.4={version}"], check=True, cwd=state)
        output_of("dpkg-source", "--no-check", "-x", str(next(state.glob("*.dsc"))), str(folder))
    (folder / "src/lua5.4-deb-multiarch.h").write_text('#define DEB_HOST_MULTIARCH ""\n', encoding="utf-8")
    return folder / "src"


def compile_once(command: list[str], source: Path, output: Path, also: bytes) -> None:
    digest = hashlib.sha256(repr(command).encode() + source.read_bytes() + also).hexdigest()
    stamp = output.with_suffix(".digest")
    if not stamp.exists() or stamp.read_text(encoding="utf-8") != digest:
        done = subprocess.run([*command, "-c", str(source), "-o", str(output)], text=True, stderr=subprocess.PIPE)
        output.with_suffix(".warnings").write_text(done.stderr, encoding="utf-8")
        sys.stderr.write(done.stderr)
        done.check_returncode()
        stamp.write_text(digest, encoding="utf-8")


def join_lua(lua: Path) -> Path:
    """One file that compiles the whole of Lua's library."""
    (WORK / "lua").unlink(missing_ok=True)
    (WORK / "lua").symlink_to(lua)
    whole_lua = WORK / "lua.c"
    parts = sorted(path.name for path in lua.glob("*.c") if path.stem not in ("lua", "luac"))
    whole_lua.write_text("#define LUA_CORE\n#define LUA_LIB\n#define ltable_c\n#define lvm_c\n" +
                         "".join(f'#include "{name}"\n' for name in parts), encoding="utf-8")
    return whole_lua


def machines_of(platform: str) -> list[str]:
    return ["macos-x86_64", "macos-arm64"] if platform == "macos" else [platform]


def compiler_for(machine: str) -> list[str]:
    """ZIG names the program."""
    if machine not in ZIG_TARGETS:
        return ["x86_64-w64-mingw32-gcc"]
    return [os.environ["ZIG"], "cc", "-target", ZIG_TARGETS[machine], "-g0"]


def link(platform: str, library: Path, arguments: list[str]) -> None:
    """Makes a library of the core, the scripts, Lua and any sources among the arguments."""
    machines = machines_of(platform)
    parts = [library] if len(machines) == 1 else [WORK / machine / library.name for machine in machines]
    for machine, part in zip(machines, parts):
        objects = [WORK / machine / name for name in ("vantage.o", "vantage_lua.o", "lua.o")]
        subprocess.run([*compiler_for(machine), *FLAGS, "-shared", "-s", "-o", part, *objects, *arguments],
                       check=True, cwd=library.parent)
    if len(machines) > 1:
        lipo = Path(output_of("llvm-config", "--bindir").strip()) / "llvm-lipo"
        subprocess.run([lipo, "-create", *parts, "-output", library], check=True)


def make() -> None:
    lua = fetch_lua()
    whole_lua = join_lua(lua)
    header = (DIST / "source/vantage.h").read_bytes()
    strict = ["-DVTG_EXPORT", "-Wall", "-Wextra"]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = []
        for source in (DIST / "source/vantage.c", whole_lua, DIST / "source/vantage_lua.c"):
            for machine in [machine for platform in PLATFORMS for machine in machines_of(platform)]:
                (WORK / machine).mkdir(exist_ok=True)
                own = strict if source != whole_lua else ["-w"] + ([] if "windows" in machine else ["-DLUA_USE_POSIX"])
                jobs.append(pool.submit(compile_once, [*compiler_for(machine), *FLAGS, *own, f"-I{lua}"], source,
                                        WORK / machine / f"{source.stem}.o", header if own is strict else b""))
        for job in jobs:
            job.result()
    for platform, (library, options) in PLATFORMS.items():
        folder = fresh_folder(DIST / platform)
        link(platform, folder / library, options)
        (folder / "vantage.h").write_bytes(header)
        (folder / "NOTICES.txt").write_text(f"{notice_of_lua(lua)}\n{notice_of_cglm()}", encoding="utf-8")
