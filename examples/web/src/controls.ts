// The visitor's keys and pointer, as input for a tick.
import type { Input, Spot } from "./demo";

const KEYS = {
    forward: ["ArrowUp", "KeyW"],
    back: ["ArrowDown", "KeyS"],
    left: ["ArrowLeft", "KeyA"],
    right: ["ArrowRight", "KeyD"],
};

/** In milliseconds. A finger must rest this long before it counts as held, since until then it may be a scroll. */
const HOLD_TIME = 300;

/** Shortcuts belong to the browser, and keys in a slider or in the code panel belong to those. */
function isForGame({ code, ctrlKey, metaKey, altKey, target }: KeyboardEvent): boolean {
    const isElsewhere = target instanceof Element && target.closest("input, aside") !== null;
    return !ctrlKey && !metaKey && !altKey && !isElsewhere && Object.values(KEYS).flat().includes(code);
}

export class Controls {
    private readonly keys = new Set<string>();
    private tapped?: Spot;
    private pointer?: PointerEvent;
    private heldFrom = Infinity;

    constructor(
        canvas: HTMLCanvasElement,
        private readonly pick: (pointer: MouseEvent) => Spot | undefined,
    ) {
        // The browser sends no click after a swipe, and it cancels the pointer once it scrolls.
        canvas.addEventListener("click", (event) => {
            this.tapped = pick(event);
        });
        canvas.addEventListener("pointerdown", (event) => {
            this.pointer = event;
            this.heldFrom = performance.now() + (event.pointerType === "touch" ? HOLD_TIME : 0);
        });
        canvas.addEventListener("pointermove", (event) => {
            this.pointer = event;
        });
        for (const name of ["pointerup", "pointercancel", "pointerleave"]) {
            canvas.addEventListener(name, () => {
                this.heldFrom = Infinity;
                this.pointer = name === "pointerup" ? this.pointer : undefined;
            });
        }
        addEventListener("keydown", (event) => {
            if (isForGame(event)) {
                event.preventDefault();
                this.keys.add(event.code);
            }
        });
        addEventListener("keyup", (event) => this.keys.delete(event.code));
        addEventListener("blur", () => this.keys.clear());
    }

    reset(): void {
        this.tapped = undefined;
    }

    hover(): Spot | undefined {
        return this.pointer && this.pick(this.pointer);
    }

    /** Undefined if the visitor is doing nothing. */
    next(): Input | undefined {
        const axis = (codes: string[]): number => Number(codes.some((code) => this.keys.has(code)));
        const { tapped } = this;
        const held = performance.now() >= this.heldFrom ? this.hover() : undefined;
        this.tapped = undefined;
        const keys = { forward: axis(KEYS.forward) - axis(KEYS.back), left: axis(KEYS.left) - axis(KEYS.right) };
        return tapped || held || this.keys.size > 0 ? { ...keys, tapped, held } : undefined;
    }
}
