// The package as a game uses it: plain objects in and out, and errors that name their cause.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as lob from "lob-ballistics";
import { Euler, Quaternion, Vector2, Vector3 } from "three";
import { assertNear, distance, GRAVITY, seeded } from "./support.js";

const gun = { speed: 20, acceleration: { y: -10 } };
const spot = { position: { x: 30, y: 0 } };
const capsule = (): lob.Shape => lob.capsule({ y: 0.5 }, 0.4);
const rocket = { body: { position: { x: -20, y: 0, z: 0.05 }, velocity: { x: 20 } }, radius: 0.2 };

/** For input that the types would not let through. */
const untyped = <T>(value: unknown): T => value as T;

test("it works before init, and after it", async () => {
    assertNear(lob.aim(gun, spot).time, Math.sqrt(8 - Math.sqrt(28)), 1e-6);
    const scan = lob.scanBuild([rocket], 2);
    await lob.init();
    lob.initSync();
    assert.equal(lob.scanQuery(scan, { shape: capsule() }, 0, 0).hits.length, 1);
});

test("a first frame in milliseconds is refused, but a later hitch is not", () => {
    assert.throws(() => lob.steer({}, {}, null, null, null, 16.7), /times are in seconds/);
    assert.equal(lob.steer({}, {}, null, null, null, 0.0167).status, "none");
    assert.equal(lob.steer({}, {}, null, null, null, 16.7).status, "none");
});

test("it has every function of the library, and its version", () => {
    for (const symbol of readFileSync("symbols.txt", "utf8").trim().split("\n")) {
        const name = symbol.slice("lob_".length).replace(/_(.)/g, (_, letter) => letter.toUpperCase());
        assert.equal(typeof untyped<Record<string, unknown>>(lob)[name], "function", name);
    }
    const { version } = JSON.parse(readFileSync("node_modules/lob-ballistics/package.json", "utf8"));
    const [major, minor, patch] = version.split(".").map(Number);
    assert.equal(lob.version(), major * 10000 + minor * 100 + patch);
});

test("any object with coordinates is a vector", () => {
    class Hidden {
        get x(): number {
            return lob.v3(30, 0, 0).x; // a getter may call lob, too
        }
        y = 0;
    }
    const expected = lob.aim(gun, spot);
    const entity = { x: 30, y: 0, health: 3 };
    for (const position of [new Vector3(30, 0, 0), new Vector2(30, 0), { x: 30 }, new Hidden(), entity]) {
        assert.deepEqual(lob.aim(gun, { position }), expected);
    }
    assert.equal(lob.box({ x: 1 }, new Quaternion(0, 1, 0, 0)).rotation.y, 1);
});

test("input as people type it gives the same result", () => {
    const expected = lob.aim({ ...gun, arc: "ground-speed", arcValue: 12 }, spot);
    for (const arc of ["groundSpeed", "GROUND_SPEED", " Ground Speed "]) {
        assert.deepEqual(
            lob.aim(untyped({ ...gun, arc, arcValue: "12", barrel: undefined, physics: null }), spot),
            expected,
        );
    }
    assert.deepEqual(
        lob.engage({ launcher: gun }, { body: spot }),
        lob.engage({ launcher: gun }, [{ body: spot }], null),
    );
});

test("results are the caller's, unless one is given to reuse", () => {
    const first = lob.aim(gun, spot);
    const kept = structuredClone(first);
    const far = lob.aim(gun, { position: { x: 300, y: 0 } });
    assert.deepEqual(first, kept);
    assert.equal(far.status, "out-of-reach");
    const velocity = new Vector3();
    const reused = { ...far, velocity };
    assert.equal(lob.aim(gun, spot, reused), reused);
    assert.deepEqual({ ...reused, velocity: { ...velocity } }, kept);
    assert.deepEqual([1, 2].map(untyped<(radius: number) => lob.Shape>(lob.sphere))[1].radius, 2);
});

