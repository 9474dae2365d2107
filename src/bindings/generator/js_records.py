"""Writes the TypeScript that copies each record into the module's memory and out of it. There every field, a pointer
too, is made of words of four bytes, and addresses count in words."""

from headers import Api, Value
from js_types import (
    CALLBACKS,
    WITHOUT_A_RECORD,
    inputs,
    is_flag,
    is_list,
    outputs,
    shown_fields,
    type_name,
    type_of,
    word_for,
)
from names import camel

IMPORTS = """import * as input from "../input.js";
import { f32, i32, zero } from "../memory.js";
import type * as T from "./types.js";
"""

# Any object with the right coordinates will do for these, and a mind is a typed array.
WRITTEN_BY_HAND = {"lob_vec3", "lob_quat", "lob_mind"}


def size_of(api: Api, value: Value | str) -> int:
    if isinstance(value, str):
        return sum(size_of(api, f) for f in api.structs[value])
    return (size_of(api, value.type) if value.type in api.structs and not value.pointer else 1) * max(value.length, 1)


def offset_of(api: Api, name: str, index: int) -> int:
    return sum(size_of(api, f) for f in api.structs[name][:index])


def writer_name(name: str) -> str:
    return f"{'input.' * (name in WRITTEN_BY_HAND)}write{type_name(name)}"


def number_of(api: Api, value: Value, source: str) -> str:
    """An integer or a constant, as C wants it."""
    if value.type in api.enums:
        return f"{type_name(value.type)}Words.numberOf({source})"
    return f"{source} ? 1 : 0" if is_flag(value) else f'input.whole({source}, "{camel(value.name)}")'


def write_field(api: Api, name: str, index: int) -> str:
    value, at = api.structs[name][index], f"p + {offset_of(api, name, index)}"
    source = camel(value.name)
    if value.type in CALLBACKS:
        return f'input.writeCallback({at}, {source}, o, "{value.name}");'
    if value.pointer:
        how = "List" if is_list(api.structs[name], index) else "Pointer"
        return f"input.write{how}({at}, {source}, {size_of(api, value.type)}, {writer_name(value.type)});"
    if value.type in api.structs:
        blank = zeroing(at, size_of(api, value))
        if value.name in ("position", "velocity"):
            blank = (
                f'{{ if ({source} === undefined) input.checkDefined("{type_name(name)}", o, "{source}"); {blank}; }}'
            )
            return f"if ({source} == null) {blank} else {writer_name(value.type)}({at}, {source});"
        return f"if ({source} == null) {blank}; else {writer_name(value.type)}({at}, {source});"
    if value.name == "dt":
        return f"f32[{at}] = input.seconds(dt ?? 0, true);"
    if value.type == "float":
        return f"f32[{at}] = {source} ?? 0;"
    return f"i32[{at}] = {source} == null ? 0 : {number_of(api, value, source)};"


def zeroing(at: str, words: int) -> str:
    """A short loop would take as long as all else that is written."""
    return " = ".join([*(f"f32[{at} + {i}]" for i in range(words)), "0"]) if words <= 8 else f"zero({at}, {words})"


def writer(api: Api, name: str) -> str:
    """It reads every field before it writes any, since a getter may make the memory grow."""
    fields = shown_fields(api, name)
    keys = [camel(f.name) for _, f in fields]
    check = f'input.checkRecord("{type_name(name)}", o, "{" ".join(keys)}");'
    is_strange = " && ".join(f'key !== "{key}"' for key in keys)
    body = [
        "let isKnown = false;",
        f"for (const key in o) {{ isKnown = !({is_strange}); if (!isKnown) break; }}",
        f"if (!isKnown) {check}",
        f"const {{ {', '.join(keys)} }} = o;",
        *(write_field(api, name, index) for index, _ in fields),
    ]
    head = f"export function {writer_name(name)}(p: number, o: T.{type_name(name)}): void"
    return head + " {\n" + "".join(f"    {line}\n" for line in body) + "}\n"


def read_field(api: Api, name: str, index: int, into: str) -> str:
    value, at = api.structs[name][index], f"p + {offset_of(api, name, index)}"
    if value.type == "lob_vec3" and not into:  # the compiler would not inline so many
        return f"{{ x: f32[{at}], y: f32[{at} + 1], z: f32[{at} + 2] }}"
    if value.type in api.structs:
        return f"read{type_name(value.type)}({at}{into})"
    if value.type in api.enums:
        return f"{type_name(value.type)}Words.wordOf(i32[{at}])"
    if value.length:  # it follows its count
        return f"Array.from(f32.subarray({at}, {at} + i32[{at} - 1]))"
    return (
        f"f32[{at}]"
        if value.type == "float"
        else f"i32[{at}]" + " !== 0" * is_flag(value) + " >>> 0" * (value.type == "uint32_t")
    )


def reader(api: Api, name: str) -> str:
    """It makes a new record, or fills the one that it is given."""
    fields = [(index, camel(f.name)) for index, f in shown_fields(api, name)]
    kind = type_of(api, Value("", name), False).replace("<", "<T.")
    fresh = ", ".join(f"{key}: {read_field(api, name, index, '')}" for index, key in fields)
    filled = "".join(f"    o.{key} = {read_field(api, name, index, f', o.{key}')};\n" for index, key in fields)
    head = f"export function read{type_name(name)}(p: number, o?: T.{kind}): T.{kind} {{\n"
    if name == "lob_physics":  # many bodies may share one
        return f"{head.replace('o?', '_?')}    return {{ {fresh} }};\n}}\n"
    return f'{head}    if (typeof o !== "object" || o === null) return {{ {fresh} }};\n{filled}    return o;\n}}\n'


def columns(api: Api, name: str, path: str = "", start: int = 0) -> list[str]:
    """Each number and vector of a record, which a typed array may stand for."""
    found = []
    for index, value in enumerate(api.structs[name]):
        key, offset = path + camel(value.name), start + offset_of(api, name, index)
        if value.type in ("float", "uint32_t", "lob_vec3") and not value.private:
            is_integer = str(value.type == "uint32_t").lower()
            found.append(
                f'{{ path: "{key}", offset: {offset}, words: {size_of(api, value)}, isInteger: {is_integer} }}'
            )
        elif value.type in api.structs:
            found += columns(api, value.type, f"{key}.", offset)
    return found


def layout(api: Api, name: str) -> str:
    lines = "".join(f"    {column},\n" for column in columns(api, name))
    parts = f"words: {size_of(api, name)}, write: {writer_name(name)}, columns: [\n{lines}]"
    return f"export const {name.removeprefix('lob_').upper()} = {{ {parts} }};\n"


def enumeration(api: Api, name: str) -> str:
    pairs = ", ".join(f"[{word_for(api, constant)}, {number}]" for constant, number in api.enums[name].items())
    kind = type_name(name)
    return f'export const {kind}Words = new input.Enumeration<T.{kind}>("{kind}", [{pairs}]);\n'


def records(api: Api) -> str:
    written = inputs(api) | {"lob_shot"}
    names = [name for name in api.structs if name not in WITHOUT_A_RECORD | {"lob_mind", "lob_prediction"}]
    parts = [IMPORTS, *(enumeration(api, name) for name in api.enums)]
    parts += [writer(api, name) for name in names if name in written - WRITTEN_BY_HAND]
    parts += [reader(api, name) for name in names if name in outputs(api)]
    return "\n".join(parts + [layout(api, f"lob_{name}") for name in ("body", "projectile", "launcher", "shot")])
