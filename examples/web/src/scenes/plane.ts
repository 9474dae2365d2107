import type RAPIER from "@dimforge/rapier3d-compat";
import type { Leg, Mind, Vec3 } from "lob-ballistics";
import { Euler, MathUtils, type Object3D, PlaneGeometry, Quaternion, Vector3 } from "three";
import type { Demo } from "../demo";
import { COLOURS, jet as jetModel, land, rocket, shape } from "../models";
import { nowAndThen } from "../random";
import { DT, type Stage, UP } from "../stage";
import { byHand, withLob } from "./plane.ai";

interface Flyer {
    body: RAPIER.RigidBody;
    position: Vector3;
    velocity: Vector3;
    radius: number;
    turnRate: number;
}

export type Jet = Flyer & Record<"speed" | "minSpeed" | "acceleration", number> & { wish: Vector3; mind: Mind };
export type Missile = Flyer & { age: number; lifetime: number };

export type Pilot = (jet: Jet, missiles: Missile[]) => { velocity: Vec3; legs: Leg[]; isTrapped: boolean };

const HEIGHT = 30;
const PATROL = 90;
const RANGE = 65;
const MOST_MISSILES = 3;

function buildIslands(stage: Stage): void {
    const heightAt = (x: number, z: number): number =>
        9 * Math.sin(x / 31 + Math.cos(z / 47)) * Math.cos(z / 27) + 3 * Math.sin(x / 11 + z / 13) - 2;
    stage.scenery.add(
        land(900, 130, heightAt, 8),
        shape(new PlaneGeometry(4000, 4000).rotateX(-Math.PI / 2), 0x5bb4d6),
    );
}

function launch(
    stage: Stage,
    model: Object3D,
    position: Vector3,
    velocity: Vector3,
    radius: number,
    turnRate: number,
): Flyer {
    const body = stage.launch(model, radius, position, velocity);
    body.setGravityScale(0, true);
    return { body, position, velocity, radius, turnRate };
}

/** Turns a flyer's velocity towards a direction, and hands it to Rapier. Returns by how much it turned. */
function turn(flyer: Flyer, towards: Vec3): number {
    const { velocity: v, turnRate } = flyer;
    const wanted = Math.atan2(v.z * towards.x - v.x * towards.z, v.x * towards.x + v.z * towards.z);
    const angle = MathUtils.clamp(wanted, -turnRate * DT, turnRate * DT);
    flyer.body.setLinvel(v.applyAxisAngle(UP, angle), true);
    flyer.body.setRotation(new Quaternion().setFromAxisAngle(UP, Math.atan2(v.x, v.z)), true);
    return angle;
}

/** Returns whether the missile flies on. Both fly straight within a tick. */
function home(stage: Stage, m: Missile, jet: Jet, jetVelocity: Vector3): boolean {
    const offset = jet.position.clone().sub(m.position);
    turn(m, offset.clone().addScaledVector(jetVelocity, offset.length() / m.velocity.length()));
    const closing = m.velocity.clone().sub(jet.velocity);
    const soonest = MathUtils.clamp(offset.dot(closing) / closing.lengthSq(), 0, DT);
    const isHit = offset.addScaledVector(closing, -soonest).length() < m.radius + jet.radius;
    m.age += DT;
    if (isHit || m.age >= m.lifetime) {
        stage.count(!isHit, stage.time - m.age + 1.5 * DT);
        stage.flash(m.position, isHit ? 7 : 2.5, isHit);
        stage.remove(m.body);
    }
    return !isHit && m.age < m.lifetime;
}

export const plane: Demo<"speed" | "agility" | "turnRate"> = {
    name: "Plane",
    title: "A plane breaks away from missiles",
    story: "A homing missile follows every move, so an early turn may be wasted. From some launches there is no escape.",
    hint: "Click anywhere to launch a missile from that side.",
    success: "escaped",
    camera: { radius: 48, bearing: 0, tilt: 0.95 },
    sliders: {
        speed: { label: "Missile speed", unit: "m/s", range: [35, 80, 1], value: 45 },
        agility: { label: "Missile's turn", unit: "rad/s", range: [0.3, 1.5, 0.1], value: 0.7 },
        turnRate: { label: "Plane's turn", unit: "rad/s", range: [0.6, 2.5, 0.1], value: 1.5 },
    },
    visitor: (random) =>
        nowAndThen(random, [1.5, 5], () => ({
            tapped: { anchor: 1, offset: new Vector3().setFromCylindricalCoords(20, random(0, 2 * Math.PI), 0) },
        })),
    start(stage, { speed, agility, turnRate }) {
        buildIslands(stage);
        const model = jetModel(COLOURS[stage.side]);
        const flyer = launch(stage, model, new Vector3(PATROL, HEIGHT, 0), new Vector3(0, 0, 25), 2.2, turnRate);
        const jet: Jet = { ...flyer, speed: 28, minSpeed: 18, acceleration: 10, wish: new Vector3(), mind: {} };
        stage.followed = { body: jet.body, share: 1 };
        stage.anchors.push(jet.position);
        stage.anchorReach = Infinity;
        let missiles: Missile[] = [];
        let legs: Leg[] = [];
        let [bank, isTrapped] = [0, false];
        return {
            tick({ tapped }) {
                for (const { position, body } of [jet, ...missiles]) {
                    position.copy(body.translation());
                }
                if (tapped && missiles.length < MOST_MISSILES) {
                    const offset = tapped.offset.clone().setY(0).setLength(-RANGE);
                    const from = jet.position.clone().sub(offset);
                    missiles.push({
                        ...launch(stage, rocket(2.4), from, offset.setLength(speed), 0.5, agility),
                        age: 0,
                        lifetime: 4.5,
                    });
                }
                const waypoint = jet.position.clone().setY(0).applyAxisAngle(UP, -0.5).setLength(PATROL).setY(HEIGHT);
                jet.wish
                    .copy(missiles.length > 0 ? jet.velocity : waypoint.sub(jet.position))
                    .setY(0)
                    .setLength(25);
                const order = (stage.side === "lob" ? withLob : byHand)(jet, missiles);
                const before = jet.velocity.clone();
                const wanted = MathUtils.clamp(Math.hypot(order.velocity.x, order.velocity.z), jet.minSpeed, jet.speed);
                const most = jet.acceleration * DT;
                jet.velocity.setLength(before.length() + MathUtils.clamp(wanted - before.length(), -most, most));
                bank = MathUtils.lerp(bank, -turn(jet, order.velocity) / (turnRate * DT), 0.1);
                jet.body.setRotation(
                    new Quaternion().setFromEuler(new Euler(0, Math.atan2(jet.velocity.x, jet.velocity.z), bank)),
                    true,
                );
                missiles = missiles.filter((m) => home(stage, m, jet, before));
                ({ legs, isTrapped } = order);
            },
            plans: () => [
                { legs, until: 2 },
                ...missiles.map(({ position, velocity }) => ({
                    legs: { body: { position, velocity } },
                    until: 0.6,
                    isThreat: true,
                })),
            ],
            note: () => (isTrapped ? "It sees no escape." : `Missiles: ${missiles.length}.`),
        };
    },
};
