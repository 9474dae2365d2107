// Aimed shots in the real Rapier, in 2D and 3D, through the sweep that the package ships.
import assert from "node:assert/strict";
import { test } from "node:test";
import R2 from "@dimforge/rapier2d-compat";
import R3 from "@dimforge/rapier3d-compat";
import * as lob from "lob-ballistics";
import { rapierSweep } from "lob-ballistics/rapier";
import { distance, GRAVITY, seeded } from "./support.js";

await Promise.all([R2.init(), R3.init()]);

const DT = 1 / 60;
const SHOTS = 1000;
const SHELL = 0.1;
const TARGET = 0.05;

// The two modules differ only in their types' z.
const dimensions = [
    { name: "3D", R: R3, depth: 1 },
    { name: "2D", R: R2 as unknown as typeof R3, depth: 0 },
];

/** A floor, and a wall that bars the low arc to all that is close behind it. */
function levelIn(R: typeof R3): R3.World {
    const world = new R.World(GRAVITY);
    world.createCollider(R.ColliderDesc.cuboid(100, 1, 100).setTranslation(0, -1, 0));
    world.createCollider(R.ColliderDesc.cuboid(0.5, 3, 100).setTranslation(12, 3, 0));
    world.step();
    return world;
}

/** Whether Rapier takes the shell to the target, untouched by the level. Both move straight within a tick. */
function hits(R: typeof R3, world: R3.World, shot: lob.Shot, damping: number, target: lob.Complete<lob.Body>): boolean {
    const { origin: p, velocity: v } = shot;
    const shell = world.createRigidBody(
        R.RigidBodyDesc.dynamic().setTranslation(p.x, p.y, p.z).setLinearDamping(damping),
    );
    world.createCollider(R.ColliderDesc.ball(SHELL), shell);
    shell.setLinvel(v, true);
    const ticks = Math.floor(shot.time / DT);
    for (let tick = 0; tick < ticks; ++tick) {
        world.step();
    }
    const before = { z: 0, ...(shell.translation() as object) } as lob.Vec3;
    world.step();
    const after = { z: 0, ...(shell.translation() as object) } as lob.Vec3;
    world.removeRigidBody(shell);
    const part = shot.time / DT - ticks;
    const gap = (["x", "y", "z"] as const).map(
        (k) => before[k] + part * (after[k] - before[k]) - target.position[k] - shot.time * target.velocity[k],
    );
    return Math.hypot(...gap) <= TARGET;
}

