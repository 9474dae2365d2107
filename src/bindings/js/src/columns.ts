// Many records for one call: an array of them, or one record in which typed arrays stand for fields.
import { isObject, LobError } from "./error.js";
import type { Physics, Vec3 } from "./generated/types.js";
import { put, type Writer, writeAll } from "./input.js";
import { f32, i32, take, wasm } from "./memory.js";

/**
 * Many records in one. Each number may be a typed array with one value for each record, and each vector one with three.
 * A field that is no typed array is the same for all.
 */
export type Columns<T> = {
    [K in keyof T]: NonNullable<T[K]> extends number
        ? T[K] | Float32Array | Float64Array | Uint32Array
        : NonNullable<T[K]> extends string | Physics
          ? T[K]
          : keyof NonNullable<T[K]> extends keyof Vec3
            ? T[K] | Float32Array | Float64Array
            : Columns<NonNullable<T[K]>>;
};

interface Column {
    path: string;
    offset: number;
    words: number;
    isInteger: boolean;
}

/** @internal */
export interface Layout<T> {
    words: number;
    write: Writer<T>;
    columns: Column[];
}

/** @internal */
export interface Source<T = unknown> {
    count: number;
    /** The one record, if it has no typed arrays. */
    common?: T;
    /** Writes records from `first` on. Every later block must go to the first one's address, and be no longer. */
    writeBlock(address: number, first: number, count: number): void;
}

/** The record with `zero` for the typed array at a path, and that array. The rest stays as it is, getters too. */
function without(record: unknown, [key, ...rest]: string[], zero: unknown): [unknown, Float32Array | undefined] {
    if (key === undefined) {
        return ArrayBuffer.isView(record) ? [zero, record as Float32Array] : [record, undefined];
    }
    const [value, values] = isObject(record) ? without(record[key], rest, zero) : [];
    return values
        ? [Object.create(record as object, { [key]: { value, enumerable: true } }), values]
        : [record, undefined];
}

/** Writes what all the records share, and returns its pointer. */
function putCommon<T>(record: T, { words, write, columns }: Layout<T>): number {
    const pointer = put(record, words, write);
    for (const { path, offset, words: length, isInteger } of columns) {
        const start = (pointer >>> 2) + offset;
        if (!isInteger && f32.subarray(start, start + length).some(Number.isNaN)) {
            const each = length === 1 ? "one number" : "x, y and z";
            throw new LobError(
                "not-finite",
                `${path} must be ${each}, or one typed array with ${each} for each record`,
            );
        }
    }
    return pointer;
}

function countIn(found: Map<Column, Float32Array>): number {
    const [count = 1, ...others] = [...found].map(([column, values]) => values.length / column.words);
    if (!Number.isInteger(count) || others.some((other) => other !== count)) {
        const lengths = [...found].map(([column, values]) => `${column.path} has ${values.length}`).join(", ");
        throw new LobError("bad-argument", `each record takes one value of a number and three of a vector: ${lengths}`);
    }
    return count;
}

/** @internal */
export function sourceOf<T>(records: readonly T[] | Columns<T>, layout: Layout<T>): Source<T> {
    const { words, write, columns } = layout;
    if (Array.isArray(records)) {
        return { count: records.length, writeBlock: (p, first, n) => writeAll(p, records, first, n, words, write) };
    }
    const found = new Map<Column, Float32Array>();
    let shared: unknown = records;
    for (const column of columns) {
        const [rest, values] = without(shared, column.path.split("."), column.words === 1 ? 0 : { x: 0, y: 0, z: 0 });
        shared = rest;
        if (values !== undefined) {
            found.set(column, values);
        }
    }
    const common = putCommon(shared as T, layout);
    const count = countIn(found);
    const copies = [...found].map(([column, values]) => {
        const address = take(values.length);
        if (column.isInteger && !values.every(Number.isInteger)) {
            throw new LobError("bad-argument", `${column.path} must hold whole numbers`);
        }
        (column.isInteger ? i32 : f32).set(values, address);
        return { address, ...column };
    });
    const writeBlock = (p: number, first: number, n: number): void => {
        wasm.copy_column(p << 2, words, common, 0, words, first === 0 ? n : 0);
        for (const c of copies) {
            wasm.copy_column((p + c.offset) << 2, words, (c.address + first * c.words) << 2, c.words, c.words, n);
        }
    };
    return { count, writeBlock, common: found.size === 0 ? (records as T) : undefined };
}
