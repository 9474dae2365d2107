// The page round the canvas: tabs, text, sliders and scores.
import hljs from "highlight.js/lib/core";
import typescript from "highlight.js/lib/languages/typescript";
import type { Demo, Slider } from "./demo";
import type { Stage } from "./stage";

hljs.registerLanguage("typescript", typescript);

const SOURCES = import.meta.glob<string>("./scenes/*.ai.ts", { query: "?raw", import: "default", eager: true });

export function find<T extends HTMLElement>(selector: string): T {
    return document.querySelector(selector) as T;
}

function make<K extends keyof HTMLElementTagNameMap>(
    tag: K,
    fields: Partial<HTMLElementTagNameMap[K]>,
): HTMLElementTagNameMap[K] {
    return Object.assign(document.createElement(tag), fields);
}

export function write(selector: string, text: string): void {
    if (find(selector).textContent !== text) {
        find(selector).textContent = text;
    }
}

function sliderFor(slider: Slider, onChange: () => void): HTMLElement {
    const [min, max, step] = slider.range.map(String);
    const input = make("input", { type: "range", min, max, step, value: String(slider.value) });
    const output = make("output", {});
    const show = (): void => output.replaceChildren(`${input.value} ${slider.unit}`);
    show();
    input.addEventListener("input", show);
    input.addEventListener("change", () => {
        slider.value = input.valueAsNumber;
        onChange();
    });
    input.setAttribute("aria-label", slider.label);
    const label = make("label", { textContent: slider.label });
    label.append(output, input);
    return label;
}

function toolFor(value: string, index: number): HTMLElement {
    const label = make("label", {});
    label.append(make("input", { type: "radio", name: "tool", value, checked: index === 0 }), value);
    return label;
}

export function showDemo(demo: Demo, all: Demo[], onChange: () => void): void {
    const tabs = all.map(({ name }) => make("a", { href: `#${name.toLowerCase()}`, textContent: name }));
    tabs[all.indexOf(demo)].ariaCurrent = "page";
    find("#tabs").replaceChildren(...tabs);
    write("#title", demo.title);
    write("#story", demo.story);
    write("#hint", demo.hint);
    const source = SOURCES[`./scenes/${demo.name.toLowerCase()}.ai.ts`];
    find("#source").innerHTML = hljs.highlight(source, { language: "typescript" }).value;
    find("#tools").replaceChildren(...(demo.tools ?? []).map(toolFor));
    find("#sliders").replaceChildren(...Object.values(demo.sliders).map((slider) => sliderFor(slider, onChange)));
}

export function showScore({ side, score: { won, played } }: Stage, success: string): void {
    const percent = `${Math.round((100 * won) / Math.max(played, 1))}%`;
    write(`.${side} b`, played > 0 ? percent : "–");
    write(`.${side} small`, `${won} of ${played} ${success}`);
    find(`.${side} i`).style.setProperty("--score", percent);
}
