"""The public header as LuaJIT's and C#'s declarations."""
import re

SCALARS = {"void": "void", "bool": "bool", "int": "int", "unsigned": "uint", "float": "float", "double": "double",
           "size_t": "UIntPtr", "int64_t": "long", "uint64_t": "ulong", "uint32_t": "uint", "uint8_t": "byte",
           "vtg_id": "ulong", "vtg_key": "uint", "vtg_owner": "uint"}
FLOATS = ("float", "vtg_vec3", "vtg_quat", "vtg_transform", "vtg_lens", "vtg_angles")
DECLARATOR = re.compile(r"(const )?(?:struct )?(\w+) ?((?:\*|const| )*?)(\w+)(\[\w+\])?")
ONE_BYTE = "MarshalAs(UnmanagedType.I1)"
# An array or a `ref` is pinned only during a call, and the library keeps these. Vantage.cs has forms that copy them.
KEPT = {"vtg_value_set_bytes": "bytes", "vtg_value_set_list": "items", "vtg_value_set_map": "keys_and_values",
        "vtg_function_p": "closure"}


def plain_c(header: str) -> str:
    """With no comments, macros or inline functions, and one declaration to a line."""
    text = re.sub(r"/\*.*?\*/|^#(?:\\\n|[^\n])*|^VTG_MAKER[^\n]*", "", header, flags=re.DOTALL | re.MULTILINE)
    text = re.sub(r"^static inline[^{]*\{(?:[^\n]*\}$|.*?^\})", "", text, flags=re.DOTALL | re.MULTILINE)
    for name, number in re.findall(r"^#define (\w+) (\d+)$", header, re.MULTILINE):
        text = text.replace(name, number)
    lines, pending = [], ""
    for piece in re.findall(r"[^;]*;", text):
        pending += piece
        if pending.count("{") == pending.count("}"):
            lines.append(" ".join(pending.split()).replace("( ", "("))
            pending = ""
    return "\n".join(lines) + "\n"


def for_luajit(header: str) -> str:
    return plain_c(header).replace("VTG_API ", "")


class CSharp:
    """Leaves out the calls that pass a struct by value, since each has a twin."""

    def __init__(self, header: str) -> None:
        self.text = plain_c(header)
        self.enums = dict(re.findall(r"typedef enum (\w+) \{(.*?)\}", self.text))
        self.structs = dict(re.findall(r"typedef struct (\w+) \{(.*)\} \1;", self.text))
        self.plain = SCALARS | {name: name for name in self.enums}

    def field(self, struct: str, text: str) -> list[str]:
        pointer = re.search(r"\(\*(\w+)\)", text)
        if pointer:
            return [f"public IntPtr @{pointer[1]};"]
        kind, rest = re.sub(r"\b(const|struct) ", "", text).split(" ", 1)
        if kind == "bool" and "*" not in rest:
            return [self.flag(name.strip()) if struct == "vtg_update" else f"[{ONE_BYTE}] public bool @{name.strip()};"
                    for name in rest.split(",")]
        return [f"public {'IntPtr' if '*' in name else self.plain.get(kind, kind)} @{name.strip(' *')};"
                for name in rest.split(",")]

    @staticmethod
    def flag(name: str) -> str:
        """With a bool for a field, a struct is passed as a copy. The library needs the very vtg_update that it gave."""
        return (f"private byte {name}_byte; public bool @{name} "
                f"{{ get => {name}_byte != 0; set => {name}_byte = (byte)(value ? 1 : 0); }}")

    def struct(self, name: str) -> str:
        if "union" in self.structs[name]:
            return f"[StructLayout(LayoutKind.Sequential, Size = 40)] public struct {name} {{ public long opaque; }}"
        fields = [each for text in self.structs[name].split(";")[:-1] for each in self.field(name, text.strip())]
        return f"[StructLayout(LayoutKind.Sequential)] public struct {name} {{ {' '.join(fields)} }}"

    def parameter(self, text: str) -> str | None:
        parts = DECLARATOR.fullmatch(text.strip())
        assert parts, text
        const, kind, stars, name, array = parts.groups()
        depth = stars.count("*") + bool(array)
        if depth == 0:
            marks = f"[{ONE_BYTE}] " if kind == "bool" else ""
            return f"{marks}{self.plain[kind]} @{name}" if kind in self.plain else None
        if depth == 2:
            return f"{'IntPtr' if 'const' in stars else 'out IntPtr'} @{name}"
        if kind == "char":
            return f"byte[] @{name}"
        if kind in FLOATS or kind in ("uint8_t", "uint32_t", "vtg_setting"):
            element = "float" if kind in FLOATS else self.plain.get(kind, kind)
            return f"{'' if const else '[In, Out] '}{element}[] @{name}"
        if kind in self.plain and kind != "void":
            return f"{f'[{ONE_BYTE}] ' if kind == 'bool' else ''}out {self.plain[kind]} @{name}"
        if kind in ("vtg_world", "vtg_script", "vtg_method"):
            return f"IntPtr @{name}"
        return f"ref {kind} @{name}" if kind in self.structs else f"IntPtr @{name}"

    def function(self, result: str, name: str, listed: str) -> str | None:
        parameters = [] if listed == "void" else [self.parameter(text) for text in listed.split(",")]
        if name in KEPT:
            parameters[1] = f"IntPtr @{KEPT[name]}"
        returned = "IntPtr" if "*" in result else self.plain.get(result.strip())
        if not returned or None in parameters:
            return None
        marks = f" [return: {ONE_BYTE}]" if returned == "bool" else ""
        return (f"[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]{marks}\n"
                f"        public static extern {returned} {name}({', '.join(map(str, parameters))});")

    def members(self) -> str:
        functions = re.findall(r"^VTG_API (.*?)(\w+)\((.*)\);", self.text, re.MULTILINE)
        lines = [*(f"public enum {name} {{{body}}}" for name, body in self.enums.items()),
                 *map(self.struct, self.structs), *(self.function(*each) for each in functions)]
        return "".join(f"        {line}\n" for line in lines if line)
