"""Writes the API's functions in TypeScript. The module takes each record by its address, and returns one through an
address that goes first."""

import re

from headers import PARTLY_WRITTEN, Api, Function, Value
from js_records import number_of, offset_of, size_of, writer_name
from js_types import doc, type_name, type_of
from names import camel

IMPORTS = """import * as input from "../input.js";
import { enter, f32, i32, leave, take, wasm } from "../memory.js";
import * as output from "../output.js";
import { refusal } from "../refusal.js";
import { idsAddress, type Scan, scanAddress } from "../scan.js";
import { %s } from "./records.js";
import type { %s } from "./types.js";
"""

# These take typed arrays too.
WRITTEN_BY_HAND = {"lob_aim_batch", "lob_scan_build"}

OPTIONAL = {"world", "dynamics", "threats", "ids", "rotation"}
OPTIONAL_IN = {("lob_missile_step", "target")}


def is_array(function: Function, index: int) -> bool:
    return function.counter_of(index) is not None


def array_written(function: Function) -> Value | None:
    return next((p for i, p in enumerate(function.parameters) if is_array(function, i) and not p.const), None)


def fills_an_array(function: Function) -> bool:
    """Its last two parameters are an array for results, and the capacity of that."""
    return any(p.name == "capacity" for p in function.parameters)


def passed(function: Function) -> range:
    return range(len(function.parameters) - 2 * fills_an_array(function))


def given(function: Function) -> list[int]:
    """The parameters that JavaScript has."""
    counts = {function.counter_of(i) for i in passed(function)}
    return [i for i in passed(function) if function.parameters[i].name not in counts]


def is_optional(function: Function, index: int) -> bool:
    name = function.parameters[index].name
    return name in OPTIONAL or (function.name, name) in OPTIONAL_IN


def parameter(api: Api, function: Function, index: int) -> str:
    value = function.parameters[index]
    kind = "Scan" if value.type == "lob_scan" else type_of(api, value, True)
    if is_array(function, index):
        kind = f"{kind}[]" if not value.const else "Path" if kind == "Leg" else f"readonly {kind}[]"
    kind = "ArrayLike<number>" if value.name == "ids" else kind
    if not is_optional(function, index):
        return f"{camel(value.name)}: {kind}"
    is_last = all(is_optional(function, i) for i in given(function) if i > index)
    return f"{camel(value.name)}?: {kind} | null" if is_last else f"{camel(value.name)}: {kind} | null | undefined"


def argument(api: Api, function: Function, index: int) -> str:
    value = function.parameters[index]
    name = camel(value.name)
    if value.type == "lob_scan":
        return f"scanAddress({name})"
    if value.name == "ids":
        return "idsAddress(threats, ids)"
    if index not in given(function):
        return f"input.countOf({camel(function.parameters[index - 1].name)})"
    if value.name == "dt" and function.name != "lob_path_advance":
        return f"input.seconds(dt, {str(function.result.type == 'lob_physics').lower()})"
    if value.type not in api.structs:
        return f"{name} ?? NaN" if value.type == "float" else number_of(api, value, name)
    how = "putAll" if is_array(function, index) else "put"
    if is_optional(function, index):
        how = "putOrNull" if value.pointer else how
    else:
        name = f'input.{"path" if value.alias == "lob_leg" else "required"}({name}, "{name}")'
    return f"input.{how}({name}, {size_of(api, value.type)}, {writer_name(value.type)})"


def result_type(api: Api, function: Function) -> str:
    items = array_written(function)
    if function.result.type == "lob_list" and items is not None:
        return f"{{ status: Status; {items.name}: {type_of(api, items, False)}[] }}"
    return type_of(api, function.result, False)


def place_of(api: Api, record: str, path: list[str]) -> tuple[int, Value]:
    index, value = next(item for item in enumerate(api.structs[record]) if item[1].name == path[0])
    further, last = place_of(api, value.type, path[1:]) if len(path) > 1 else (0, value)
    return offset_of(api, record, index) + further, last


def changes_in_place(api: Api, function: Function) -> list[str]:
    lines = []
    for index, p in enumerate(function.parameters):
        if p.type == "lob_mind" and not p.const:
            lines.append(f"output.keepMind(a{index} >>> 2, {size_of(api, p.type)}, mind);")
        members = PARTLY_WRITTEN.get((function.name, p.name), ("", []))[1]
        for path in (m.split(".") for m in dict.fromkeys(re.sub(r"\.[xyz]$", "", m) for m in members)):
            offset, value = place_of(api, p.type, path)
            at = f"(a{index} >>> 2) + {offset}"
            path = [camel(part) for part in path]
            owner = p.name
            for part in path[:-1]:
                owner = f"({owner}.{part} ??= {{}})"
            moved = f"output.moved({at}, {owner}, '{path[-1]}')"
            lines.append(f"{owner}.{path[-1]} = f32[{at}];" if value.type == "float" else f"{moved};")
    return lines


