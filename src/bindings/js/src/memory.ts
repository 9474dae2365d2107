// The module's memory. Addresses count in words of four bytes; `<< 2` makes one a pointer for C.
import type { Library } from "./generated/library.js";

export interface Module extends Library {
    memory: WebAssembly.Memory;
    malloc(bytes: number): number;
    free(pointer: number): void;
    sweep_pointer(): number;
    force_pointer(): number;
    check_physics(pointer: number): number;
    check_body(pointer: number): number;
    check_shape(pointer: number): number;
    check_projectile(pointer: number): number;
    copy_column(to: number, toStride: number, from: number, fromStride: number, words: number, count: number): void;
}

/** Calls take their arguments' room from a stack of this many words. More than that comes from malloc. */
const STACK_WORDS = 1 << 18;

/** A callback may call lob, and each such call takes up to 32 KB of the module's own stack. */
const DEEPEST = 8;

export let wasm: Module;
// When the memory grows, these are replaced. So never hold one across `take` or `allocate`.
export let f32 = new Float32Array(0);
export let i32 = new Int32Array(0);

let top = 0;
let end = 0;
let depth = 0;
let start: () => void;
const released: number[] = [];

/** The game's callbacks, for the calls under way. C knows each by its index. */
export const callbacks: unknown[] = [];

/** What a callback threw. It is kept until C has returned, since an exception through C would leak its stack. */
export const thrown: unknown[] = [];

/** `starter` is called if lob is used before it has a module. */
export function startWith(starter: () => void): void {
    start = starter;
}

export function adopt(instance: WebAssembly.Instance): void {
    if (wasm === undefined) {
        wasm = instance.exports as unknown as Module;
        top = allocate(STACK_WORDS);
        end = top + STACK_WORDS;
    }
}

export function allocate(words: number): number {
    const address = words < 2 ** 29 ? wasm.malloc(4 * words) >>> 2 : 0;
    if (address === 0) {
        throw new RangeError(`lob has no room for ${Math.ceil(words / 2 ** 18)} MB more`);
    }
    if (f32.length === 0) {
        f32 = new Float32Array(wasm.memory.buffer);
        i32 = new Int32Array(wasm.memory.buffer);
    }
    return address;
}

/** Frees a block that this call does not use, as soon as no outer call may. */
export function release(address: number): void {
    if (depth > 1) {
        released.push(address);
    } else {
        wasm.free(address << 2);
    }
}

/** Room that lasts until the call leaves. It holds anything. */
export function take(words: number): number {
    if (words > end - top) {
        const address = allocate(words);
        released.push(address);
        return address;
    }
    top += words;
    return top - words;
}

export function zero(address: number, words: number): void {
    for (let i = 0; i < words; ++i) {
        i32[address + i] = 0;
    }
}

/** Begins a call. Whatever happens, hand the result to `leave`. */
export function enter(): number {
    if (top === 0) {
        start();
    }
    if (depth === DEEPEST) {
        throw new RangeError(`lob's callbacks may call lob only ${DEEPEST - 1} deep`);
    }
    ++depth;
    return top;
}

export function leave(mark: number): void {
    top = mark;
    if (--depth === 0 && callbacks.length + released.length > 0) {
        callbacks.length = 0;
        for (const address of released.splice(0)) {
            wasm.free(address << 2);
        }
    }
    if (thrown.length > 0) {
        throw thrown.pop();
    }
}
