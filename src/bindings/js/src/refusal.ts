// C's status says only what kind of input it refused. To find the field, the call is tried without each suspect.
import { isObject, LobError, shown } from "./error.js";
import { StatusWords } from "./generated/records.js";
import type { Status } from "./generated/types.js";
import { thrown } from "./memory.js";
import { Scan } from "./scan.js";

type Fields = Record<string, unknown>;
type Call = (...all: never[]) => unknown;

interface Suspect {
    path: string;
    owner: Fields;
    key: string;
    value: unknown;
}

/** All the trials together copy no more values than this. */
const MOST_WORK = 20000;

/** No record is nested more deeply, so what lies further down is a cycle, or someone else's. */
const DEEPEST = 7;

const CAUSES: Partial<Record<Status, string>> = {
    "not-finite": "a number is not finite",
    negative: "a speed, size, time or limit is negative",
    "bad-physics": "a tick or a damping is missing or impossible, or two ticks differ",
    "bad-argument": "a value is out of range, or one that is needed is zero",
};

/** By the call's name and the suspects' paths. */
const RULES: [Status, RegExp, string][] = [
    ["bad-argument", /mount/, "A mount needs `forward` and `up`, and its angles are in radians"],
    ["bad-argument", /fieldOfView|slope|spread/, "Angles are in radians"],
    ["bad-argument", /vehicle/, "A vehicle that stands needs a `heading`"],
    ["bad-physics", /missile/, "A missile needs a tick: set `dynamics.dt`"],
];

let isTrying = false;

/** A copy that a trial may change, whose callbacks find nothing. Notes its values as suspects. */
function copyOf(value: unknown, path: string, suspects: Suspect[], depth = 0): unknown {
    if (typeof value === "function") {
        return () => 1;
    }
    if (!isObject(value) || value instanceof Scan || ArrayBuffer.isView(value) || depth > DEEPEST) {
        return value instanceof Uint32Array ? value.slice() : value;
    }
    const owner = (Array.isArray(value) ? [] : {}) as Fields;
    // A vector may be of any class, and hold anything else.
    for (const key of "x" in value ? ["x", "y", "z", "w"].filter((axis) => axis in value) : Object.keys(value)) {
        const inner = Array.isArray(value) ? `${path}[${key}]` : path === "" ? key : `${path}.${key}`;
        const found = value[key];
        const isWhole = key === "physics" || (suspects.length > 50 * MOST_WORK && depth > 1);
        owner[key] = isWhole ? found : copyOf(found, inner, suspects, depth + 1);
        const isLeftOut = found == null && (depth > 0 || /^(world|dynamics|threats|ids|rotation|target)$/.test(key));
        if (typeof found !== "function" && !isLeftOut) {
            suspects.push({ path: inner, owner, key, value: found });
        }
    }
    return owner;
}

function passes(call: Call, all: Fields): boolean {
    isTrying = true;
    try {
        call(...(Object.values(all) as never[]));
        return true;
    } catch {
        return false;
    } finally {
        isTrying = false;
    }
}

/** A field is left out, and an argument becomes 1. */
function passesWithout({ owner, key }: Suspect, call: Call, all: Fields): boolean {
    const kept = owner[key];
    owner[key] = owner === all ? 1 : null;
    const isCured = passes(call, all);
    owner[key] = kept;
    return isCured;
}

function isNoNumber({ key, value }: Suspect): boolean {
    const isWord = /^(arc|fit|order|guidance|kind|status)$/.test(key);
    return !isObject(value) && !isWord && (value === null || Number.isNaN(Number(value)));
}

function isNegative({ key, value }: Suspect): boolean {
    return key.length > 1 && !isObject(value) && Number(value) < 0;
}

