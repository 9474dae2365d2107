"""Writes the API's declarations in C#."""

import re
import textwrap
from xml.sax.saxutils import escape

from headers import Api, Function, Value
from names import adapted, camel, paragraphs, pascal, reworded, short_names, wrapped

PLAIN_TYPES = {"float": "float", "int32_t": "int", "uint32_t": "uint", "size_t": "UIntPtr"}

# What a signature cannot say: these arrays outlive the call, so the collector must not move them; this record is only
# written; this array is as long as the scan.
BORROWED = {("lob_scan_build", "projectiles")}
OUTPUTS = {("lob_scan_build", "scan")}
UNCOUNTED = {("lob_steer", "ids"): "threats.count"}

LONGEST_SPELLED_OUT = 8

# What the headers say of C alone, and what C# says in its place. A record that is passed by reference is never null.
C_ONLY = {
    r"^(- `(?:world|threats|dynamics)`.*?may be) NULL": r"\1 zeroed",
    r"NULL or zeroed": "Zeroed",
    r"With NULL, the missile": "Without one, the missile",
    r"<lob/engines.h>": "lob_physics_physx and its like",
    r"The LOB_VERSION.*": "The library's version: 10000 x major + 100 x minor + patch.",
}


def method_name(function: Function) -> str:
    return pascal(function.name.removeprefix("lob_"))


def type_name(value: Value) -> str:
    return PLAIN_TYPES.get(value.type, pascal(value.type))


def field_type(value: Value) -> str:
    return "IntPtr" if value.pointer else type_name(value)


def passing(function: Function, index: int) -> str:
    """How C# passes a parameter: value, address, array, ref or out."""
    parameter = function.parameters[index]
    key = (function.name, parameter.name)
    if not parameter.pointer:
        return "value"
    if parameter.type == "void" or key in BORROWED:
        return "address"
    if function.counter_of(index) is not None or key in UNCOUNTED:
        return "array"
    return "out" if key in OUTPUTS else "ref"


def parameter(function: Function, index: int) -> str:
    value = function.parameters[index]
    name = type_name(value)
    forms = {
        "value": name,
        "address": "IntPtr",
        "array": f"[In] {name}[]" if value.const else f"[In, Out] {name}[]",
        "ref": f"ref {name}",
        "out": f"out {name}",
    }
    return f"{forms[passing(function, index)]} {camel(value.name)}"


def csharp_name(api: Api, name: str) -> str:
    for kind, constants in api.enums.items():
        if name in constants:
            return f"{pascal(kind)}.{pascal(short_names(constants)[name])}"
    if name in api.functions or name.startswith("LOB_"):
        return "Lob." + pascal(name.partition("_")[2])
    return {"NULL": "null", "lob_leg": "LobProjectile"}.get(name, pascal(name))


def doc(api: Api, comment: str, indent: str = "    ") -> str:
    texts = [adapted(text, C_ONLY) for text in paragraphs(comment)]
    texts = [escape(reworded(text, lambda name: csharp_name(api, name))) for text in texts]
    first, *rest = [re.sub(r"`(.*?)`", r"<c>\1</c>", text) for text in texts] or [""]
    parts = [f"<summary>{first}", *(f"<para>{text}</para>" for text in rest)]
    parts[-1] += "</summary>"
    return "".join(f"{line}\n" for part in parts for line in wrapped(part, f"{indent}/// ")) * bool(first)


def enum(api: Api, name: str) -> str:
    members = []
    for constant, short in short_names(api.enums[name]).items():
        comment = doc(api, api.comments[constant])
        members.append(f"{comment}    {pascal(short)} = {api.enums[name][constant]},\n")
    return f"{doc(api, api.comments[name], '')}public enum {pascal(name)}\n{{\n{''.join(members)}}}\n"


def struct(api: Api, name: str) -> str:
    """Arrays become numbered fields, which need no unsafe code. A long one is only made room for."""
    layout, lines = "", []
    for value in api.structs[name]:
        names = [f"{camel(value.name)}{i}" for i in range(value.length)] or [camel(value.name)]
        if value.length > LONGEST_SPELLED_OUT:
            layout = f"[StructLayout(LayoutKind.Sequential, Size = {4 * len(api.words(Value('', name)))})]\n"
            names = names[:1]
        head = "    private" if value.private else f"{doc(api, value.comment)}    public"
        lines.append(f"{head} {field_type(value)} {', '.join(names)};\n")
    comment = doc(api, api.comments[name], "")
    return f"{comment}{layout}public partial struct {pascal(name)}\n{{\n{''.join(lines)}}}\n"


