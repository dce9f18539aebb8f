"""Finds the names that a C file defines at file scope, and renames them, so that files can be joined."""
import re
from typing import Iterator

TOKEN = re.compile(
    r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\d[\w.]*|\w+|->|\S""", re.DOTALL)
DIRECTIVE = re.compile(r"^#(?:\\\n|[^\n])*", re.MULTILINE)
DEFINITION = re.compile(r"^#define (\w+)", re.MULTILINE)
# Macros whose arguments name a struct's members, and which of their arguments do.
MEMBER_ARGUMENTS = {"offsetof": 1, "ALIAS": 1, "STORED_AS": 1}


def tokens(text: str) -> Iterator["re.Match[str]"]:
    return (token for token in TOKEN.finditer(text) if not token[0].startswith(("/*", "//")))


def macros(text: str) -> set[str]:
    return set(DEFINITION.findall(text))


def defined_names(text: str) -> set[str]:
    """Its functions, variables, types and enumerators. Some that it only uses may be among them."""
    words = [token[0] for token in tokens(DIRECTIVE.sub("", text))]
    names = set()
    brackets: list[str] = []
    for before, word, after in zip(["", *words], words, [*words[1:], ""]):
        if word in "([{":
            brackets.append(word)
        elif word in ")]}":
            brackets.pop()
        elif not word.isidentifier():
            continue
        elif not brackets and after in "([{=;," and before not in ("=", ";", "", "typedef"):
            names.add(word)
        elif brackets == ["("] and before == "(" and after == "," and word.startswith("get_"):
            names.add(word)  # a getter that a macro defines
    for body in re.findall(r"^(?:typedef )?enum[\w ]*\{(.*?)\}", DIRECTIVE.sub("", text), re.MULTILINE | re.DOTALL):
        words = [token[0] for token in tokens(body)]
        names.update(word for before, word in zip([",", *words], words) if before == ",")
    return names - {"enum", "struct", "union"}


def rename(text: str, names: set[str], suffix: str, member_macros: set[str]) -> str:
    """Adds the suffix to each use of the names, but not to a member that is spelled the same."""
    found = list(tokens(text))
    words = ["", "", *(token[0] for token in found), ""]
    nesting: list[tuple[str, int]] = []  # what opened each bracket, and the commas in it so far
    places = []
    for index, token in enumerate(found):
        earlier, before, word, after = words[index:index + 4]
        opener, commas = nesting[-1] if nesting else ("", 0)
        if word in ("(", "{"):
            is_body = word == "{" and bool({earlier, before} & {"struct", "union"})
            nesting.append(("struct" if is_body else before, 0))
        elif word in (")", "}"):
            nesting.pop()
        elif word == "," and nesting:
            nesting[-1] = (opener, commas + 1)
        elif word in names and before not in (".", "->"):
            declares_member = opener == "struct" and after in (";", ",", "[")
            names_member = commas == MEMBER_ARGUMENTS.get(opener, 0 if opener in member_macros else -1)
            if not declares_member and not names_member:
                places.append(token.end())
    return suffix.join(text[start:end] for start, end in zip([0, *places], [*places, len(text)]))
