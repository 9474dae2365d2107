// What the generated code needs to copy a game's objects into the module.
import { isObject, LobError, shown } from "./error.js";
import type { Leg, Mind, Path, Quat, Vec3 } from "./generated/types.js";
import { callbacks, f32, i32, take, wasm, zero } from "./memory.js";

export type Writer<T> = (address: number, record: T) => void;

export function required<T>(value: T | null | undefined, name: string): T {
    if (value == null) {
        throw new LobError("bad-argument", `${name} is ${value}`);
    }
    return value;
}

/** An array of enemies looks like a path, whose last leg would hide all the others. */
export function path<T extends Path>(legs: T, name: string): T {
    const [first, second]: readonly Leg[] = Array.isArray(legs) ? legs : [];
    if (second != null && second.delay == null && !first?.lifetime) {
        throw new LobError(
            "bad-argument",
            `${name} is one path, and not a list: each leg after the first needs a delay`,
        );
    }
    return required(legs, name);
}

/** What to do instead, for the mistakes that are easy to make. */
function hintFor(type: string, value: unknown, fields: string[]): string {
    const has = (field: string): boolean => isObject(value) && field in value;
    if (type === "Physics") {
        return "Make one with a function such as physicsRapier";
    }
    if (has("castShape")) {
        return "For Rapier's world, pass { sweep: rapierSweep(RAPIER, world) }";
    }
    if (has("linvel")) {
        return "For Rapier's body, pass { position: body.translation(), velocity: body.linvel() }";
    }
    const lacksBody = fields.includes("body") && (has("position") || has("velocity"));
    return lacksBody ? "Put that in its body: { body: { position, velocity } }" : `It has ${fields.join(", ")}`;
}

/** Throws for a field too many, and for something that has no field and is not `{}`, such as a Set or a Promise. */
export function checkRecord(type: string, value: unknown, names: string): void {
    const fields = names.split(" ");
    const isRecord = isObject(value) && !(Symbol.iterator in value && !("x" in value));
    const isPlain = isRecord && [Object.prototype, null].includes(Object.getPrototypeOf(value));
    let cause = isPlain || (isRecord && fields.some((field) => field in value)) ? "" : `${shown(value)} is no ${type}`;
    for (const key in isRecord ? value : {}) {
        cause = fields.includes(key) ? cause : `${type} has no field "${key}"`;
    }
    if (cause !== "") {
        throw new LobError("bad-argument", `${cause}. ${hintFor(type, value, fields)}.`);
    }
}

/** A position or a velocity that is there, but undefined, mostly comes from a misspelt property. */
export function checkDefined(type: string, record: object, key: string): void {
    if (key in record) {
        throw new LobError("bad-argument", `${type}'s ${key} is undefined. For zero, leave it out.`);
    }
}

/** In milliseconds, the frames of 240 to 20 Hz. */
const [LEAST_MILLISECONDS, MOST_MILLISECONDS] = [4, 51];

let hasSeenSeconds = false;

/** Refuses a time step that is in milliseconds. Once the game has given a usual one, a long one is only a hitch. */
export function seconds(dt: number, isFixed: boolean): number {
    if (dt >= LEAST_MILLISECONDS && dt <= MOST_MILLISECONDS && (isFixed || !hasSeenSeconds)) {
        throw new LobError("bad-physics", `dt is ${dt}, but times are in seconds. Divide milliseconds by 1000.`);
    }
    hasSeenSeconds ||= !isFixed && dt > 0 && dt < LEAST_MILLISECONDS;
    return dt ?? Number.NaN;
}

/** Rounding would turn every seed from Math.random into 0. */
export function whole(value: number, name: string): number {
    if (!Number.isInteger(+value)) {
        throw new LobError("bad-argument", `${name} is ${shown(value)}, and must be a whole number`);
    }
    return value;
}

export class Enumeration<Word extends string> {
    private readonly numbers: Map<string, number>;
    private readonly least: number;
    private readonly words: Word[];

    constructor(
        private readonly type: string,
        pairs: [Word, number][],
    ) {
        this.numbers = new Map(pairs);
        this.least = Math.min(...this.numbers.values());
        this.words = pairs.sort((a, b) => a[1] - b[1]).map(([word]) => word);
    }

    wordOf(number: number): Word {
        return this.words[number - this.least];
    }

