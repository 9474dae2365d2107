import RAPIER from "@dimforge/rapier3d-compat";
import type { Dash, Leg, Mind, Projectile, Vec3 } from "lob-ballistics";
import { CylinderGeometry, Group, type Object3D, Quaternion, Vector3 } from "three";
import type { Demo } from "../demo";
import { COLOURS, cannon, rocket, shape, soldier } from "../models";
import { nowAndThen } from "../random";
import { DT, GRAVITY, MOVER, type Stage, UP, vector } from "../stage";
import { byHand, withLob } from "./squad.ai";

export interface Soldier extends Record<"speed" | "acceleration" | "reaction" | "altitude", number> {
    body: RAPIER.RigidBody;
    model: Object3D;
    post: Vector3;
    position: Vector3;
    velocity: Vector3;
    wish: Vector3;
    roll: Required<Omit<Dash, "invulnerable">>;
    mind: Mind;
}

export interface Rocket {
    id: number;
    body: RAPIER.RigidBody;
    age: number;
    blast: number;
    position: Vector3;
    velocity: Vector3;
    /** The time until it strikes the level, or its life ends. */
    left: number;
    state: Projectile;
}

interface Order {
    velocity: Vec3;
    rolls: boolean;
    legs: Leg[];
}

export type Sergeant = (squad: Soldier[], rockets: Rocket[], stage: Stage) => Order[];

const ROLL = { speed: 10, duration: 0.3, wait: 0, left: 0 };
const ROLL_COOLDOWN = 1.5;
/** A soldier whose centre is below this has fallen off. */
const FALLEN = -2;
const LAUNCHER = new Vector3(-19, 6.5, 3);
const ROCKET_RADIUS = 0.15;
const LIFETIME = 3;
const HALF_HEIGHT = 0.9;
const POSTS = [
    [-7.5, 0, 0.6],
    [-3, 0.8, -0.5],
    [1.2, 2, 0.5],
    [4.5, 2, -0.6],
];

/** A walkway over the sea, with a ramp up and a ramp down. */
function buildWalkway(stage: Stage): void {
    const slope = Math.atan2(2, 5);
    const ramp = (x: number, tilt: number): unknown =>
        stage.floors.push(
            stage.block(
                [x + 0.5 * Math.sin(tilt), 1 - 0.5 * Math.cos(tilt), 0],
                [Math.hypot(5, 2), 1, 3],
                0xd98e6a,
                tilt,
            ),
        );
    for (const [x, top, length] of [
        [-8.5, 0, 7],
        [3, 2, 6],
        [12.5, 0, 3],
    ]) {
        stage.floors.push(stage.block([x, top - 5, 0], [length, 10, 3.2], COLOURS.stone));
    }
    ramp(-2.5, slope);
    ramp(8.5, -slope);
    stage.block([0, -4.5, 0], [600, 1, 600], 0x5bb4d6);
    stage.scenery.add(
        shape(new CylinderGeometry(0.5, 0.9, 11, 8), COLOURS.stone, LAUNCHER.x, LAUNCHER.y - 6, LAUNCHER.z),
    );
}

function enlist(stage: Stage, [x, y, z]: number[], reaction: number): Soldier {
    const post = new Vector3(x, y + HALF_HEIGHT + 0.6, z);
    const description = RAPIER.RigidBodyDesc.kinematicPositionBased().setTranslation(...post.toArray());
    const model = soldier(COLOURS[stage.side]);
    const body = stage.add(description, RAPIER.ColliderDesc.capsule(0.5, 0.4), new Group().add(model));
    const [position, velocity, wish] = [post.clone(), new Vector3(), new Vector3()];
    stage.floors.push(model);
    stage.anchors.push(position);
    const limits = { speed: 6, acceleration: 30, reaction, roll: { ...ROLL } };
    return { body, model, post, position, velocity, wish, mind: {}, altitude: 1, ...limits };
}

/** Changes the horizontal velocity: by a roll, or else by accelerating. */
function obey(s: Soldier, { velocity, rolls }: Order): void {
    const { roll } = s;
    if (rolls && roll.wait <= 0 && s.altitude === 0) {
        s.velocity.copy(velocity).setY(0).setLength(roll.speed);
        Object.assign(roll, { left: roll.duration, wait: ROLL_COOLDOWN });
    } else if (roll.left === 0 && s.altitude === 0) {
        s.velocity.add(
            vector(velocity)
                .sub(s.velocity)
                .setY(0)
                .clampLength(0, s.acceleration * DT),
        );
    }
}

function endTickOfRoll({ roll, velocity, speed, model }: Soldier): void {
    const wasRolling = roll.left > 0;
    roll.left = roll.left > 1.5 * DT ? roll.left - DT : 0;
    roll.wait = Math.max(roll.wait - DT, 0);
    if (wasRolling && roll.left === 0) {
        velocity.clampLength(0, speed);
    }
    const axis = new Vector3().crossVectors(velocity, UP).normalize();
    model.quaternion.setFromAxisAngle(axis, (2 * Math.PI * roll.left) / roll.duration); // its collider stays upright
}

