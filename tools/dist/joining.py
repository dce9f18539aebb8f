"""Joins a library's headers and sources into one file."""
import collections
import re
from pathlib import Path

from renaming import defined_names, macros, rename

INCLUDE = re.compile(r'^#[ \t]*include [<"]([^>"]+)[>"].*\n', re.MULTILINE)


class Joiner:
    """Puts each header where it is first included. One that is in none of the folders is the system's."""

    def __init__(self, folders: list[Path]) -> None:
        self.folders = folders
        self.seen: dict[Path, str] = {}

    def find(self, name: str, beside: Path) -> Path | None:
        if name.startswith("cglm/"):
            return next(folder / name for folder in [*self.folders, Path("/usr/include")] if (folder / name).is_file())
        paths = (folder / name for folder in [beside, *self.folders])
        return next((path.resolve() for path in paths if path.is_file()), None)

    def expand(self, text: str, beside: Path) -> str:
        def replace(include: "re.Match[str]") -> str:
            path = self.find(include[1], beside if '"' in include[0] else self.folders[0])
            if not path:
                return include[0]
            if path in self.seen:
                return ""
            self.seen[path] = path.read_text(encoding="utf-8")
            return self.expand(self.seen[path], path.parent) + "\n"

        return INCLUDE.sub(replace, text)

    def header(self, *names: str) -> str:
        return self.expand("".join(f"#include <{name}>\n" for name in names), self.folders[0])

    def library(self, sources: list[Path]) -> str:
        texts = {path: path.read_text(encoding="utf-8") for path in sources}
        survey = Joiner(self.folders)
        for path, text in texts.items():
            survey.expand(text, path.parent)
        headers = "\n".join(text for path, text in survey.seen.items() if "cglm" not in path.parts)
        declared, taken = defined_names(headers), macros(headers)
        member_macros = set(re.findall(r"^#define (\w+)\(member\b", "\n".join([headers, *texts.values()]), re.MULTILINE))
        own = {path: private_names(text, declared) for path, text in texts.items()}
        counts = collections.Counter(name for names in own.values() for name in names)
        parts = []
        for path, text in texts.items():
            clashes = {name for name in own[path] if counts[name] > 1 or name in declared or name in taken}
            clashes |= macros(text) & (declared | taken)
            text = rename(text, clashes, "_in_" + path.stem, member_macros)
            ending = "".join(f"#undef {name}\n" for name in sorted(macros(text)) if not name.startswith("_"))
            parts.append(f"\n/* ---- {path.parent.name}/{path.name} ---- */\n{self.expand(text, path.parent)}{ending}")
        return "".join(parts)


def private_names(text: str, declared: set[str]) -> set[str]:
    """What a source file defines, less the functions and tables that it shares through a header."""
    shared = set(re.findall(r"^(?!static|typedef|enum|#|\}| |/)[^=(\n]*?(\w+)(?:\(|\[| =)", text, re.MULTILINE))
    completed = set(re.findall(r"^struct (\w+) \{", text, re.MULTILINE))
    return {name for name in defined_names(text) - (shared & declared) - completed if not name.startswith("vtg_")}
