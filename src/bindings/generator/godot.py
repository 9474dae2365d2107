"""Writes the tables of src/bindings/godot/tables.h in C, and the class reference that Godot's editor shows."""

import json
import re
from xml.sax.saxutils import escape

from headers import PARTLY_WRITTEN, Api, Function, Value
from js_functions import array_written, fills_an_array, given, is_optional
from js_types import is_count, is_flag, is_list
from names import adapted, paragraphs, pascal

# GDScript has its own vectors, and a scan brings its own memory.
LEFT_OUT = {"lob_v3", "lob_scan_size"}

PLAIN_KINDS = {
    "float": "FLOAT",
    "uint32_t": "UNSIGNED",
    "char": "TEXT",
    "lob_vec3": "VECTOR",
    "lob_quat": "ROTATION",
    "lob_sweep_fn": "SWEEP",
    "lob_force_fn": "FORCE",
    "lob_mind": "MIND",
    "lob_scan": "SCAN",
}

MEMBERS = {"FLOAT": "number", "INT": "integer", "UNSIGNED": "bits", "VECTOR": "vector", "ROTATION": "rotation"}

# Two functions fill an array without returning a lob_list for it. These bodies make them look like the rest.
BODIES = {
    "lob_aim_batch": """const int32_t count = a[1].list.count;
    const lob_status status =
        count > out.count ? LOB_OK : lob_aim_batch(a[0].list.items, a[0].list.count, a[1].list.items, count, out.items);
    *(lob_list *)result = (lob_list){status, count, count};""",
    "lob_path_advance": """lob_list list = {LOB_OK, 0, a[0].list.count};
    if (list.total <= out.count) {
        memcpy(out.items, a[0].list.items, (size_t)list.total * sizeof(lob_leg));
        list = lob_path_advance(out.items, list.total, a[1].number);
    }
    *(lob_list *)result = list;""",
}

# What the headers say of C alone, and what GDScript says in its place.
C_ONLY = {
    r"^- `(legs|points|hits|shots)`: gets (.*?)\..*": r"The result's `\1` has \2.",
    r"^- `memory`: .*": "",
    r"must also stay as they are until then\. ": "are copied. ",
    r"LOB_CUT_SHORT: the array holds only the first legs\.|LOB_NO_ROOM: .*|, and a short array gets the soonest": "",
    r"the array is too short, or the call's": "the call's",
    r"It changes the legs in place, and removes": "The result has the new `legs`, without",
    r" The text is never NULL.*": "",
    r"<lob/engines.h>": "lob_physics_godot",
    r"[Nn]onzero:": "true:",
    r"\bNULL\b": "null",
    r"LOB_FOREVER": "INF",
    r"->": ".",
}


def functions_of(api: Api) -> list[Function]:
    return [f for f in api.functions.values() if f.name not in LEFT_OUT]


def answers_as_list(function: Function) -> bool:
    """Whether GDScript gets a lob_list from it, whatever C gets."""
    return function.name in BODIES or function.name == "lob_scan_build"


def short(name: str) -> str:
    return name.removeprefix("lob_").removeprefix("LOB_")


def parameters_of(function: Function) -> list[int]:
    """The parameters that GDScript has."""
    unseen = {"lob_scan_build": {"scan", "memory", "size"}, "lob_aim_batch": {"shots"}}.get(function.name, set())
    return [i for i in given(function) if function.parameters[i].name not in unseen]


def fields_of(api: Api, record: str) -> list[tuple[Value, bool]]:
    """Each with whether it is an array."""
    fields = api.structs[record]
    return [(f, is_list(fields, i)) for i, f in enumerate(fields) if not is_count(f) and f.type != "void"]


