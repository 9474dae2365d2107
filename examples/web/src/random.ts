// Seeded chance, and the stand-in visitors that are made of it.
import { MathUtils } from "three";
import type { Input } from "./demo";

export type Random = (least: number, most: number) => number;

export function seeded(seed: number): Random {
    MathUtils.seededRandom(seed);
    let state = 1 + Math.floor(MathUtils.seededRandom() * 2147483645);
    return (least, most) => {
        state = (state * 48271) % 2147483647;
        return MathUtils.lerp(least, most, state / 2147483647);
    };
}

/** A visitor who does something, and then nothing for a random number of seconds. */
export function nowAndThen(random: Random, pause: [number, number], act: () => Input): (time: number) => Input {
    let next = 0.5;
    return (time) => {
        if (time < next) {
            return {};
        }
        next = time + random(...pause);
        return act();
    };
}
