// Plays a scene without a page, for the tests and the manual's scores.
import RAPIER from "@dimforge/rapier3d-compat";
import { Match } from "./match";
import { DEMOS } from "./scenes";
import { DT, type Stage } from "./stage";

export const SLIDERS = Object.fromEntries(DEMOS.map(({ name, sliders }) => [name, structuredClone(sliders)]));

/** Returns the score by hand, and then with lob. Sliders that are not in `settings` keep their defaults. */
export async function trial(
    name: string,
    settings: Record<string, number>,
    seed: number,
    seconds: number,
): Promise<Stage["score"][]> {
    await RAPIER.init();
    const demo = DEMOS.find((d) => d.name === name) ?? DEMOS[0];
    for (const [key, slider] of Object.entries(demo.sliders)) {
        slider.value = settings[key] ?? SLIDERS[name][key].value;
    }
    const match = new Match(demo, seed);
    for (let tick = 0; tick < seconds / DT; ++tick) {
        match.tick();
    }
    match.dispose();
    return match.sides.map(({ stage }) => stage.score);
}