def kind_of(api: Api, value: Value, is_array: bool = False) -> str:
    if value.name in ("ids", "half_extents") or value.length:
        return {"ids": "IDS", "half_extents": "EXTENTS"}.get(value.name, "ROOTS")
    if value.type in PLAIN_KINDS:
        return PLAIN_KINDS[value.type]
    if value.name == "physics":
        return "PHYSICS"
    if value.type in api.structs:
        return "LIST" if is_array else "POINTER" if value.pointer else "RECORD"
    return "FLAG" if is_flag(value) else "INT"


def starts_with_status(api: Api, record: str) -> bool:
    first = api.structs[record][0].type
    return first == "lob_status" or (first in api.structs and starts_with_status(api, first))


class Tables:
    """All values go into one C array, so that start-up can make a key for each."""

    def __init__(self, api: Api) -> None:
        self.api = api
        self.records = [name for name in api.structs if name not in PLAIN_KINDS]
        self.values: list[str] = []
        self.fields = {
            (record, f.name): self.add(f, is_array, f"offsetof({record}, {f.name})")
            for record in self.records
            for f, is_array in fields_of(api, record)
        }

    def add(self, value: Value, is_array: bool = False, offset: str = "0", optional: bool = False) -> str:
        """Returns the address of the new entry."""
        record = f"&records[{self.records.index(value.type)}]" if value.type in self.records else "NULL"
        kind, place = kind_of(self.api, value, is_array), len(self.values)
        self.values.append(f'{{"{value.name}", KIND_{kind}, {offset}, {record}, {int(optional)}, &keys[{place}]}}')
        return f"&api_values[{place}]"

    def record(self, name: str) -> str:
        fields = fields_of(self.api, name)
        first = self.fields[name, fields[0][0].name]
        return f'{{"{short(name)}", sizeof({name}), {first}, {len(fields)}, {int(starts_with_status(self.api, name))}}}'

    def change(self, record: str, path: list[str]) -> list[str]:
        inner = next(f.type for f in self.api.structs[record] if f.name == path[0])
        return [self.fields[record, path[0]], *(self.change(inner, path[1:]) if path[1:] else [])]

    def changes(self, function: Function) -> list[str]:
        first = function.parameters[0] if function.parameters else Value("", "")
        members = PARTLY_WRITTEN.get((function.name, first.name), ("", []))[1]
        paths = dict.fromkeys(re.sub(r"\.[xyz]$", "", member) for member in members)
        return ["{{" + ", ".join(self.change(first.type, path.split("."))) + "}}" for path in paths]

    def function(self, f: Function) -> str:
        own = [self.add(f.parameters[i], bool(f.counter_of(i)), "0", is_optional(f, i)) for i in parameters_of(f)]
        name = "status" if f.result.type == "lob_status" else "result"
        result = self.add(Value(name, "lob_list" if answers_as_list(f) else f.result.type))
        out, changes = array_written(f), self.changes(f)
        parts = [
            f'"{short(f.name)}"',
            "NULL" if f.name == "lob_scan_build" else f"call_{f.name}",
            f"{own[0] if own else 'NULL'}, {len(own)}, {result}",
            self.add(out, True) if out else "NULL",
            f"(const change_info[]){{{', '.join(changes)}}}, {len(changes)}" if changes else "NULL, 0",
        ]
        return "{" + ", ".join(parts) + "}"


def argument(api: Api, function: Function, index: int) -> str:
    own = parameters_of(function)
    if index in own:
        kind = kind_of(api, function.parameters[index]).replace("EXTENTS", "VECTOR")
        return f"a[{own.index(index)}].{MEMBERS.get(kind, 'list.items')}"
    if fills_an_array(function) and index >= len(function.parameters) - 2:
        return "out.items" if function.parameters[index].pointer else "out.count"
    return f"a[{own.index(index - 1)}].list.count"


def thunk(api: Api, function: Function) -> str:
    body = BODIES.get(function.name)
    if body is None:
        arguments = ", ".join(argument(api, function, i) for i in range(len(function.parameters)))
        result = "const char *" if function.result.pointer else function.result.type
        body = f"*({result} *)result = {function.name}({arguments});"
    head = f"static void call_{function.name}(const argument *a, list_of_records out, void *result)"
    return f"{head}\n{{\n    (void)a, (void)out;\n    {body}\n}}\n"