def statement(head: str, items: list[str], tail: str, indent: str = "    ") -> str:
    """It is wrapped only between items."""
    text = f"{head}({', '.join(item.replace(' ', '~') for item in items)}){tail}"
    lines = textwrap.fill(text, 120, initial_indent=indent, subsequent_indent=" " * 12, break_long_words=False)
    return lines.replace("~", " ") + "\n"


def imported(function: Function, head: str, name: str, parameters: list[str]) -> str:
    attribute = f'    [DllImport(Library, EntryPoint = "{function.name}", CallingConvention = Cdecl)]\n'
    return attribute + statement(f"{head} {field_type(function.result)} {name}", parameters, ";")


def argument(function: Function, index: int) -> str:
    """An array is first checked against the number of items that C will touch."""
    name, how = camel(function.parameters[index].name), passing(function, index)
    if how != "array":
        return f"{how} {name}" if how in ("ref", "out") else name
    count = function.counter_of(index)
    length = camel(count) if count else UNCOUNTED[function.name, function.parameters[index].name]
    return f"Checked({name}, {length}, nameof({name}))"


def method(api: Api, function: Function) -> str:
    places = range(len(function.parameters))
    name, parameters = method_name(function), [parameter(function, i) for i in places]
    if all(passing(function, i) != "array" for i in places):
        return doc(api, function.comment) + imported(function, "public static extern", name, parameters)
    own = [re.sub(r"^\[.*?\] ", "", text) for text in parameters]
    head = statement(f"public static {field_type(function.result)} {name}", own, " =>")
    call = statement(f"Unchecked{name}", [argument(function, i) for i in places], ";", " " * 8)
    raw = imported(function, "static extern", f"Unchecked{name}", parameters)
    return f"{doc(api, function.comment)}{head}{call}\n{raw}"


def span_method(api: Api, function: Function) -> str:
    """The same call with a span for each array and its count. It passes the span's first item by reference."""
    own, raw, arguments = [], [], []
    spans = {i: camel(p.name) for i, p in enumerate(function.parameters) if function.counter_of(i) is not None}
    for i, value in enumerate(function.parameters):
        lengths = [f"{span}.Length" for k, span in spans.items() if function.counter_of(k) == value.name]
        if i in spans:
            own.append(f"{'ReadOnly' * value.const}Span<{type_name(value)}> {spans[i]}")
            raw.append(f"ref {type_name(value)} {spans[i]}")
            arguments.append(f"ref MemoryMarshal.GetReference({spans[i]})")
            continue
        raw.append(parameter(function, i))
        own += [] if lengths else [raw[-1]]
        plain = argument(function, i)
        arguments.append(f"CountWithRoom({', '.join(lengths)})" if len(lengths) > 1 else (lengths or [plain])[0])
    name = method_name(function)
    head = statement(f"public static {field_type(function.result)} {name}", own, " =>")
    call = statement(name, arguments, ";", " " * 8)
    return f"{doc(api, function.comment)}{head}{call}\n{imported(function, 'static extern', name, raw)}"


def has_spans(function: Function) -> bool:
    counted = [i for i in range(len(function.parameters)) if function.counter_of(i) is not None]
    return bool(counted) and all(passing(function, i) == "array" for i in counted)


def declarations(api: Api) -> str:
    limits = [
        f"{doc(api, api.comments[name])}    public const int {pascal(name.removeprefix('LOB_'))} = {number};\n"
        for name, number in api.limits.items()
    ]
    methods = [method(api, function) for function in api.functions.values()]
    spans = "\n".join(span_method(api, function) for function in api.functions.values() if has_spans(function))
    members = "\n".join([*limits, *methods, f"#if LOB_SPANS\n{spans}#endif\n"])
    types = [enum(api, name) for name in api.enums] + [struct(api, name) for name in api.structs]
    return "\n".join([*types, f"public static partial class Lob\n{{\n{members}}}\n"])
