import RAPIER from "@dimforge/rapier3d-compat";
import type { Mount, Projectile, Vec3, Waypoint } from "lob-ballistics";
import { CylinderGeometry, Line3, Vector3 } from "three";
import { Buggy, CLEARANCE } from "../buggy";
import type { Demo, Input } from "../demo";
import { ball, COLOURS, cannon, land, shape, tree } from "../models";
import { DT, type Stage, UP, vector } from "../stage";
import { byHand, withLob } from "./turret.ai";

interface Gun extends Record<"speed" | "damping" | "barrel" | "shellRadius" | "blast", number> {
    position: Vector3;
    mount: Mount & { yaw: number; pitch: number; yawRate: number };
    memory: { frames: number; aim: Projectile[]; chance: number };
}

interface Seen {
    position: Vector3;
    velocity: Vec3;
    radius: number;
    /** The last few seconds, oldest first. */
    history: Waypoint[];
}

/** Turns the mount. `plan` is the shell that it would fire, and `chance` what it expects of that. */
export type Gunner = (
    gun: Gun,
    car: Seen,
    stage: Stage,
) => { fire: boolean; plan: Projectile; flight: number; chance?: number };

const BLAST = 2.5;
const RELOAD = 1.2;
const TOP_SPEED = 12;
/** The car is turned back this far from the turret. */
const EDGE = 40;
const HILLS = [
    [15, 9, 6.5],
    [-6, 18, 4.5],
    [-18, -3, 7],
    [6, -17, 5],
];

function heightAt(x: number, z: number): number {
    const mound = (dx: number, dz: number, width: number): number => Math.exp(-(dx * dx + dz * dz) / width ** 2);
    const hills = HILLS.reduce((sum, [hx, hz, height]) => sum + height * mound(x - hx, z - hz, 7), 0);
    const rim = Math.min(Math.max(Math.hypot(x, z) - 42, 0) / 5, 3) * (2 + Math.sin(x / 9) * Math.cos(z / 11));
    return 1.5 + Math.sin(x / 7) * Math.cos(z / 8) + hills + rim;
}

function buildLand(stage: Stage): void {
    const ground = land(240, 96, heightAt, 7);
    const { attributes, index } = ground.geometry;
    const corners = Uint32Array.from(index?.array ?? []);
    stage.world.createCollider(RAPIER.ColliderDesc.trimesh(attributes.position.array as Float32Array, corners));
    stage.floors.push(ground);
    stage.scenery.add(ground, shape(new CylinderGeometry(1.3, 2.2, 3, 8), COLOURS.stone, 0, heightAt(0, 0) + 1, 0));
    for (let i = 0; i < 160; ++i) {
        const { x, z } = new Vector3().setFromCylindricalCoords(stage.random(EDGE + 14, 95), stage.random(0, 7), 0);
        stage.scenery.add(tree(x, heightAt(x, z), z, stage.random(3, 6)));
    }
}

function driveCar(car: Buggy, input: Input, stage: Stage): void {
    const place = car.position.setY(0);
    if (place.length() > EDGE) {
        car.obey(place.setLength(-TOP_SPEED / 2));
    } else if (input.held) {
        car.obey(stage.placeOf(input.held).setY(0).sub(place).clampLength(0, TOP_SPEED));
    } else {
        car.drive(TOP_SPEED * (input.forward ?? 0), 0.5 * (input.left ?? 0));
    }
    if (UP.clone().applyQuaternion(car.body.rotation()).y < 0.3) {
        car.body.setRotation({ x: 0, y: 0, z: 0, w: 1 }, true);
        car.body.setTranslation(car.position.add(UP), true);
    }
}

/** Returns whether the shell has gone off. */
function burst(
    stage: Stage,
    { body, start }: { body: RAPIER.RigidBody; start: number },
    gun: Gun,
    car: Buggy,
): boolean {
    const place = vector(body.translation());
    const step = new Line3(place, place.clone().addScaledVector(body.linvel(), DT));
    const nearest = step.closestPointToPoint(car.position, true, new Vector3());
    const isOver = nearest.distanceTo(car.position) < CLEARANCE + gun.shellRadius || place.y < -20;
    const end = isOver ? nearest : stage.strike(body, gun.shellRadius);
    if (end) {
        const isHit = end.distanceTo(car.position) < BLAST + CLEARANCE;
        stage.count(isHit, start);
        stage.flash(end, BLAST, isHit);
        stage.remove(body);
    }
    return end !== undefined;
}