def help_text(api: Api, comment: str) -> str:
    def link(found: re.Match[str]) -> str:
        name = found[0]
        kind = "method" if name in api.functions else "constant" if name.isupper() else None
        return f"[{kind} {short(name)}]" if kind else short(name)

    texts = [adapted(text, C_ONLY) for text in paragraphs(comment)]
    text = re.sub(r"\b(lob|LOB)_\w+", link, "\n".join(text for text in texts if text))
    return escape(re.sub(r"`(.*?)`", r"[code]\1[/code]", text))


def record_help(api: Api, name: str) -> str:
    keys = [f"- [code]{f.name}[/code] {help_text(api, f.comment)}" for f, _ in fields_of(api, name) if not f.private]
    return "\n".join([f"[b]{short(name)}[/b] {help_text(api, api.comments[name])}", *keys])


def method_help(api: Api, f: Function) -> str:
    kinds = {"FLOAT": "float", "INT": "int", "TEXT": "String"}
    result = "Dictionary" if answers_as_list(f) else kinds.get(kind_of(api, f.result), "Dictionary")
    own = [f.parameters[i] for i in parameters_of(f)]
    parameters = "".join(f'<param index="{i}" name="{p.name}" type="Variant"/>' for i, p in enumerate(own))
    records = [f"{p.name}: {short(p.type)}" for p in [*own, f.result] if p.type in api.structs]
    description = f"{help_text(api, f.comment)}\nTypes: {', '.join(records) or 'numbers'}."
    head = f'<method name="{short(f.name)}" qualifiers="static"><return type="{result}"/>'
    return f"{head}{parameters}<description>{description}</description></method>"


def constants_of(api: Api) -> list[tuple[str, str, int]]:
    enums = [(pascal(short(kind)), name, value) for kind, all in api.enums.items() for name, value in all.items()]
    return enums + [("", name, value) for name, value in api.limits.items()]


def class_help(api: Api, records: list[str]) -> str:
    summary = "Leads a moving target, predicts where a projectile strikes, and dodges it."
    keys = "\n".join(["Each record is a Dictionary. A missing key is zero.", *(record_help(api, r) for r in records)])
    constants = "".join(
        f'<constant name="{short(name)}" value="{value}" enum="{kind}">{help_text(api, api.comments[name])}</constant>'
        for kind, name, value in constants_of(api)
    )
    return (
        f'<?xml version="1.0" encoding="UTF-8" ?><class name="Lob" inherits="Object">'
        f"<brief_description>{summary}</brief_description><description>{keys}</description>"
        f"<methods>{''.join(method_help(api, f) for f in functions_of(api))}</methods>"
        f"<constants>{constants}</constants></class>"
    )


def array(head: str, items: list[str]) -> str:
    return f"{head}[] = {{\n" + "".join(f"    {item},\n" for item in items) + "};\n"


def source(api: Api) -> str:
    tables = Tables(api)
    functions = [tables.function(f) for f in functions_of(api)]
    constants = [f'{{"{kind}", "{short(name)}", {value}}}' for kind, name, value in constants_of(api)]
    counts = {"function": functions, "constant": constants, "value": tables.values}
    parts = [
        '#include "tables.h"\n\n#include <string.h>\n',
        *(thunk(api, f) for f in functions_of(api) if f.name != "lob_scan_build"),
        f"static variant keys[{len(tables.values)}];\n",
        array("static const record_info records", [tables.record(name) for name in tables.records]),
        array("const value_info api_values", tables.values),
        array("const function_info api_functions", functions),
        array("const constant_info api_constants", constants),
        *(f"const int32_t api_{name}_count = {len(items)};" for name, items in counts.items()),
        f"const char api_help[] = {json.dumps(class_help(api, tables.records))};\n",
    ]
    return "\n".join(parts)
