// What a scene gives the page, and what it gets.
import type { Path } from "lob-ballistics";
import type { Vector3 } from "three";
import type { Random } from "./random";
import type { Stage } from "./stage";

export interface Slider {
    label: string;
    unit: string;
    range: [least: number, most: number, step: number];
    value: number;
}

/**
 * A place that the visitor points at, as an offset from one of the stage's anchors. The two AIs move their characters
 * differently, so a shot at a soldier must mean that soldier in both worlds.
 */
export interface Spot {
    anchor: number;
    offset: Vector3;
}

/** What the visitor does in one tick. Both AIs get the same. */
export interface Input {
    /** The arrow keys, each from -1 to 1. */
    forward?: number;
    left?: number;
    /** Where the pointer was clicked since the last tick, and where it is being held down. */
    tapped?: Spot;
    held?: Spot;
    /** What a click does: one of the scene's tools. */
    tool?: string;
}

/** A path to draw, up to a time from now. */
export interface Plan {
    legs: Path;
    until: number;
    isThreat?: boolean;
}

export interface Game {
    /** Runs before each step of the physics. */
    tick(input: Input): void;
    /** Runs before each picture of this game. `hover` is the place under the pointer. */
    plans(hover?: Vector3): Plan[];
    /** A few words on what is going on. */
    note(): string;
}

export interface Demo<Setting extends string = string> {
    name: string;
    title: string;
    story: string;
    hint: string;
    /** What the score counts, such as "shells hit". */
    success: string;
    sliders: Record<Setting, Slider>;
    tools?: string[];
    /** The camera shows this much round the focus, from this bearing and height, in radians. */
    camera: { radius: number; bearing: number; tilt: number };
    /** Makes a stand-in for the visitor, who plays at random. It is asked once a tick, with the time. */
    visitor(random: Random): (time: number) => Input;
    start(stage: Stage, settings: Record<Setting, number>): Game;
}
