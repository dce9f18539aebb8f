"""Finds the one-line bugs that could be planted in C source."""
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

# A pattern, and what takes its place. Moving a bound from < to <= is left out: on floats it is seldom a bug.
SWAPS = [
    (r" \+ ", " - "), (r" - ", " + "), (r" \* ", " / "), (r" / ", " * "), (r" \+= ", " -= "), (r" -= ", " += "),
    (r" <=? ", " > "), (r" >=? ", " < "), (r" == ", " != "), (r" != ", " == "), (r" && ", " || "), (r" \|\| ", " && "),
    (r"!(?=[\w(])", ""), (r"\btrue\b", "false"), (r"\bfalse\b", "true"),
    (r"\bleast\(", "most("), (r"\bmost\(", "least("), (r"\bvtg_add\(", "vtg_sub("), (r"\bvtg_sub\(", "vtg_add("),
    (r"\.x\b(?! =)", ".y"), (r"\.y\b(?! =)", ".x"), (r"(?<=[( ])-(?=[a-z])", ""),
    (r"(?<=^    ) *[a-z][\w.>\[\]-]*(?: [-+*|]?= .*|\(.*\));$", ";"),  # a whole statement is lost
]
COMMENT_OR_TEXT = re.compile(r"""/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'""", re.S)


@dataclass(frozen=True)
class Bug:
    path: Path
    index: int  # of the line, from 0
    before: str
    after: str

    def planted_in(self, text: str) -> str:
        lines = text.split("\n")
        lines[self.index] = self.after
        return "\n".join(lines)

    def __str__(self) -> str:
        return f"{self.path}:{self.index + 1}\n  - {self.before.strip()}\n  + {self.after.strip()}"


def lines_of_functions(text: str) -> Iterator[tuple[int, str]]:
    """Each line inside a function, with its comments and strings blanked. It relies on clang-format's layout."""
    code = COMMENT_OR_TEXT.sub(lambda found: re.sub(r"[^\n]", "#", found[0]), text)
    is_inside = False
    for index, line in enumerate(code.split("\n")):
        if line.startswith("}"):
            is_inside = False
        elif is_inside and "assert(" not in line and not line.startswith("#"):
            yield index, line
        elif line.endswith(") {"):
            is_inside = True


def bugs_by_line(root: Path, path: Path) -> Iterator[list[Bug]]:
    """For each line of the file that can have a bug, all that it can have."""
    text = (root / path).read_text(encoding="utf-8")
    lines = text.split("\n")
    for index, code in lines_of_functions(text):
        line = lines[index]
        bugs = [Bug(path, index, line, line[:found.start()] + replacement + line[found.end():])
                for pattern, replacement in SWAPS for found in re.finditer(pattern, code)]
        if bugs:
            yield bugs