/** Keeps 3 s of the car's positions, 20 a second. */
function watch(car: Buggy, track: Waypoint[], time: number): Seen {
    if (Math.round(time / DT) % 3 === 0 || track.length === 0) {
        track.push({ time, position: car.position });
        track.splice(0, track.length - 60);
    }
    const history = track.map((point) => ({ ...point, time: (point.time ?? 0) - time }));
    return { position: car.position, velocity: car.body.linvel(), radius: CLEARANCE, history };
}

export const turret: Demo<"speed" | "damping" | "rate"> = {
    name: "Turret",
    title: "A turret shells you among the hills",
    story: "Both AIs have the same gun. lob forecasts your driving and picks the likeliest shot. A reload spent without firing counts as a miss.",
    hint: "Drive with the arrow keys, or hold where you want to go.",
    success: "reloads hit",
    camera: { radius: 38, bearing: 0, tilt: 0.75 },
    sliders: {
        speed: { label: "Shell speed", unit: "m/s", range: [25, 70, 1], value: 40 },
        damping: { label: "Damping", unit: "/s", range: [0, 0.6, 0.05], value: 0.1 },
        rate: { label: "Turn rate", unit: "rad/s", range: [0.5, 3, 0.1], value: 1.5 },
    },
    visitor(random) {
        let [keys, next] = [{}, 0];
        return (time) => {
            if (time >= next) {
                keys = { forward: random(0, 1) < 0.9 ? 1 : 0, left: Math.round(random(-1.5, 1.5)) };
                next = time + random(0.3, 4);
            }
            return keys;
        };
    },
    start(stage, { speed, damping, rate }) {
        buildLand(stage);
        const car = new Buggy(stage, 0x3d7bff, { x: 31, y: heightAt(31, 0) + 1, z: 0 });
        stage.followed = { body: car.body, share: 0.5 }; // so that the car and the turret both stay in the picture
        const mount = { forward: { z: 1 }, up: UP, yaw: 0, pitch: 0, yawRate: rate, pitchRate: rate };
        const position = new Vector3(0, heightAt(0, 0) + 3.2, 0);
        const memory = { frames: 0, aim: [], chance: 0 };
        const gun: Gun = { position, speed, damping, barrel: 3.5, shellRadius: 0.2, blast: BLAST, mount, memory };
        const model = cannon(COLOURS[stage.side], gun.barrel);
        stage.scenery.add(model);
        model.position.copy(position);
        const track: Waypoint[] = [];
        let shells: { body: RAPIER.RigidBody; start: number }[] = [];
        let order: ReturnType<Gunner> | undefined;
        let [reload, idle] = [0, 0];
        return {
            tick(input) {
                driveCar(car, input, stage);
                order = (stage.side === "lob" ? withLob : byHand)(gun, watch(car, track, stage.time), stage);
                model.rotation.set(-mount.pitch, mount.yaw, 0);
                reload -= DT;
                if (order.fire && reload <= 0) {
                    const { position: from, velocity } = order.plan.body as { position: Vec3; velocity: Vec3 };
                    const body = stage.launch(ball(0.45, COLOURS.dark), gun.shellRadius, from, velocity);
                    body.setLinearDamping(damping);
                    shells.push({ body, start: stage.time });
                    reload = RELOAD;
                }
                // Time spent loaded, but not firing, counts as misses.
                idle += reload < 0 ? DT : 0;
                if (idle >= RELOAD) {
                    stage.count(false);
                    idle -= RELOAD;
                }
                shells = shells.filter((shell) => !burst(stage, shell, gun, car));
            },
            plans: () => (order ? [{ legs: order.plan, until: order.flight }] : []),
            note() {
                const odds = order?.chance === undefined ? "" : ` Odds of a hit: ${Math.round(100 * order.chance)}%.`;
                return `Speed: ${Math.round(car.speed)} m/s.${odds}`;
            },
        };
    },
};