/** The usual controller: accelerate, add gravity, and let Rapier move the capsule. */
function walk(stage: Stage, controller: RAPIER.KinematicCharacterController, s: Soldier, order: Order): void {
    obey(s, order);
    s.velocity.y = s.altitude === 0 ? 0 : s.velocity.y + GRAVITY.y * DT;
    const move = s.velocity.clone().multiplyScalar(DT);
    const floor = stage.world.castRayAndGetNormal(
        new RAPIER.Ray(s.position, { x: 0, y: -1, z: 0 }),
        99,
        true,
        RAPIER.QueryFilterFlags.ONLY_FIXED,
    );
    if (s.altitude === 0 && floor && floor.timeOfImpact < 1.3) {
        move.y = -move.dot(floor.normal) / floor.normal.y; // so that a slope does not slow it
    }
    controller.computeColliderMovement(s.body.collider(0), move, undefined, MOVER);
    s.position.add(controller.computedMovement());
    s.altitude = controller.computedGrounded() ? 0 : Math.max((floor?.timeOfImpact ?? 99) - HALF_HEIGHT, 0.01);
    endTickOfRoll(s);
    if (s.position.y < FALLEN) {
        stage.count(false);
        stage.tally("falls");
        stage.flash(s.position, 1.5, true);
        s.position.copy(s.post);
        Object.assign(s, { velocity: new Vector3(), mind: {} });
        s.body.setTranslation(s.post, true);
    }
    s.body.setNextKinematicTranslation(s.position);
    s.wish.subVectors(s.post, s.position).setY(0).multiplyScalar(3).clampLength(0, 2.5);
}

function fire(stage: Stage, at: Vector3, speed: number, blast: number): Rocket {
    const velocity = at.clone().sub(LAUNCHER).setLength(speed);
    const body = stage.launch(rocket(0.8), ROCKET_RADIUS, LAUNCHER, velocity);
    body.setGravityScale(0, true);
    body.setRotation(new Quaternion().setFromUnitVectors(new Vector3(0, 0, 1), velocity.clone().normalize()), true);
    return { id: Math.round(stage.time / DT), body, age: 0, blast, position: LAUNCHER, velocity, left: 0, state: {} };
}

function timeLeft(stage: Stage, { position: from, velocity, age }: Rocket): number {
    const to = from.clone().addScaledVector(velocity, LIFETIME - age);
    return (stage.cast(from, to, ROCKET_RADIUS)?.point ?? to).distanceTo(from) / velocity.length();
}

/** Returns whether the rocket flies on. */
function fly(stage: Stage, r: Rocket, squad: Soldier[]): boolean {
    r.position = vector(r.body.translation());
    r.state = {
        body: { position: r.position, velocity: r.velocity },
        radius: ROCKET_RADIUS,
        blast: r.blast,
        lifetime: LIFETIME - r.age,
    };
    r.left = timeLeft(stage, r);
    r.age += DT;
    const touches = (place: Vector3, radius: number): boolean =>
        squad.some(({ body }) => body.collider(0).intersectsShape(new RAPIER.Ball(radius), place, new Quaternion()));
    const end =
        touches(r.position, ROCKET_RADIUS) || r.age > LIFETIME ? r.position : stage.strike(r.body, ROCKET_RADIUS);
    if (end) {
        const isHit = touches(end, Math.max(r.blast, ROCKET_RADIUS));
        stage.count(!isHit, r.id * DT + DT / 2);
        stage.flash(end, Math.max(r.blast, 0.5), isHit);
        stage.remove(r.body);
    }
    return end === undefined;
}

export const squad: Demo<"speed" | "blast" | "reaction"> = {
    name: "Squad",
    title: "A squad dodges your rockets",
    story: "They must clear the splash without stepping off the edge, and they can roll. A fall counts as a hit.",
    hint: "Click on a soldier, or at their feet, to fire.",
    success: "dodged",
    camera: { radius: 14.5, bearing: -0.75, tilt: 0.68 },
    sliders: {
        speed: { label: "Rocket speed", unit: "m/s", range: [15, 55, 1], value: 35 },
        blast: { label: "Splash", unit: "m", range: [0, 4, 0.25], value: 2 },
        reaction: { label: "Reaction", unit: "s", range: [0, 0.4, 0.05], value: 0.2 },
    },
    visitor: (random) =>
        nowAndThen(random, [0.4, 2], () => {
            const isAtBody = random(0, 1) < 0.3;
            const offset = isAtBody
                ? new Vector3(0, random(-0.7, 0.7), random(-0.3, 0.3))
                : new Vector3(random(-1, 1), -HALF_HEIGHT, random(-0.8, 0.8));
            return { tapped: { anchor: 1 + Math.floor(random(0, POSTS.length)), offset } };
        }),
    start(stage, { speed, blast, reaction }) {
        buildWalkway(stage);
        stage.focus.set(-6, 2, 0.5);
        const controller = stage.world.createCharacterController(0.01);
        controller.enableSnapToGround(0.3);
        const team = POSTS.map((post) => enlist(stage, post, reaction));
        const launcher = cannon(COLOURS.foe, 1.8);
        launcher.position.copy(LAUNCHER);
        stage.scenery.add(launcher);
        let rockets: Rocket[] = [];
        let orders: ReturnType<Sergeant> = [];
        return {
            tick({ tapped }) {
                if (tapped) {
                    rockets.push(fire(stage, stage.placeOf(tapped), speed, blast));
                    launcher.lookAt(stage.placeOf(tapped));
                }
                rockets = rockets.filter((r) => fly(stage, r, team));
                orders = (stage.side === "lob" ? withLob : byHand)(team, rockets, stage);
                team.forEach((s, i) => {
                    walk(stage, controller, s, orders[i]);
                });
            },
            plans: () => [
                ...orders.map(({ legs }) => ({ legs, until: 0.7 })),
                ...rockets.map((r) => ({
                    legs: r.state,
                    until: r.left,
                    isThreat: true,
                })),
            ],
            note: () => `Falls: ${stage.score.tallies.falls ?? 0}.`,
        };
    },
};
