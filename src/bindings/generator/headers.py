"""Reads lob's public headers with libclang."""

import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

try:
    from clang.cindex import Cursor, CursorKind, Index, Type, TypeKind
except ImportError:
    raise SystemExit("This needs Clang and its bindings for Python. On Debian, install clang and python3-clang.")

# Of these records a call writes only a few floats, and only if its input is good. The rest may hold anything.
PARTLY_WRITTEN = {
    ("lob_turret_step", "weapon"): ("result.shot.status > 0", ["mount.yaw", "mount.pitch", "mount.last_dt"]),
    ("lob_missile_step", "missile"): (
        "result > 0",
        ["age", "shot.delay", *(f"shot.body.{v}.{axis}" for v in ("position", "velocity") for axis in "xyz")],
    ),
}


@dataclass(frozen=True)
class Value:
    """A field, a parameter or a result."""

    name: str
    type: str  # without const, pointer or brackets
    pointer: bool = False
    const: bool = False
    length: int = 0  # of a field that is an array
    private: bool = False
    comment: str = ""
    alias: str = ""  # the name that the header gives its record, if that is another, such as lob_leg


@dataclass(frozen=True)
class Function:
    name: str
    result: Value
    parameters: list[Value]
    comment: str

    def counter_of(self, index: int) -> str | None:
        """The parameter that gives an array's length: the next one, or for a last output an earlier `count`."""
        names = [p.name for p in self.parameters]
        if not self.parameters[index].pointer:
            return None
        if index + 1 < len(names) and re.fullmatch(r"(\w+_)?count|capacity", names[index + 1]):
            return names[index + 1]
        is_last_output = index + 1 == len(names) and not self.parameters[index].const
        return "count" if is_last_output and "count" in names else None


@dataclass
class Api:
    limits: dict[str, int] = field(default_factory=dict)
    enums: dict[str, dict[str, int]] = field(default_factory=dict)
    structs: dict[str, list[Value]] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)  # of the limits, types and constants

    def words(self, value: Value) -> str:
        """A letter for each four bytes, f for a float and i for an integer. Pointers are left out."""
        if value.type in self.structs:
            one = "".join(self.words(f) for f in self.structs[value.type] if not f.pointer)
        else:
            one = "f" if value.type == "float" else "i"
        return one * max(value.length, 1)


def text_of(comment: str | None) -> str:
    return re.sub(r"^ *(/\*|\*(?!/)) ?| ?\*/$", "", comment or "", flags=re.MULTILINE).strip()


def value_of(name: str, of: Type, private: bool = False, comment: str = "") -> Value:
    pointer = of.kind == TypeKind.POINTER
    length = of.get_array_size() if of.kind == TypeKind.CONSTANTARRAY else 0
    base = of.get_pointee() if pointer else of.get_array_element_type() if length else of
    canonical = base.get_canonical()  # a record's other names, such as lob_leg, are the record itself
    spelling = canonical.get_declaration().spelling if canonical.kind == TypeKind.RECORD else base.spelling
    own, given = (s.removeprefix("const ") for s in (spelling, base.spelling))
    return Value(name, own, pointer, base.is_const_qualified(), length, private, comment, given * (given != own))


def fields_of(typedef: Cursor) -> list[Value]:
    all_private = "fields are private" in (typedef.raw_comment or "")
    fields = []
    for f in typedef.underlying_typedef_type.get_canonical().get_fields():
        private = all_private or f.spelling == "opaque" or f.raw_comment == "/* private */"
        fields.append(value_of(f.spelling, f.type, private, text_of(f.raw_comment)))
    return fields


def function_of(cursor: Cursor) -> Function:
    parameters = [value_of(p.spelling, p.type) for p in cursor.get_arguments()]
    return Function(cursor.spelling, value_of("result", cursor.result_type), parameters, text_of(cursor.raw_comment))


def declarations(include: Path) -> list[Cursor]:
    """Those of the public headers, in the order that a compiler meets them."""
    builtins = subprocess.check_output(["clang", "-print-resource-dir"], text=True).strip()
    flags = ["-xc", "-DLOB_LINK_CORE", "-fparse-all-comments", f"-resource-dir={builtins}"]
    unit = Index.create().parse(str(include / "lob" / "lob.h"), flags)
    if unit.diagnostics:
        raise SystemExit("\n".join(str(d) for d in unit.diagnostics))
    public = (include / "lob").resolve()
    everything = unit.cursor.get_children()
    return [c for c in everything if c.location.file and Path(c.location.file.name).resolve().parent == public]


def read_text(api: Api, header: str) -> None:
    """What libclang does not keep: macros, and the comments beside constants."""
    for comment, lines in re.findall(r"^(/\*(?:.|\n \*)*\*/)\n((?:#define .*\n)+)", header, re.MULTILINE):
        for name, value in re.findall(r"(LOB_\w+_(?:MAX|SECONDS)\w*) (\d+)", lines):
            api.limits[name] = int(value)
            api.comments[name] = text_of(comment)
    for name, comment in re.findall(r"^ {4}(LOB_\w+) = -?\d+,? *(/\*.*\*/)?$", header, re.MULTILINE):
        api.comments[name] = text_of(comment)


def read_api(include: Path) -> Api:
    api = Api()
    for header in sorted((include / "lob").glob("*.h")):
        read_text(api, header.read_text(encoding="utf-8"))
    last_typedef = ""
    for cursor in declarations(include):
        if cursor.kind == CursorKind.TYPEDEF_DECL:
            last_typedef = cursor.spelling
            api.comments[cursor.spelling] = text_of(cursor.raw_comment)
            if cursor.underlying_typedef_type.spelling.startswith("struct "):
                api.structs[cursor.spelling] = fields_of(cursor)
        elif cursor.kind == CursorKind.ENUM_DECL:  # nameless, after the typedef that gives it a fixed width
            api.enums[last_typedef] = {c.spelling: c.enum_value for c in cursor.get_children()}
        elif cursor.kind == CursorKind.FUNCTION_DECL:
            api.functions[cursor.spelling] = function_of(cursor)
    return api
