"""Writes the API's types in TypeScript, with the headers' comments."""

import re

from headers import Api, Value
from names import adapted, camel, paragraphs, pascal, reworded, short_names, wrapped

CALLBACKS = {
    "lob_sweep_fn": "(sweep: Sweep, normal: Vec3) => number",
    "lob_force_fn": "(time: number, position: Vec3, velocity: Vec3, acceleration: Vec3) => unknown",
}

# JavaScript has its own form of these: an array knows its length, and a scan its memory.
WITHOUT_A_RECORD = {"lob_list", "lob_scan"}

# What the headers say of C alone, and what JavaScript says in its place.
C_ONLY = {
    r" With no array, the call only counts\.": "",
    r"^- `(legs|points|hits)`: gets .*": "",
    r"^- `memory`: .*": "",
    r"LOB_CUT_SHORT: the array holds only the first legs\.": "",
    r"the array is too short, or the call's": "the call's",
    r"the array or the work": "the work",
    r", and a short array gets the soonest": "",
    r" Compare it by name.*": "",
    r"A negative status means bad input.*": "Bad input throws a LobError with one of the last five.",
    r" The text is never NULL.*": "",
    r"from lob_physics_drag or <lob/engines.h>": "from physicsRapier, physicsGodot or another such function",
    r"The LOB_VERSION.*": "The version: 10000 x major + 100 x minor + patch.",
    r"the caller's memory is too small": "a result would be too large",
    r"[Tt]he manual's page on engines": "docs/engines.md",
    r"the guide": "docs/guide.md",
    r"Zero it before the first call\..*may copy it": "Start with `{}`. A rollback may `structuredClone` it",
    r"[Nn]onzero:": "true:",
    r"(NULL or z|Wholly z|Z)eroed:": "Left out or empty:",
    r"zeroed:": "left out:",
}


def type_name(c_name: str) -> str:
    return pascal(c_name.removeprefix("lob_"))


def word_for(api: Api, constant: str) -> str | None:
    """The string that stands for a constant."""
    for constants in api.enums.values():
        if constant in constants:
            return '"' + short_names(constants)[constant].lower().replace("_", "-") + '"'
    return None


def js_name(api: Api, name: str) -> str:
    if name in api.functions:
        return f"`{camel(name.removeprefix('lob_'))}`"
    if name.startswith("lob_"):
        return type_name(name)
    return {"NULL": "null", "LOB_FOREVER": "Infinity"}.get(name) or word_for(api, name) or name.removeprefix("LOB_")


def doc(api: Api, comment: str, indent: str = "") -> str:
    lines: list[str] = []
    for text in paragraphs(comment):
        text = reworded(adapted(text, C_ONLY), lambda name: js_name(api, name))
        lines += [f"{indent} *"] * bool(lines and not re.match(r"- |\d\. |$", text)) + wrapped(text, f"{indent} * ")
    if len(lines) == 1:
        return f"{indent}/**{lines[0].removeprefix(indent + ' *')} */\n"
    return "\n".join([f"{indent}/**", *lines, f"{indent} */\n"]) if lines else ""


def is_flag(value: Value) -> bool:
    return value.type == "int32_t" and value.comment.startswith("nonzero:")


def is_count(value: Value) -> bool:
    return re.fullmatch(r"(\w+_)?count|total|capacity", value.name) is not None


def is_list(fields: list[Value], index: int) -> bool:
    return fields[index].pointer and index + 1 < len(fields) and is_count(fields[index + 1])


def shown_fields(api: Api, name: str) -> list[tuple[int, Value]]:
    """With their places among all fields. A closure needs no context."""
    return [(i, f) for i, f in enumerate(api.structs[name]) if not is_count(f) and f.type != "void"]


def with_parts(api: Api, found: set[str]) -> set[str]:
    """The records among these types, and all that they hold."""
    for name in reversed(api.structs):  # a record comes after those that it holds
        found = found | {f.type for f in api.structs[name] if name in found}
    return found & api.structs.keys()


def inputs(api: Api) -> set[str]:
    """The records that a game fills in. A shot is passed on as it came."""
    given = {p.type for f in api.functions.values() for p in f.parameters if p.const or not p.pointer}
    return with_parts(api, given) - {"lob_shot"}


def outputs(api: Api) -> set[str]:
    """The records that a game gets: as a result, in an array of results, or in its sweep."""
    arrays = {
        p.type for f in api.functions.values() for i, p in enumerate(f.parameters) if f.counter_of(i) and not p.const
    }
    return with_parts(api, {f.result.type for f in api.functions.values()} | arrays | {"lob_sweep"})


def type_of(api: Api, value: Value, is_input: bool) -> str:
    name = type_name(value.alias or value.type)
    if value.type in ("lob_vec3", "lob_quat"):
        return f"Partial<{name}>" if is_input else name
    if value.type in api.structs:
        return f"Complete<{name}>" if not is_input and value.type in inputs(api) - {"lob_physics"} else name
    if value.type in api.enums or value.type in CALLBACKS:
        return name
    plain = "boolean" if is_flag(value) else "string" if value.type == "char" else "number"
    return plain + "[]" * bool(value.length)


def enum(api: Api, name: str) -> str:
    comment = api.comments[name] + "\n"
    for constant in api.enums[name]:
        comment += f"\n- {constant}: {api.comments[constant]}" * bool(api.comments[constant])
    words = " | ".join(str(word_for(api, constant)) for constant in api.enums[name])
    return f"{doc(api, comment)}export type {type_name(name)} = {words};\n"


def member(api: Api, name: str, index: int) -> str:
    value = api.structs[name][index]
    if value.name == "opaque":
        return "    opaque?: Uint32Array;\n"
    if value.private:
        return f"    readonly {camel(value.name)}: number;\n"
    is_input = name in inputs(api) - {"lob_vec3", "lob_quat"}
    kind = type_of(api, value, is_input)
    kind = f"readonly {kind}[]" if is_list(api.structs[name], index) else kind
    kind += " | null" * value.pointer
    return f"{doc(api, value.comment, '    ')}    {camel(value.name)}{'?' * is_input}: {kind};\n"


def interface(api: Api, name: str) -> str:
    members = "".join(member(api, name, index) for index, _ in shown_fields(api, name))
    legs = "    legs: Complete<Leg>[];\n" * (name == "lob_prediction")
    return f"{doc(api, api.comments[name])}export interface {type_name(name)} {{\n{members}{legs}}}\n"


def types(api: Api) -> str:
    parts = [
        "/** A record as lob returns it, with every field there. */\n"
        "export type Complete<T> = { [K in keyof T]-?: Complete<T[K]> };\n",
        f"{doc(api, api.comments['lob_leg'])}export type Leg = Projectile;\n",
        "/** Legs in time order. One leg needs no array. */\nexport type Path = readonly Leg[] | Leg;\n",
        '/** "No limit", as results hold it. Infinity is accepted wherever this is. */\n'
        "export const FOREVER = 3.4028234663852886e38;\n",
    ]
    parts += [f"{doc(api, api.comments[n])}export const {js_name(api, n)} = {x};\n" for n, x in api.limits.items()]
    parts += [f"{doc(api, api.comments[n])}export type {type_name(n)} = {t};\n" for n, t in CALLBACKS.items()]
    parts += [enum(api, name) for name in api.enums]
    return "\n".join(parts + [interface(api, name) for name in api.structs if name not in WITHOUT_A_RECORD])
