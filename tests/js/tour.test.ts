// Takes the tour that checks lockstep, in a module of its own. That must print the native hashes, and for the same calls
// the package must give that module's results to the bit.
import assert from "node:assert/strict";
import { closeSync, openSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { WASI } from "node:wasi";
import * as lob from "lob-ballistics";

interface Value {
    name: string;
    type: string;
    pointer?: boolean;
    const?: boolean;
    length?: number;
    comment?: string;
}

interface Api {
    enums: Record<string, Record<string, number>>;
    structs: Record<string, Value[]>;
    functions: Record<string, { name: string; result: Value; parameters: Value[] }>;
}

type Fields = Record<string, unknown>;
type Call = (...all: unknown[]) => unknown;

/** Of each function's calls, so many are compared. */
const COMPARED = 600;

const api: Api = JSON.parse(readFileSync("api.json", "utf8"));
const functions = Object.values(api.functions);
const camel = (name: string): string => name.replace(/^lob_/, "").replace(/_(.)/g, (_, c) => c.toUpperCase());
const isCount = (value?: Value): boolean => /(^|_)count$|^total$|^capacity$/.test(value?.name ?? "");
const isRecord = (value: Value): boolean => value.type in api.structs && !value.pointer;

let c: Record<string, Call> & { memory: WebAssembly.Memory; __indirect_function_table: WebAssembly.Table };
let memory: DataView;
let scratch: number;
let scan: lob.Scan | undefined;
const integerAt = (p: number): number => memory.getInt32(p, true);

function sizeOf(value: Value): number {
    const one = isRecord(value) ? api.structs[value.type].reduce((sum, field) => sum + sizeOf(field), 0) : 4;
    return one * (value.length || 1);
}

function writeFloats(p: number, ...floats: number[]): number {
    floats.forEach((float, i) => {
        memory.setFloat32(p + 4 * i, float, true);
    });
    return p;
}

/** The tour's own sweep or force, as JavaScript would have it. */
function callback(type: string, p: number): unknown {
    const own = c.__indirect_function_table.get(integerAt(p)) as Call;
    const context = integerAt(p + 4);
    const vector = (place: number, { x, y, z }: lob.Vec3): number => writeFloats(scratch + place, x, y, z);
    const answer = (): unknown => decode({ name: "", type: "lob_vec3" }, scratch + 32);
    const sweep: lob.SweepFn = ({ kind, from, to, radius }, normal) => {
        memory.setInt32(scratch, api.enums.lob_sweep_kind[`LOB_SWEEP_${kind.toUpperCase()}`], true);
        writeFloats(scratch + 4, from.x, from.y, from.z, to.x, to.y, to.z, radius);
        const fraction = own(context, scratch, vector(32, normal));
        Object.assign(normal, answer());
        return fraction as number;
    };
    const force: lob.ForceFn = (time, position, velocity, acceleration) => {
        own(context, time, vector(0, position), vector(16, velocity), vector(32, acceleration));
        return answer();
    };
    return type === "lob_sweep_fn" ? sweep : force;
}

function decodeAll(value: Value, p: number, count: number): unknown[] {
    const item = { name: "", type: value.type };
    return Array.from({ length: count }, (_, i) => decode(item, p + i * sizeOf(item)));
}

/** A field, a parameter or a result. `next` may be its count. */
function decode(value: Value, p: number, next?: Value, count = integerAt(p + 4)): unknown {
    if (value.pointer) {
        if (integerAt(p) === 0 || value.type.endsWith("_fn")) {
            return integerAt(p) === 0 ? undefined : callback(value.type, p);
        }
        const items = decodeAll(value, integerAt(p), isCount(next) ? count : 1);
        return isCount(next) ? items : items[0];
    }
    if (value.length) {
        const items = decodeAll(value, p, value.name === "x" ? integerAt(p - 4) : value.length);
        return value.name === "x" ? items : Uint32Array.from(items as number[]);
    }
    if (isRecord(value)) {
        const record: Fields = {};
        api.structs[value.type].reduce((at, field, i, all) => {
            if (!isCount(field) && field.type !== "void") {
                record[camel(field.name)] = decode(field, at, all[i + 1]);
            }
            return at + sizeOf(field);
        }, p);
        return record;
    }
    if (value.type in api.enums) {
        const constant = Object.entries(api.enums[value.type]).find(([, number]) => number === integerAt(p))?.[0];
        return (
            constant
                ?.replace(/^LOB_(ARC_|FIT_|GUIDE_|LEG_|STEP_)?/, "")
                .toLowerCase()
                .replaceAll("_", "-") ?? "unknown"
        );
    }
    if (value.type === "float") {
        return memory.getFloat32(p, true);
    }
    return value.comment?.startsWith("nonzero")
        ? integerAt(p) !== 0
        : value.type === "uint32_t"
          ? integerAt(p) >>> 0
          : integerAt(p);
}

/** Makes the call in the tour's own module. `places` has the address of each argument, and then of the result. */
function callInC({ name, result, parameters }: (typeof functions)[0], places: number[]): void {
    const given = parameters.map((value, i) =>
        isRecord(value)
            ? places[i]
            : value.type === "float"
              ? memory.getFloat32(places[i], true)
              : integerAt(places[i]),
    );
    if (isRecord(result)) {
        c[name](places[parameters.length], ...given);
    } else if (result.type === "float") {
        memory.setFloat32(places[parameters.length], c[name](...given) as number, true);
    } else {
        memory.setInt32(places[parameters.length], c[name](...given) as number, true);
    }
}

/** JavaScript's arguments, by name. */
function argumentsOf({ name, parameters }: (typeof functions)[0], places: number[]): Fields {
    const all: Fields = {};
    parameters.forEach((value, i) => {
        const next = parameters[i + 1];
        if (value.type === "lob_scan" || value.name === "ids") {
            const ids =
                value.name === "ids" && integerAt(places[i]) !== 0 ? decodeAll(value, integerAt(places[i]), 12) : null;
            all[value.name] = value.name === "ids" ? ids : scan;
        } else if (
            (!isCount(value) || name === "lob_scan_size") &&
            next?.name !== "capacity" &&
            value.type !== "void"
        ) {
            all[value.name] = decode(value, places[i], next, integerAt(places[i + 1]));
        }
    });
    const { shots: _, size: __, ...given } = all;
    return name === "lob_scan_build" ? { projectiles: all.projectiles, horizon: all.horizon } : given;
}

/** What the package should return, and what it did, each cut to what the other can tell. */
function outcomes(f: (typeof functions)[0], places: number[], found: unknown): [unknown, unknown] {
    const resultAt = places[f.parameters.length];
    const array = f.parameters.findIndex((value, i) => !value.const && value.pointer && isCount(f.parameters[i + 1]));
    const expected = f.result.type === "char" ? found : decode(f.result, resultAt);
    if (f.name === "lob_aim_batch") {
        return [decodeAll(f.parameters[4], integerAt(places[4]), integerAt(places[3])), found];
    }
    if (f.name === "lob_scan_build") {
        return [integerAt(integerAt(places[0])), (found as lob.Scan).skipped];
    }
    if (array < 0) {
        return [expected, found];
    }
    const { name } = f.parameters[array];
    const items = decodeAll(f.parameters[array], integerAt(places[array]), integerAt(resultAt + 4));
    const total = integerAt(resultAt + 8);
    return total > items.length && name !== "legs"
        ? [total, ((found as Fields)[name] as unknown[]).length]
        : total > items.length
          ? [items, (found as lob.Prediction).legs.slice(0, items.length)]
          : [{ ...(expected as Fields), [name]: items }, found];
}

/** Whether C refused the call, or gave a record that later calls refuse. */
function isRefused(f: (typeof functions)[0], places: number[]): boolean {
    const first = isRecord(f.result) ? api.structs[f.result.type][0] : f.result;
    return (
        !["lob_status", "lob_shot", "lob_solution"].includes(first.type) || integerAt(places[f.parameters.length]) < 0
    );
}

const calls = new Map<string, { made: number; answered: number }>();

function replay(number: number, addresses: number): void {
    memory = memory?.buffer === c.memory.buffer ? memory : new DataView(c.memory.buffer);
    const f = functions[number];
    const places = Array.from({ length: f.parameters.length + 1 }, (_, i) => integerAt(addresses + 4 * i));
    const tally = calls.get(f.name) ?? { made: 0, answered: 0 };
    calls.set(f.name, tally);
    if (++tally.made > COMPARED && f.name !== "lob_scan_build") {
        callInC(f, places);
        return;
    }
    const given = argumentsOf(f, places);
    callInC(f, places);
    let found: unknown;
    try {
        scan = f.name === "lob_scan_build" ? undefined : scan;
        found = (lob as unknown as Record<string, Call>)[camel(f.name)](...Object.values(given));
    } catch (error) {
        const isEarly =
            /no Arc|no Guidance|no LegKind|the most is|in seconds/.test(String(error)) || f.name === "lob_aim_batch";
        assert.ok(error instanceof lob.LobError && (isRefused(f, places) || isEarly), `${f.name}: ${error}`);
        return;
    }
    scan = f.name === "lob_scan_build" ? (found as lob.Scan) : scan;
    if (scan !== undefined || !("threats" in given)) {
        assert.deepEqual(...outcomes(f, places, found), f.name);
        const after = argumentsOf(f, places);
        for (const changed of ["mind", "weapon", "missile"].filter((name) => name in given)) {
            assert.equal(JSON.stringify(given[changed]), JSON.stringify(after[changed]), f.name);
        }
        ++tally.answered;
    }
}

test("the package gives the same bits as the native library", async () => {
    const stdout = openSync("hashes.txt", "w");
    const wasi = new WASI({ version: "preview1", returnOnExit: true, stdout });
    const imports = { wasi_snapshot_preview1: wasi.wasiImport, test: { replay } };
    const { instance } = await WebAssembly.instantiate(readFileSync("tour.wasm"), imports);
    c = instance.exports as typeof c;
    scratch = c.malloc(64) as number;
    assert.equal(wasi.start(instance), 0);
    closeSync(stdout);
    assert.equal(readFileSync("hashes.txt", "utf8"), readFileSync("hash.txt", "utf8"));
    for (const { name } of functions) {
        assert.ok((calls.get(name)?.answered ?? 0) >= 20, `too few calls of ${name} were answered`);
    }
});
