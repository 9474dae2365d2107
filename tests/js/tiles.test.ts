// The world of tiles, against a brute force.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as lob from "lob-ballistics";
import { seeded } from "./support.js";

const [COLUMNS, ROWS, SIZE] = [12, 9, 16];

function worldOf(solid: number[][]): ReturnType<typeof lob.tileWorld> {
    const isSolid = (column: number, row: number): boolean => solid.some(([c, r]) => c === column && r === row);
    return lob.tileWorld({ columns: COLUMNS, rows: ROWS, size: SIZE, isSolid });
}

function distanceTo(solid: number[][], x: number, y: number): number {
    const gap = (place: number, index: number): number =>
        Math.max(Math.abs(place - SIZE * (index + 0.5)) - SIZE / 2, 0);
    return Math.min(...solid.map(([column, row]) => Math.hypot(gap(x, column), gap(y, row))));
}

test("a cast is free until its hit, and touches a tile there", () => {
    const uniform = seeded(5);
    let hits = 0;
    for (let i = 0; i < 3000; ++i) {
        const solid = Array.from({ length: 4 + (i % 25) }, () => [COLUMNS, ROWS].map((n) => Math.floor(uniform(0, n))));
        // Half of the casts start and end on the grid's lines, or halfway between: on seams and corners.
        const snap = (place: number): number => SIZE * (i % 2 === 0 ? Math.round(2 * place) / 2 : place);
        const [from, to] = [0, 1].map(() => ({ x: snap(uniform(-2, 14)), y: snap(uniform(-2, 11)), z: 0 }));
        const radius = [0, SIZE / 2, uniform(0, 1.5 * SIZE)][i % 3];
        const n = { x: 0, y: 0, z: 0 };
        const fraction = worldOf(solid).sweep({ kind: "shot", from, to, radius }, n);
        const at = (t: number, back = 0): number =>
            distanceTo(solid, from.x + t * (to.x - from.x) - back * n.x, from.y + t * (to.y - from.y) - back * n.y);
        for (let k = 1; k < 200 && fraction > 0; ++k) {
            const distance = at((fraction * k) / 200);
            assert.ok(distance >= radius - 1e-6 && (distance > 0 || i % 2 === 0), `cast ${i} passes through a tile`);
        }
        assert.ok(fraction === 1 || at(fraction) <= radius + 1e-6, `cast ${i} hits nothing`);
        if (fraction > 0 && fraction < 1) {
            assert.ok(n.x * (to.x - from.x) + n.y * (to.y - from.y) < 0, `cast ${i} is not faced by its normal`);
            assert.ok(at(fraction, radius / Math.hypot(n.x, n.y)) < 1e-6, `cast ${i} has no tile behind its normal`);
            ++hits;
        }
    }
    assert.ok(hits > 1000);
});

test("a ball rolls over seams, and no shot slips between two corners", () => {
    const floor = Array.from({ length: COLUMNS }, (_, column) => [column, 0]);
    const ball = { body: { position: { x: 8, y: 20 }, velocity: { x: 80 }, acceleration: { y: -500 } }, radius: 4 };
    const { legs } = lob.predict(ball, { bounce: { restitution: 0.5 } }, worldOf(floor), 2);
    assert.ok(Math.abs(lob.pathAt(legs, 2).position.x - 168) < 0.01);
    const corners = worldOf([4, 5].map((i) => [i, i]));
    const gun = { launcher: { position: { x: 56, y: 104 }, speed: 300 } };
    assert.equal(lob.engage(gun, { body: { position: { x: 104, y: 56 } } }, corners).shot.status, "blocked");
});

test("a bad map is refused by name", () => {
    assert.throws(() => lob.tileWorld({ columns: 2, rows: 2, size: 0, isSolid: () => true }), /size is 0/);
    assert.throws(() => lob.tileWorld({ columns: 2, rows: 2, size: 1 } as never), /isSolid is undefined/);
});