def status_of(api: Api, function: Function) -> str | None:
    """A record without a status is checked at once, so that bad input throws where it was given."""
    result = function.result.type
    if result in api.structs and result != "lob_vec3":
        has_status = api.structs[result][0].type in ("lob_status", "lob_shot", "lob_solution")
        return "i32[result]" if has_status else f"wasm.check_{result.removeprefix('lob_')}(result << 2)"
    return "result" if result == "lob_status" and function.name != "lob_body_check" else None


def takes_reuse(api: Api, function: Function) -> bool:
    """Many bodies may share one physics, so that is always new."""
    is_record = function.result.type in api.structs and function.result.type not in ("lob_list", "lob_physics")
    return is_record or fills_an_array(function)


def returned(api: Api, function: Function) -> str:
    result, items = function.result.type, array_written(function)
    if result not in api.structs:
        return {"lob_status": "StatusWords.wordOf(result)", "char": "output.textAt(result)"}.get(result, "result")
    if items is None:
        return f"read{type_name(result)}(result{', reuse' * takes_reuse(api, function)})"
    start = f"a{function.parameters.index(items)} >>> 2"
    reading = f"{start}, i32[result + 1], {size_of(api, items.type)}, read{type_name(items.type)}"
    status = "status: StatusWords.wordOf(i32[result])"
    if not fills_an_array(function):
        return f"{{ {status}, legs: output.replaceAll(legs, output.readAll({reading})) }}"
    end = ", end: readHit(result + 3, reuse?.end)" * (result == "lob_prediction")
    return f"output.into(reuse, {{ {status}, {items.name}: output.readAll({reading}, reuse?.{items.name}){end} }})"


def call(api: Api, function: Function) -> list[str]:
    lines = [f"const a{i} = {argument(api, function, i)};" for i in passed(function)]
    arguments = [f"a{i}" for i, _ in enumerate(function.parameters)]
    if function.result.type not in api.structs:
        return [*lines, f"const result = wasm.{function.name}({', '.join(arguments)});"]
    made = f"wasm.{function.name}({', '.join(['result << 2', *arguments])})"
    if fills_an_array(function):
        words = size_of(api, function.parameters[-2].type)
        made = f"const {arguments[-2]} = output.fill(result, {words}, ({', '.join(arguments[-2:])}) => {made})"
    return [*lines, f"const result = take({size_of(api, function.result.type)});", f"{made};"]


def wrapper(api: Api, function: Function) -> str:
    name = camel(function.name.removeprefix("lob_"))
    own = name + "_" * (name == "throw")
    result = result_type(api, function)
    parameters = [parameter(api, function, index) for index in given(function)]
    parameters += [f"reuse?: {result}"] * takes_reuse(api, function)
    body = call(api, function)
    if status := status_of(api, function):
        named = ", ".join(camel(function.parameters[index].name) for index in given(function))
        body.append(f'if ({status} < 0) throw refusal({status}, "{name}", {own}, {{ {named} }});')
    body += [*changes_in_place(api, function), f"return {returned(api, function)};"]
    lines = "".join(f"        {line}\n" for line in body)
    head = f"{doc(api, function.comment)}function {own}({', '.join(parameters)}): {result}"
    guarded = f"    const mark = enter();\n    try {{\n{lines}    }} finally {{\n        leave(mark);\n    }}\n"
    return f"{head} {{\n{guarded}}}\nexport {{ {own} as {name} }};\n"


def functions(api: Api, records: str, types: str) -> str:
    """It imports what it uses of the other two files."""
    code = "\n".join(wrapper(api, f) for f in api.functions.values() if f.name not in WRITTEN_BY_HAND)
    words = set(re.findall(r"\w+", re.sub(r"/\*\*.*?\*/", "", code, flags=re.DOTALL)))
    used = (
        ", ".join(n for n in re.findall(r"^export \w+ (\w+)", file, re.MULTILINE) if n in words)
        for file in (records, types)
    )
    return IMPORTS % tuple(used) + "\n" + code


def exports(api: Api) -> str:
    members = "".join(f"    {name}(...numbers: number[]): number;\n" for name in api.functions)
    return f"export interface Library {{\n{members}}}\n"
