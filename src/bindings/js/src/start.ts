// Starts the module that the package holds.
import * as game from "./callbacks.js";
import { BASE64 } from "./generated/module.js";
import { adopt, wasm } from "./memory.js";

let starting: Promise<void> | undefined;

function bytes(): Uint8Array<ArrayBuffer> {
    const text = atob(BASE64);
    const decoded = new Uint8Array(text.length);
    for (let i = 0; i < text.length; ++i) {
        decoded[i] = text.charCodeAt(i);
    }
    return decoded;
}

/** A browser's own error for a Content-Security-Policy varies, and may not say what to allow. */
function explain(error: unknown): never {
    const advice = "Under a Content-Security-Policy, add 'wasm-unsafe-eval' to script-src.";
    throw new Error(`lob cannot start its WebAssembly. ${advice} The cause: ${error}`, { cause: error });
}

/** Makes lob ready, without holding up the page. It loads nothing, and may be called again. */
export function init(): Promise<void> {
    starting ??= WebAssembly.instantiate(bytes(), { game }).then(({ instance }) => adopt(instance), explain);
    return starting;
}

/** Makes lob ready at once, in a few milliseconds. The first call of any function does so if you have not. */
export function initSync(): void {
    try {
        if (wasm === undefined) {
            adopt(new WebAssembly.Instance(new WebAssembly.Module(bytes()), { game }));
        }
    } catch (error) {
        explain(error);
    }
}
