// Runs the open scene, and shows one of its two sides.
import RAPIER from "@dimforge/rapier3d-compat";
import { init } from "lob-ballistics";
import { Controls } from "./controls";
import type { Demo } from "./demo";
import { Match } from "./match";
import { find, showDemo, showScore, write } from "./page";
import { DEMOS } from "./scenes";
import { DT } from "./stage";
import { View } from "./view";

/** A slow machine plays slowly, rather than fall ever further behind. */
const LONGEST_FRAME = 0.1;

let demo: Demo;
let match: Match;
let isPaused = false;
let unplayed = 0;
let lastFrame = 0;

const watched = (): Match["sides"][0] => match.sides[Number(find<HTMLInputElement>("[value=lob]").checked)];

function reset(): void {
    match?.dispose();
    match = new Match(demo);
    controls.reset();
}

function open(): void {
    demo = DEMOS.find(({ name }) => `#${name.toLowerCase()}` === location.hash) ?? DEMOS[0];
    showDemo(demo, DEMOS, reset);
    reset();
}

function play(seconds: number): void {
    for (unplayed += seconds; unplayed >= DT; unplayed -= DT) {
        const input = controls.next();
        match.tick(input && { ...input, tool: find<HTMLInputElement>("#tools :checked")?.value });
    }
}

function frame(now: number): void {
    play(isPaused ? 0 : Math.min((now - lastFrame) / 1000, LONGEST_FRAME));
    lastFrame = now;
    const { stage, game } = watched();
    stage.pose(unplayed / DT);
    const hover = controls.hover();
    view.draw(stage, game.plans(hover && stage.placeOf(hover)), demo.camera);
    write("#note", game.note());
    write("#player", match.isAutoplay ? "Playing by itself until you do." : "This score is your own game's.");
    for (const side of match.sides) {
        showScore(side.stage, demo.success);
    }
    requestAnimationFrame(frame);
}

addEventListener("error", ({ message }) => write("#hint", `The playground has stopped: ${message}`));
const canvas = find<HTMLCanvasElement>("canvas");
const view = new View(canvas);
const controls = new Controls(canvas, (pointer) => view.pick(watched().stage, pointer));
await Promise.all([RAPIER.init(), init()]);

addEventListener("hashchange", open);
// A click on a control leaves the arrow keys to the game.
addEventListener("pointerup", () => setTimeout(() => find("input:focus")?.blur()));
find("#reset").addEventListener("click", reset);
find("#skip").addEventListener("click", () => play(30));
find("#pause").addEventListener("click", () => {
    isPaused = !isPaused;
    write("#pause", isPaused ? "Play" : "Pause");
});
open();
requestAnimationFrame(frame);
