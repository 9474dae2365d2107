// Plays each scene of the playground without a page. A seeded stand-in plays the visitor at random: at the defaults,
// and at both ends of each slider. The manual's scores are the ones that this prints.
import assert from "node:assert/strict";
import { test } from "node:test";

interface Score {
    won: number;
    played: number;
    tallies: Record<string, number>;
}

interface Playground {
    SLIDERS: Record<string, Record<string, { range: number[] }>>;
    trial(name: string, settings: Record<string, number>, seed: number, seconds: number): Promise<Score[]>;
}

const BUILT = "../../web/dist/trial/trial.js";
const { SLIDERS, trial }: Playground = await import(BUILT);

const lost = ({ won, played }: Score): number => played - won;

function sum(scores: Score[]): Score {
    const total: Score = { won: 0, played: 0, tallies: {} };
    for (const { won, played, tallies } of scores) {
        total.won += won;
        total.played += played;
        for (const [name, count] of Object.entries(tallies)) {
            total.tallies[name] = (total.tallies[name] ?? 0) + count;
        }
    }
    return total;
}

function report(title: string, [hand, lob]: Score[]): string {
    const text = ({ won, played, tallies }: Score): string => `${won} of ${played} ${JSON.stringify(tallies)}`;
    return `${title}: by hand ${text(hand)}; with lob ${text(lob)}`;
}

for (const [name, sliders] of Object.entries(SLIDERS)) {
    test(`${name}: lob loses no more than its rival, at the defaults and at the sliders' ends`, async (t) => {
        const usual = await trial(name, {}, 11, 240);
        t.diagnostic(report("at the defaults", usual));
        const ends: Score[][] = [];
        for (const [key, { range }] of Object.entries(sliders)) {
            for (const value of range.slice(0, 2)) {
                const [hand, lob] = await trial(name, { [key]: value }, 12 + ends.length, 240);
                ends.push([hand, lob]);
                // Four minutes are few events, so lob may be behind by chance: by about their square root.
                assert.ok(lost(lob) <= lost(hand) + Math.sqrt(lob.played), report(`${key} ${value}`, [hand, lob]));
            }
        }
        const atEnds = [0, 1].map((side) => sum(ends.map((scores) => scores[side])));
        t.diagnostic(report("at the ends", atEnds));
        for (const [hand, lob] of [usual, atEnds]) {
            assert.ok(lob.played >= 25 && lost(lob) <= lost(hand), report(name, [hand, lob]));
            assert.equal(lob.tallies.falls ?? lob.tallies["misses after a full circle"], undefined);
        }
        if (name === "Grenade") {
            assert.ok(usual[1].tallies["burst within 1 m of the preview"] >= 0.95 * usual[1].played);
        }
    });
}