test("a path is an array, of any length", () => {
    const ball = { body: { position: { y: 5 }, velocity: { x: 2 }, acceleration: GRAVITY }, radius: 0.1 };
    const world = { groundNormal: { y: 1 } };
    const path = lob.predict(ball, { bounce: { restitution: 0.5 } }, world, 10);
    assert.ok(path.legs.length > 4);
    const { legs } = path;
    assert.equal(lob.predict(ball, null, world, 10, path).legs, legs);
    assert.deepEqual([legs.length, path.end.status], [1, "ok"]);
    assertNear(path.end.time, Math.sqrt(9.8 / 9.81), 1e-5);
    const zigzag = Array.from({ length: 5000 }, (_, i) => ({ time: i, position: { x: i, y: i % 2 } }));
    assert.equal(lob.pathThrough(zigzag, 0).legs.length, 5000);
});

test("what C changes in place is changed in place", () => {
    const mount = { forward: { z: 1 }, up: { y: 1 }, yawRate: 1, yaw: 0 };
    lob.turretStep({ launcher: gun, mount }, { body: spot }, null, 0.25);
    assert.equal(mount.yaw, 0.25);

    const pad = Object.freeze({ x: 1, y: 0, z: 0 });
    const missile: lob.Missile = { shot: { body: { position: pad, velocity: { x: 8 } } }, dynamics: { dt: 0.25 } };
    assert.equal(lob.missileStep(missile), "ok");
    assert.deepEqual([missile.age, missile.shot?.body?.position], [0.25, { x: 3, y: 0, z: 0 }]);

    const body = { position: new Vector3(), velocity: new Vector3(4, 0, 0) };
    const { position } = body;
    lob.missileStep({ shot: { body }, dynamics: { dt: 0.25 } });
    assert.deepEqual([position.x, body.position], [1, position]);

    const { legs } = lob.pathThrough([{ time: 0 }, { time: 1, position: { x: 1 } }], 0);
    lob.pathAdvance(legs, 1.5);
    assert.deepEqual([legs.length, legs[0].body.position.x], [1, 1]);
});

test("a mind starts empty, and a rollback may copy it", () => {
    const agent = { self: { shape: capsule() }, up: { y: 1 }, speed: 5, reaction: 0.1 };
    const scan = lob.scanBuild([rocket], 2);
    const think = (mind: lob.Mind): string[] =>
        [1, 2, 3].map(() => lob.steer(agent, mind, scan, [7], null, 0.04).status);
    const mind = {};
    assert.deepEqual(think(mind), ["none", "none", "none"]);
    const saved = structuredClone(mind);
    assert.deepEqual(think(mind), ["ok", "ok", "ok"]);
    assert.deepEqual(think(saved), ["ok", "ok", "ok"]);
});

test("scans need no freeing: each stays valid, and memory stays bounded", () => {
    const crowd = (x: number): lob.Projectile[] =>
        Array.from({ length: 2000 }, (_, i) => lob.blast({ x: x + i, y: 0 }, 0.1, 0));
    const scans = Array.from({ length: 100 }, (_, i) => lob.scanBuild(crowd(-i), 1));
    scans.forEach((scan, i) => {
        assert.deepEqual(lob.scanQuery(scan, {}, 0, 0).hits, [{ index: i, time: 0 }]);
    });
    const position = new Float32Array(3 * 50000).map((_, i) => i);
    const used = (): number => process.memoryUsage().external - process.memoryUsage().arrayBuffers;
    const before = used();
    for (let i = 0; i < 50; ++i) {
        lob.scanBuild({ body: { position } }, 1); // 8 MB each, in the module
    }
    assert.ok(used() - before < 150e6);
});