    numberOf(word: Word): number {
        return this.numbers.get(word) ?? this.numberOfAnySpelling(word);
    }

    /** "groundSpeed" and "GROUND_SPEED" are "ground-speed". */
    private numberOfAnySpelling(word: unknown): number {
        const letters = (text: unknown): string =>
            String(text)
                .toLowerCase()
                .replace(/[-_\s]/g, "");
        const index = this.words.findIndex((known) => letters(known) === letters(word));
        if (index < 0) {
            const choice = [...this.numbers.keys()].map(shown).join(", ");
            throw new LobError("bad-argument", `${shown(word)} is no ${this.type}. Use one of ${choice}.`);
        }
        return index + this.least;
    }
}

/** One that has an x and a y may have anything else too. One that lacks them, such as `{ y: -9.81 }`, may not. */
export function writeVec3(p: number, v: Partial<Vec3>): void {
    const { x, y, z } = v;
    if (x === undefined || y === undefined || (z === undefined && "Z" in v)) {
        checkRecord("Vec3", v, "x y z");
    }
    f32[p] = x ?? 0;
    f32[p + 1] = y ?? 0;
    f32[p + 2] = z ?? 0;
}

/** A rotation without a w is some other kind, such as three.js's Euler angles. */
export function writeQuat(p: number, q: Partial<Quat> | null | undefined): void {
    const { x, y, z, w } = q ?? {};
    if (q != null && w === undefined) {
        checkRecord("Quat", q, "x y z w");
        if (x || y || z) {
            throw new LobError("bad-argument", "a rotation is a quaternion, and this one has no w");
        }
    }
    f32[p] = x ?? 0;
    f32[p + 1] = y ?? 0;
    f32[p + 2] = z ?? 0;
    f32[p + 3] = w ?? 0;
}

export function writeMind(p: number, mind: Mind, words: number): void {
    const opaque = mind.opaque;
    if (opaque instanceof Uint32Array && opaque.length === words) {
        i32.set(opaque, p);
    } else if (isObject(mind) && Object.keys(mind).length === 0) {
        zero(p, words);
    } else {
        throw new LobError("bad-argument", "mind must be {} at first, and from then on as steer left it");
    }
}

/** The pointer to a copy of a record. */
export function put<T>(record: T, words: number, write: (p: number, record: T, words: number) => void): number {
    const address = take(words);
    write(address, record, words);
    return address << 2;
}

export function putOrNull<T>(record: T | null | undefined, words: number, write: Writer<T>): number {
    return record == null ? 0 : put(record, words, write);
}

export function countOf(records: unknown): number {
    return Array.isArray(records) ? records.length : records == null ? 0 : 1;
}

/** One record counts as an array of one. A hole would count as a record of zeros, so it is refused. */
export function putAll<T>(records: readonly T[] | T | null | undefined, words: number, write: Writer<T>): number {
    if (!Array.isArray(records)) {
        return putOrNull(records as T, words, write);
    }
    const address = take(records.length * words);
    writeAll(address, records, 0, records.length, words, write);
    return address << 2;
}

export function writeAll<T>(
    p: number,
    records: readonly T[],
    first: number,
    count: number,
    words: number,
    write: Writer<T>,
): void {
    for (let i = 0; i < count; ++i) {
        write(p + i * words, records[first + i] ?? required<T>(records[first + i], `item ${first + i} of an array`));
    }
}

export function writePointer<T>(p: number, record: T | null | undefined, words: number, write: Writer<T>): void {
    const pointer = putOrNull(record, words, write);
    i32[p] = pointer;
}

/** A pointer, and its count. */
export function writeList<T>(
    p: number,
    records: readonly T[] | null | undefined,
    words: number,
    write: Writer<T>,
): void {
    const pointer = putAll(records, words, write);
    i32[p] = pointer;
    i32[p + 1] = countOf(records);
}

/** A function's pointer, and its context. */
export function writeCallback(p: number, callback: unknown, owner: object, name: "sweep" | "force"): void {
    if (callback == null) {
        zero(p, 2);
    } else if (typeof callback === "function") {
        i32[p] = name === "sweep" ? wasm.sweep_pointer() : wasm.force_pointer();
        i32[p + 1] = callbacks.push(callback.bind(owner)) - 1;
    } else {
        throw new LobError("bad-argument", `${name} is ${shown(callback)}, and must be a function`);
    }
}
