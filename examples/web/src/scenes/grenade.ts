import type RAPIER from "@dimforge/rapier3d-compat";
import { type Leg, pathAt, type Vec3 } from "lob-ballistics";
import { type Mesh, Vector3 } from "three";
import type { Demo } from "../demo";
import { ball, COLOURS, ring, soldier, tree } from "../models";
import { nowAndThen } from "../random";
import { type Stage, vector } from "../stage";
import { byHand, withLob } from "./grenade.ai";

export type Arm = Record<
    "speed" | "radius" | "fuse" | "restitution" | "friction" | "damping" | "spinDamping",
    number
> & {
    position: Vector3;
};

/** `legs` is the preview. `last` is the velocity of the preview that is on show. */
export type Thrower = (arm: Arm, mark: Vector3, stage: Stage, last?: Vec3) => { velocity: Vec3; legs: Leg[] };

interface Throw {
    place: Vector3;
    velocity: Vec3;
    legs: Leg[];
    /** Where the preview says that it bursts. */
    end: Vector3;
}

type Grenade = Throw & { body: RAPIER.RigidBody; mark: Mesh; start: number };

/** A grenade counts if it bursts this near its mark. */
const NEAR = 1;
const MOST_GRENADES = 4;
const [LEAST, MOST] = [new Vector3(-8.5, 0, -6.5), new Vector3(8.5, 0, 6.5)];

/** A corridor with a corner, under a glass roof. */
function buildCorridor(stage: Stage): void {
    const wall = (x: number, z: number, width: number, depth: number, height = 3.2): Mesh =>
        stage.block([x, height / 2, z], [width, height, depth], COLOURS.stone);
    const glass = (model: Mesh): void => {
        Object.assign(model.material, { transparent: true, opacity: 0.16, depthWrite: false });
        model.castShadow = false;
    };
    stage.block([0, -0.55, 0], [200, 1, 200], COLOURS.grass);
    stage.floors.push(stage.block([0, -0.5, 0], [18, 1, 14], 0xc9c2b4));
    wall(0, -7.5, 20, 1);
    glass(wall(9.5, 0, 1, 14));
    for (const [x, z, width, depth] of [
        [9.5, 0, 1, 14],
        [0, 7.5, 20, 1],
    ]) {
        wall(x, z, width, depth, 0.6);
    }
    wall(-9.5, 0, 1, 14);
    stage.block([-3.5, 1.6, -2.5], [11, 3.2, 9], 0xd98e6a);
    glass(wall(0, 7.5, 20, 1));
    glass(stage.block([0, 3.7, 0], [20, 1, 16], 0xdff3ff));
    for (let i = 0; i < 40; ++i) {
        const { x, z } = new Vector3().setFromCylindricalCoords(stage.random(15, 30), stage.random(1.5, 5.5), 0);
        stage.scenery.add(tree(x, 0, z, stage.random(2, 4)));
    }
}

function plan(stage: Stage, arm: Arm, pointed: Vector3, last?: Throw): Throw {
    const place = pointed.clone().clamp(LEAST, MOST).setY(arm.radius);
    if (last && last.place.distanceTo(place) < 0.05) {
        return last;
    }
    const { velocity, legs } = (stage.side === "lob" ? withLob : byHand)(arm, place, stage, last?.velocity);
    return { place, velocity, legs, end: vector(pathAt(legs, arm.fuse).position) };
}

function release(stage: Stage, arm: Arm, planned: Throw): Grenade {
    const body = stage.launch(ball(arm.radius, COLOURS.dark), arm.radius, arm.position, planned.velocity);
    body.setLinearDamping(arm.damping);
    body.setAngularDamping(arm.spinDamping);
    body.collider(0).setRestitution(arm.restitution);
    body.collider(0).setFriction(arm.friction);
    const mark = ring(NEAR, COLOURS.foe);
    mark.position.add(planned.place.clone().setY(0));
    stage.scenery.add(mark);
    return { ...planned, body, mark, start: stage.time };
}

/** Returns how far from its mark the grenade was. */
function explode(stage: Stage, { body, mark, place, end, start }: Grenade): number {
    const miss = place.distanceTo(body.translation());
    stage.count(miss < NEAR, start);
    if (end.distanceTo(body.translation()) < NEAR) {
        stage.tally("burst within 1 m of the preview");
    }
    stage.flash(body.translation(), 1.5, miss < NEAR);
    stage.remove(body);
    stage.discard(mark);
    return miss;
}

export const grenade: Demo<"restitution" | "fuse" | "speed"> = {
    name: "Grenade",
    title: "A grenade round a corner",
    story: "Each AI looks for a throw that bounces to the mark just as its fuse runs out. The dots are what it expects.",
    hint: "Point at the floor for a preview, and click to throw.",
    success: "within 1 m",
    camera: { radius: 13.5, bearing: 0.55, tilt: 0.85 },
    sliders: {
        restitution: { label: "Bounce", unit: "", range: [0.2, 0.8, 0.05], value: 0.5 },
        fuse: { label: "Fuse", unit: "s", range: [1.5, 3.5, 0.1], value: 2.5 },
        speed: { label: "Arm", unit: "m/s", range: [10, 24, 1], value: 18 },
    },
    visitor: (random) =>
        nowAndThen(random, [1, 3], () => {
            const isNear = random(0, 1) < 0.5; // the corridor's two arms have about the same area
            const [x, z] = isNear ? [random(-8.5, 8.5), random(2.5, 6.5)] : [random(2.5, 8.5), random(-6.5, 2.5)];
            return { tapped: { anchor: 0, offset: new Vector3(x, 0, z) } };
        }),
    start(stage, settings) {
        buildCorridor(stage);
        stage.world.maxCcdSubsteps = 4; // with the default of 1, a fast ball's bounces are less exact
        const position = new Vector3(-2.5, 1.5, 4.5);
        const arm = { ...settings, position, radius: 0.2, friction: 0.5, damping: 0.1, spinDamping: 1 };
        stage.scenery.add(soldier(COLOURS[stage.side]).translateX(-3.1).translateY(0.9).translateZ(4.5).rotateY(1.5));
        const grenades: Grenade[] = [];
        let preview: Throw | undefined;
        let note = "";
        return {
            tick({ tapped }) {
                if (grenades.length > 0 && stage.time >= grenades[0].start + arm.fuse - 1e-6) {
                    note = `The last burst ${explode(stage, grenades.shift() as Grenade).toFixed(1)} m from its mark.`;
                }
                if (tapped && grenades.length < MOST_GRENADES) {
                    grenades.push(release(stage, arm, plan(stage, arm, stage.placeOf(tapped), preview)));
                }
            },
            plans(hover) {
                preview = hover && plan(stage, arm, hover, preview);
                return [...grenades, ...(preview ? [preview] : [])].map(({ legs }) => ({ legs, until: arm.fuse }));
            },
            note() {
                const latest = preview ?? grenades.at(-1);
                return latest && latest.end.distanceTo(latest.place) > NEAR ? "That spot is out of reach." : note;
            },
        };
    },
};