/** The faults of a path or of waypoints, which no trial can cure. */
function faultOfOrder(all: Fields): string | undefined {
    for (const [name, items] of Object.entries(all).filter(([name]) => name !== "ids")) {
        if (Array.isArray(items)) {
            const timeOf = (item: Fields): number => Number(item.time ?? item.delay ?? 0);
            const early = items.findIndex((item, i) => i > 0 && timeOf(item) < timeOf(items[i - 1]));
            if (early > 0 || (items.length === 0 && !/snapshots|waypoints/.test(name))) {
                return early > 0 ? `${name}[${early}] is earlier than the one before it` : `${name} is empty`;
            }
        }
    }
    return undefined;
}

/** The rules of the arcs, which leaving out a field would only hint at. */
function faultOfArc(name: string, all: Fields): string | undefined {
    const launcher = all.launcher ?? (all.weapon as Fields | undefined)?.launcher;
    const { arc, arcValue, acceleration, thrust } = isObject(launcher) ? launcher : ({} as Fields);
    const word = name === "aimOver" ? "apex" : String(arc).toLowerCase();
    const subject = name === "aimOver" ? "a throw over a wall" : `the arc ${shown(arc)}`;
    if (/apex|angle|ground|rise/.test(word) && !Object.values(acceleration ?? {}).some(Boolean)) {
        return `${subject} needs gravity, in the launcher's \`acceleration\``;
    }
    if (/time|apex|angle|ground|rise|slowest|arrival/.test(word) && thrust) {
        return `${subject} picks its own speed, so it allows no \`thrust\``;
    }
    if (word === "angle" && Math.abs(Number(arcValue)) > Math.PI / 2) {
        return `${subject} needs an \`arcValue\` in radians, from -pi/2 to pi/2, and this is ${shown(arcValue)}`;
    }
    return undefined;
}

function culprits(status: Status, suspects: Suspect[], call: Call, all: Fields): Suspect[] {
    const plain = suspects.filter(status === "negative" ? isNegative : (s) => status === "not-finite" && isNoNumber(s));
    if (plain.length > 0 && status === "not-finite") {
        return plain;
    }
    const likely =
        status === "bad-physics" ? suspects.filter((s) => s.key === "physics" || !isObject(s.value)) : suspects;
    // Coordinates are many, and seldom at fault.
    const tried = new Set([...plain, ...likely.filter(({ key }) => key.length > 1), ...likely]);
    const guilty = [...tried]
        .slice(0, Math.min(64, MOST_WORK / suspects.length))
        .filter((suspect) => passesWithout(suspect, call, all));
    // Leaving out a record also leaves out its fields, so only the innermost count.
    const holds = (outer: Suspect, inner: Suspect): boolean =>
        [".", "["].some((c) => inner.path.startsWith(outer.path + c));
    const innermost = guilty.filter((outer) => !guilty.some((inner) => holds(outer, inner)));
    return innermost.length > 0 ? innermost : plain;
}

function blame(status: Status, name: string, call: Call, given: Fields): string {
    const suspects: Suspect[] = [];
    const all = copyOf(given, "", suspects) as Fields;
    if (passes(call, all)) {
        return "an answer of the sweep was refused. When it hits, it must write the surface's normal";
    }
    const named = culprits(status, suspects, call, all).slice(0, 3);
    const list = named
        .map(({ path, value }) => (isObject(value) ? path : `${path}, which is ${shown(value)}`))
        .join("; or ");
    const rule = RULES.find(([kind, pattern]) => kind === status && pattern.test(`${name} ${list}`))?.[2];
    const order = status === "bad-argument" ? (faultOfOrder(all) ?? faultOfArc(name, all)) : undefined;
    return order ?? [rule ?? CAUSES[status], ...(list === "" ? [] : [`See ${list}`])].join(". ");
}

/** What to throw for a negative status. `given` has the call's arguments, in order and by name. */
export function refusal(number: number, name: string, call: Call, given: Fields): unknown {
    if (thrown.length > 0) {
        return thrown.pop();
    }
    const status = StatusWords.wordOf(number);
    return new LobError(status, isTrying ? "" : `${name}: ${blame(status, name, call, given)}.`);
}