test("columns give what records do", () => {
    const uniform = seeded(1);
    const count = 1000;
    const column = (words: number, least: number, most: number): Float32Array =>
        new Float32Array(words * count).map(() => uniform(least, most));
    const [position, velocity, speed] = [column(3, -60, 60), column(3, -5, 5), column(1, 10, 40)];
    const vectorAt = (values: Float32Array, i: number): Vector3 => new Vector3().fromArray(values, 3 * i);
    position[30] = Number.NaN;
    const bodies = Array.from(speed, (_, i) => ({ position: vectorAt(position, i), velocity: vectorAt(velocity, i) }));
    const common = { acceleration: GRAVITY, physics: lob.physicsRapier(1 / 60, 4, 0.1) };
    const launchers = Array.from(speed, (own) => ({ ...common, speed: own }));
    for (const [records, columns] of [[launchers, { ...common, speed }] as const, [gun, gun] as const]) {
        const shots = lob.aimBatch(columns, { position, velocity });
        lob.aimBatch(records, bodies).forEach((shot, i) => {
            assert.deepEqual(
                [shots.status[i], shots.time[i], shots.velocity[3 * i + 2]],
                [shot.status, shot.time, shot.velocity.z],
            );
        });
        assert.deepEqual([...new Set(shots.status)].sort(), ["not-finite", "ok", "out-of-reach"]);
    }
    const layers = new Uint32Array(count).map((_, i) => (i % 2) << 31);
    const byColumns = lob.scanBuild({ body: { position, velocity }, radius: 9, layers }, 2);
    const byRecords = lob.scanBuild(
        bodies.map((body, i) => ({ body, radius: 9, layers: layers[i] })),
        2,
    );
    const [found, expected] = [byColumns, byRecords].map((scan) => lob.scanQuery(scan, {}, 5, 2 ** 31).hits);
    assert.ok(found.length > 0 && found.every(({ index }) => index % 2 === 0));
    assert.deepEqual([found, byColumns.skipped], [expected, 1]);
});

