// One scene, played twice at once with the same input: by hand, and with lob.
import type { Demo, Game, Input } from "./demo";
import { seeded } from "./random";
import { Stage } from "./stage";

export class Match {
    readonly sides: { stage: Stage; game: Game }[];
    /** Plays until the real visitor does something. */
    private standIn?: (time: number) => Input;

    constructor(demo: Demo, seed = 1) {
        const settings = Object.fromEntries(Object.entries(demo.sliders).map(([key, { value }]) => [key, value]));
        this.standIn = demo.visitor(seeded(seed));
        this.sides = (["hand", "lob"] as const).map((side) => {
            const stage = new Stage(side);
            const game = demo.start(stage, settings);
            stage.step(); // Rapier's queries see the level only after a step
            return { stage, game };
        });
    }

    get isAutoplay(): boolean {
        return this.standIn !== undefined;
    }

    /** `input` is undefined while the visitor does nothing. Their first input starts the score afresh. */
    tick(input?: Input): void {
        if (input && this.standIn) {
            this.standIn = undefined;
            for (const { stage } of this.sides) {
                stage.restartScore();
            }
        }
        const given = input ?? this.standIn?.(this.sides[0].stage.time) ?? {};
        for (const { stage, game } of this.sides) {
            game.tick(given);
            stage.step();
        }
    }

    dispose(): void {
        for (const { stage } of this.sides) {
            stage.dispose();
        }
    }
}