for (const { name, R, depth } of dimensions) {
    test(`${name}: every aimed shot clears the wall and hits`, (t) => {
        const uniform = seeded(2);
        const world = levelIn(R);
        const level = { sweep: rapierSweep(R, world), planeNormal: { z: 1 - depth } };
        // As the manual has it; with the default tolerance; and blind to the wall.
        const ways = [{ world: level, tolerance: 0.05 }, { world: level }, { world: null }];
        const scores = ways.map(() => 0);
        for (let i = 0; i < SHOTS; ++i) {
            const damping = uniform(0, 0.3);
            const launcher: lob.Launcher = {
                position: { y: 1.5 },
                speed: uniform(30, 40),
                acceleration: GRAVITY,
                physics: lob.physicsRapier(DT, 4, damping),
                radius: SHELL,
                arc: "soonest",
            };
            const target = lob.advance(
                {
                    position: { x: uniform(22, 40), y: uniform(1, 12), z: depth * uniform(-10, 10) },
                    velocity: { x: uniform(-1, 3), z: depth * uniform(-4, 4) },
                },
                0,
            );
            ways.forEach(({ world: known, tolerance }, k) => {
                const { shot, fire } = lob.engage({ launcher, dynamics: { tolerance } }, { body: target }, known);
                scores[k] += Number(fire && hits(R, world, shot, damping, target));
            });
        }
        t.diagnostic(`${scores[0]} of ${SHOTS} hit; by default ${scores[1]}; without the sweep ${scores[2]}`);
        assert.equal(scores[0], SHOTS);
        assert.ok(scores[1] >= 0.995 * SHOTS && scores[2] < 0.7 * SHOTS);
    });

    test(`${name}: the sweep heeds sensors, moving bodies, groups and units`, () => {
        const world = levelIn(R);
        const box = (x: number): R3.ColliderDesc => R.ColliderDesc.cuboid(0.5, 3, 3).setTranslation(x, 4, 0);
        world.createCollider(box(2).setSensor(true));
        world.createCollider(box(4), world.createRigidBody(R.RigidBodyDesc.dynamic()));
        world.createCollider(box(6), world.createRigidBody(R.RigidBodyDesc.kinematicPositionBased()));
        world.createCollider(
            box(8)
                .setCollisionGroups(0x0002ffff)
                .setRotation(depth ? { x: 0, y: 1, z: 0, w: 0 } : (Math.PI as never)),
        );
        world.step();
        for (const radius of [0, 0.5]) {
            for (const [x, units, groups] of [
                [7.5, 1],
                [11.5, 1, 0xffff0001],
                [7.5, 32],
            ]) {
                const sweep = rapierSweep(R, world, { groups, unitsPerMetre: units });
                const ball = {
                    body: { position: { y: 3 * units }, velocity: { x: 10 * units } },
                    radius: radius * units,
                };
                const { end } = lob.predict(ball, null, { sweep }, 2);
                assert.ok(distance(end.position, { x: (x - radius) * units, y: 3 * units }) < 0.01 * units);
                assert.ok(distance(end.normal, { x: -1 }) < 1e-3);
            }
        }
    });

    test(`${name}: no ball is lost, refused or cut short on the floor`, () => {
        const uniform = seeded(3);
        const level = { sweep: rapierSweep(R, levelIn(R)) };
        const bounce = { restitution: 0.4, friction: 0.5, inertia: 0.4 };
        for (let i = 0; i < 300; ++i) {
            const position = { x: uniform(-5, 5), y: i % 3 === 0 ? SHELL : uniform(0.5, 2) };
            const velocity = { x: uniform(-5, 12), y: i % 3 === 0 ? 0 : uniform(-4, 4), z: depth * uniform(-5, 5) };
            const ball = { body: { position, velocity, acceleration: GRAVITY }, radius: SHELL, lifetime: 3 };
            const path = lob.predict(ball, { bounce, tolerance: [0, 0.005, 0.02][Math.floor(i / 100)] }, level, 3);
            const end = lob.pathAt(path.legs, 3).position;
            assert.ok(
                path.status === "ok" && end.y > SHELL - 0.02 && end.x < 11.5,
                `ball ${i} is ${path.status}, at ${end.x}, ${end.y}`,
            );
        }
    });
}

test("3D: no ball passes through a heightfield", () => {
    const uniform = seeded(4);
    const world = new R3.World(GRAVITY);
    const heights = Float32Array.from({ length: 33 * 33 }, () => uniform(0, 2));
    world.createCollider(R3.ColliderDesc.heightfield(32, 32, heights, { x: 200, y: 1, z: 200 }));
    world.step();
    const sweep = rapierSweep(R3, world);
    for (let i = 0; i < 5000; ++i) {
        const from = { x: uniform(-40, 40), y: uniform(3, 30), z: uniform(-40, 40) };
        const to = { x: uniform(-40, 40), y: -1, z: uniform(-40, 40) };
        const radius = uniform(0.01, 0.3);
        const fraction = sweep({ kind: "shot", from, to, radius }, { x: 0, y: 0, z: 0 });
        assert.ok(from.y + fraction * (to.y - from.y) > 0, `ball ${i} passes through`);
    }
});

test("a Rapier that is too old is refused by name", () => {
    assert.throws(() => rapierSweep({ ...R3, version: () => "0.12.0" }, levelIn(R3)), /needs Rapier 0.14.*is 0.12.0/);
});
