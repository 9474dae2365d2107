import type RAPIER from "@dimforge/rapier3d-compat";
import { aim, type Body, type Leg, physicsRapier, type Vec3 } from "lob-ballistics";
import { PlaneGeometry, Vector3 } from "three";
import { Buggy } from "../buggy";
import type { Demo } from "../demo";
import { ball as ballModel, COLOURS, ring, shape, tree } from "../models";
import { nowAndThen } from "../random";
import { DT, GRAVITY, type Stage, stateOf, vector } from "../stage";
import { byHand, withLob } from "./car.ai";

type Ball = Record<"radius" | "restitution" | "friction", number> & {
    state: Body;
    position: Vector3;
    velocity: Vector3;
};

/** `legs` is where it expects the ball to go, and `time` when it expects to be there. */
export type Driver = (
    car: Buggy,
    ball: Ball,
    limits: { speed: number },
) => { velocity: Vec3; legs: Leg[]; time: number };

const RADIUS = 1;
const FRICTION = 0.5;
const PITCH = 36;
const DAMPING = 0.2;

function buildPitch(stage: Stage): void {
    stage.block([0, -0.5, 0], [600, 1, 600], COLOURS.grass);
    for (let x = -96; x <= 96; x += 12) {
        stage.scenery.add(shape(new PlaneGeometry(6, 300).rotateX(-Math.PI / 2), 0x85bb71, x, 0.02));
    }
    stage.scenery.add(...[PITCH, 7].map((radius) => ring(radius, 0xffffff, 0.35).translateY(0.03)));
    for (let i = 0; i < 90; ++i) {
        const { x, z } = new Vector3().setFromCylindricalCoords(stage.random(58, 90), stage.random(0, 7), 0);
        stage.scenery.add(tree(x, 0, z, stage.random(3, 7)));
    }
}

/** Kicks a ball from 15 m nearer the centre, so that it first lands on `spot`. */
function kick(stage: Stage, spot: Vector3, restitution: number): RAPIER.RigidBody {
    const position = spot
        .clone()
        .sub(spot.clone().setLength(15))
        .setY(RADIUS + 0.5);
    const physics = physicsRapier(DT, 4, DAMPING);
    const foot = { position, speed: 99, acceleration: GRAVITY, physics, arc: "time", arcValue: 2.2 } as const;
    const { velocity } = aim(foot, { position: spot.clone().setY(RADIUS) });
    const ball = stage.launch(ballModel(RADIUS, 0xffffff), RADIUS, position, velocity);
    ball.setLinearDamping(DAMPING);
    ball.collider(0).setRestitution(restitution);
    ball.collider(0).setFriction(FRICTION);
    return ball;
}

function seen(ball: RAPIER.RigidBody, restitution: number): Ball {
    const [position, velocity] = [vector(ball.translation()), vector(ball.linvel())];
    return { state: stateOf(ball), position, velocity, radius: RADIUS, restitution, friction: FRICTION };
}

export const car: Demo<"speed" | "restitution" | "limit"> = {
    name: "Car",
    title: "A car chases a bouncing ball",
    story: "A car cannot turn on the spot, or reach a ball in the air. A ball that is not caught before the time is up, or before your next kick, is a miss.",
    hint: "Click where the ball should land.",
    success: "caught",
    camera: { radius: 33, bearing: 0.3, tilt: 0.55 },
    sliders: {
        speed: { label: "Top speed", unit: "m/s", range: [8, 22, 1], value: 15 },
        restitution: { label: "Bounce", unit: "", range: [0.3, 0.9, 0.05], value: 0.75 },
        limit: { label: "Time allowed", unit: "s", range: [4, 12, 0.5], value: 8 },
    },
    visitor: (random) =>
        nowAndThen(random, [5, 10], () => {
            const offset = new Vector3().setFromCylindricalCoords(PITCH * Math.sqrt(random(0, 1)), random(0, 7), 0);
            return { tapped: { anchor: 0, offset } };
        }),
    start(stage, { speed, restitution, limit }) {
        buildPitch(stage);
        const buggy = new Buggy(stage, COLOURS[stage.side], { x: 0, y: 1, z: -8 });
        stage.followed = { body: buggy.body, share: 0.6 };
        let ball: RAPIER.RigidBody | undefined;
        let order: ReturnType<Driver> | undefined;
        let [kicked, turned] = [0, 0];
        return {
            tick({ tapped }) {
                const isCaught = !!ball && buggy.body.collider(0).contactCollider(ball.collider(0), 0.3) !== null;
                if (ball && (isCaught || tapped || stage.time > kicked + limit)) {
                    stage.count(isCaught, kicked);
                    if (!isCaught && Math.abs(turned) > 2 * Math.PI) {
                        stage.tally("misses after a full circle");
                    }
                    stage.flash(ball.translation(), isCaught ? 3 : 1.5, isCaught);
                    stage.remove(ball);
                    ball = undefined;
                }
                if (tapped) {
                    ball = kick(
                        stage,
                        stage
                            .placeOf(tapped)
                            .setY(0)
                            .clampLength(0.1, 1.5 * PITCH),
                        restitution,
                    );
                    [kicked, turned] = [stage.time, 0];
                }
                turned += buggy.body.angvel().y * DT;
                const drive = stage.side === "lob" ? withLob : byHand;
                order = ball && drive(buggy, seen(ball, restitution), { speed });
                buggy.obey(order?.velocity ?? new Vector3());
            },
            plans: () => (order ? [{ legs: order.legs, until: Math.min(order.time, 10) }] : []),
            note: () => (ball ? `${Math.max(kicked + limit - stage.time, 0).toFixed(0)} s left.` : ""),
        };
    },
};