test("bad input throws an error that names the cause", () => {
    const engage = (weapon: object, world?: object): unknown =>
        lob.engage({ launcher: gun, ...weapon }, { body: spot }, world);
    const loop: Record<string, unknown> = {};
    loop.self = loop;
    const axes = { forward: { z: 1 }, up: { y: 1 } };
    const cases: [RegExp, () => unknown][] = [
        [/Launcher has no field "sped"/, () => lob.aim(untyped({ sped: 3 }), spot)],
        [/Bounce has no field "stop_speed"/, () => engage({ dynamics: { bounce: { stop_speed: 1 } } })],
        [/Vec3 has no field "Z"/, () => lob.aim(gun, untyped({ position: { x: 1, y: 2, Z: 3 } }))],
        [/an array is no Vec3/, () => lob.aim(gun, untyped({ position: [1, 2, 3] }))],
        [/-9.81 is no Vec3/, () => lob.aim(untyped({ acceleration: -9.81 }), spot)],
        [/Quat has no field/, () => lob.box({ x: 1 }, new Euler(0, 1, 0))],
        [/"lob" is no Arc. Use one of "low"/, () => lob.aim(untyped({ arc: "lob" }), spot)],
        [/target is undefined/, () => lob.aim(gun, untyped(undefined))],
        [/target is empty/, () => lob.engage({ launcher: gun }, [])],
        [/item 1 of an array is undefined/, () => engage({}, { solids: [{}, undefined] })],
        [/negative. See launcher.speed, which is -1\.$/, () => lob.aim({ ...gun, speed: -1, delay: -2 }, spot)],
        [/launcher.speed, which is "fast"/, () => lob.aim(untyped({ speed: "fast" }), spot)],
        [
            /world.solids\[1\].body.position.y, which is NaN/,
            () => engage({}, { solids: [{}, { body: { position: { y: Number.NaN } } }] }),
        ],
        [/radians. See weapon.mount.pitchMax, which is 45/, () => engage({ mount: { ...axes, pitchMax: 45 } })],
        [/horizon, which is undefined/, () => lob.impact(rocket, {}, untyped(undefined))],
        [/physicsGodot: .* dt, which is 0/, () => lob.physicsGodot(0, 0.1)],
        [/radius, which is -1/, () => lob.sphere(-1)],
        [/A missile needs a tick/, () => lob.missileStep({ shot: rocket })],
        [/seed is 0.5, and must be a whole number/, () => lob.aimSkilled(gun, spot, {}, 0.5)],
        [/sweep returned undefined/, () => engage({}, { sweep: () => undefined })],
        [/force gave an acceleration of \(NaN/, () => engage({ dynamics: { force: () => ({ x: Number.NaN, y: 0 }) } })],
        [/an array is no Scan/, () => lob.steer({}, {}, untyped([rocket]), null, null, 0.1)],
        [/1 ids for 2 projectiles/, () => lob.steer({}, {}, lob.scanBuild([rocket, rocket], 1), [1], null, 0.1)],
        [
            /position has 6, velocity has 3/,
            () => lob.aimBatch(gun, { position: new Float32Array(6), velocity: new Float32Array(3) }),
        ],
        [/Body has no field "positions"/, () => lob.aimBatch(gun, untyped({ positions: new Float32Array(6) }))],
        [/launcher.speed, which is -1/, () => lob.aimBatch({ speed: -1 }, [spot])],
        [/needs `forward` and `up`/, () => engage({ mount: { yawRate: 1 } })],
        [/a Set is no Collider/, () => engage({}, { solids: new Set([{}]) })],
        [/a Map Iterator is no Projectile/, () => lob.scanBuild(untyped(new Map([[1, rocket]]).values()), 1)],
        [/a Promise is no Body/, () => lob.aim(gun, untyped(Promise.resolve(spot)))],
        [/a Promise is no Vec3/, () => engage({ dynamics: { force: async () => ({ y: 1 }) } })],
        [/Put that in its body/, () => lob.engage({ launcher: gun }, untyped(spot))],
        [/one path, and not a list/, () => lob.engage({ launcher: gun }, [{ body: spot }, { body: spot }])],
        [/must write the surface's normal/, () => lob.predict(rocket, null, { sweep: () => 0.5 }, 1)],
        [/horizon, which is null/, () => lob.impact(rocket, {}, untyped(null))],
        [
            /agent.fieldOfView, which is 120/,
            () => lob.steer({ fieldOfView: 120 }, {}, lob.scanBuild([], 1), [], null, 1),
        ],
        [/snapshots\[2\] is earlier/, () => lob.estimate([{ time: -3 }, { time: -1 }, { time: -2 }], "linear")],
        [/launcher.barrel, which is Infinity/, () => lob.aim({ ...gun, barrel: Infinity }, spot)],
        [/See launcher.speed\.$/, () => lob.aim(untyped({ speed: loop }), spot)],
        [/radius must be one number/, () => lob.scanBuild(untyped({ radius: [1, 2] }), 1)],
        [
            /body.position must be x, y and z/,
            () => lob.scanBuild(untyped({ body: { position: { x: new Float32Array(2), y: 0 } } }), 1),
        ],
        [/Body's position is undefined/, () => lob.aim(gun, { position: undefined })],
        [/dt is 16.7, but times are in seconds/, () => lob.physicsLoop(16.7, "accelerate-damp-move", 1)],
        [/dt is 16.7, but times are in seconds/, () => lob.missileStep({ shot: rocket, dynamics: { dt: 16.7 } })],
        [/"apex" needs gravity/, () => lob.aim({ speed: 9, arc: "apex", arcValue: 2 }, spot)],
        [/in radians.* is 45/, () => lob.aim({ speed: 9, acceleration: GRAVITY, arc: "angle", arcValue: 45 }, spot)],
        [/allows no `thrust`/, () => lob.aim({ speed: 9, arc: "time", arcValue: 1, thrust: 1 }, spot)],
        [/over a wall needs gravity/, () => lob.aimOver({ speed: 9 }, spot, { x: 1, y: 1 })],
        [/the most is 1048576/, () => lob.trace({ acceleration: GRAVITY }, 1000, 1e-9)],
    ];
    for (const [message, call] of cases) {
        assert.throws(call, { name: "LobError", message });
    }
    assert.equal(lob.bodyCheck({ position: { x: Number.NaN } }), "not-finite");
});

test("an exception in a callback reaches the caller, and the module works on", () => {
    const expected = lob.engage({ launcher: gun, dynamics: { airDrag: 0.01 } }, { body: spot }, { sweep: () => 1 });
    const mine = new Error("the game's own");
    const fail = (): never => {
        throw mine;
    };
    const isMine = (error: unknown): boolean => error === mine;
    for (let i = 0; i < 1000; ++i) {
        assert.throws(() => lob.engage({ launcher: gun }, { body: spot }, { sweep: fail }), isMine);
        assert.throws(() => lob.predict(rocket, { force: fail }, null, 1), isMine);
    }
    const endless = (): number => lob.engage({ launcher: gun }, { body: spot }, { sweep: endless }).wait;
    assert.throws(endless, /only 7 deep/);
    assert.deepEqual(
        lob.engage({ launcher: gun, dynamics: { airDrag: 0.01 } }, { body: spot }, { sweep: () => 1 }),
        expected,
    );
});

test("a callback may call lob, also when that makes the memory grow", () => {
    const wall = { body: { position: { x: 10 } }, shape: lob.box({ x: 1, y: 50, z: 50 }) };
    let count = 400000;
    const sweep: lob.SweepFn = ({ from, to, radius }, normal) => {
        lob.scanBuild({ radius: new Float32Array(count) }, 1);
        count = 0;
        const hit = lob.impact(
            { body: { position: from, velocity: new Vector3().subVectors(to, from) }, radius },
            wall,
            1,
        );
        Object.assign(normal, hit.normal);
        return hit.status === "ok" ? hit.time : 1;
    };
    const { end } = lob.predict({ body: { velocity: { x: 4 } }, radius: 1 }, null, { sweep }, 5);
    assert.ok(distance(end.position, { x: 8 }) < 0.01);
});

test("getters, inherited fields and methods work as in any JavaScript", () => {
    const inherited = Object.create(gun);
    assert.deepEqual(lob.aimBatch(inherited, [spot]), lob.aimBatch(gun, [spot]));
    class Level {
        readonly #fraction = 1;
        sweep(): number {
            return this.#fraction;
        }
    }
    assert.equal(lob.engage({ launcher: gun }, { body: spot }, new Level()).fire, true);
    const hungry = {
        acceleration: gun.acceleration,
        get speed(): number {
            return 20 + lob.scanBuild({ radius: new Float32Array(1500000) }, 1).skipped; // the memory grows
        },
    };
    lob.aim({ speed: 77 }, spot);
    assert.deepEqual(lob.aim(hungry, spot), lob.aim(gun, spot));
});

test("a handle of Rapier's is an id", () => {
    const agent = { self: { shape: capsule() }, up: { y: 1 }, speed: 5, reaction: 0.06 };
    const statusAfter = (ids: number[]): string | undefined => {
        const mind = {};
        return ids.map((id) => lob.steer(agent, mind, lob.scanBuild([rocket], 2), [id], null, 0.04).status).at(-1);
    };
    const [handle, nextGeneration] = [1, 1 + 2 ** 32].map((bits) => bits * Number.MIN_VALUE);
    assert.equal(statusAfter([handle, handle, handle]), "ok");
    assert.equal(statusAfter([handle, handle, nextGeneration]), "none");
});

test("a force may write its acceleration, or return it", () => {
    const forces: lob.ForceFn[] = [(_t, _p, _v, a) => Object.assign(a, { y: 2 }).y, () => ({ y: 2 })];
    for (const force of forces) {
        assertNear(lob.pathAt(lob.predict({}, { force }, null, 3).legs, 3).position.y, 9, 0.01);
    }
});
