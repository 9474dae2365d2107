// One Rapier world, with what shows it and its score.
import RAPIER from "@dimforge/rapier3d-compat";
import type { Body, SweepFn, Vec3 } from "lob-ballistics";
import { physicsRapier } from "lob-ballistics";
import { rapierSweep } from "lob-ballistics/rapier";
import * as THREE from "three";
import type { Spot } from "./demo";
import { paint, shape } from "./models";
import { seeded } from "./random";

export const DT = 1 / 60;
export const GRAVITY = { x: 0, y: -9.81, z: 0 };
export const UP = new THREE.Vector3(0, 1, 0);

/** Rapier's collision groups for what moves: it touches the level, and nothing else that moves. */
export const MOVER = 0x00020001;
const FLASH_TIME = 0.5;

export type Side = "hand" | "lob";

interface Prop {
    model: THREE.Object3D;
    before: THREE.Vector3;
}

export const vector = ({ x, y, z }: Vec3): THREE.Vector3 => new THREE.Vector3(x, y, z);

/** A Rapier body in flight, as lob wants it. */
export function stateOf(body: RAPIER.RigidBody): Body {
    return {
        position: body.translation(),
        velocity: body.linvel(),
        acceleration: { y: GRAVITY.y * body.gravityScale() },
        physics: physicsRapier(DT, 4, body.linearDamping()),
    };
}

export class Stage {
    readonly world = new RAPIER.World(GRAVITY);
    readonly sweep: SweepFn = rapierSweep(RAPIER, this.world);
    readonly scenery = new THREE.Group();
    /** What the pointer can point at. Elsewhere it points at the horizontal plane of the focus. */
    readonly floors: THREE.Object3D[] = [];
    /** What the camera looks at. */
    readonly focus = new THREE.Vector3();
    /** The focus moves by this share of a body's position. */
    followed?: { body: RAPIER.RigidBody; share: number };
    /** What a Spot counts from: the origin, and then any characters that the visitor may aim at. */
    readonly anchors = [new THREE.Vector3()];
    /** The pointer means a character if it is within this distance of it. */
    anchorReach = 2;
    /** `tallies` counts events of special interest, such as falls. */
    score = { won: 0, played: 0, tallies: {} as Record<string, number> };
    time = 0;
    /** For the scenery, which is the same on both sides. */
    readonly random = seeded(2024);
    private readonly props = new Map<RAPIER.RigidBody, Prop>();
    private flashes: { model: THREE.Mesh<THREE.BufferGeometry, THREE.Material>; start: number }[] = [];
    private scoredFrom = 0;

    constructor(readonly side: Side) {}

    placeOf({ anchor, offset }: Spot): THREE.Vector3 {
        return this.anchors[anchor].clone().add(offset);
    }

    /** Scores something that began at `start`, unless that was before the score did. */
    count(isWon: boolean, start = this.time): void {
        this.score.won += Number(isWon && start >= this.scoredFrom);
        this.score.played += Number(start >= this.scoredFrom);
    }

    tally(name: string): void {
        this.score.tallies[name] = (this.score.tallies[name] ?? 0) + 1;
    }

    restartScore(): void {
        this.score = { won: 0, played: 0, tallies: {} };
        this.scoredFrom = this.time;
    }

    /** A fixed box, by its centre and its whole size. */
    block(centre: THREE.Vector3Tuple, size: THREE.Vector3Tuple, colour: number, slope = 0): THREE.Mesh {
        const model = shape(new THREE.BoxGeometry(...size), colour, ...centre);
        model.rotation.z = slope;
        const collider = RAPIER.ColliderDesc.cuboid(size[0] / 2, size[1] / 2, size[2] / 2);
        this.world.createCollider(collider.setTranslation(...centre).setRotation(model.quaternion));
        this.scenery.add(model);
        return model;
    }

    add(description: RAPIER.RigidBodyDesc, collider: RAPIER.ColliderDesc, model: THREE.Object3D): RAPIER.RigidBody {
        const body = this.world.createRigidBody(description.setCanSleep(false));
        this.world.createCollider(collider.setCollisionGroups(MOVER), body);
        this.props.set(body, { model, before: vector(body.translation()) });
        this.scenery.add(model);
        return body;
    }

    /** A ball in flight. Its own restitution and friction count, whatever it strikes. */
    launch(model: THREE.Object3D, radius: number, from: Vec3, velocity: Vec3): RAPIER.RigidBody {
        const { Max } = RAPIER.CoefficientCombineRule;
        const ball = RAPIER.ColliderDesc.ball(radius).setRestitutionCombineRule(Max).setFrictionCombineRule(Max);
        const body = RAPIER.RigidBodyDesc.dynamic().setTranslation(from.x, from.y, from.z);
        return this.add(body.setLinvel(velocity.x, velocity.y, velocity.z), ball, model);
    }

    /** The first point of the level on a straight line, and its normal; or undefined. */
    cast(from: Vec3, to: Vec3, radius = 0): { point: THREE.Vector3; normal: THREE.Vector3 } | undefined {
        const normal = new THREE.Vector3();
        const fraction = this.sweep({ kind: "shot", from, to, radius }, normal);
        return fraction < 1 ? { point: vector(from).lerp(to, fraction), normal } : undefined;
    }

    /** Where a shot will strike the level during the next step, if it does. */
    strike(shot: RAPIER.RigidBody, radius: number): THREE.Vector3 | undefined {
        const from = vector(shot.translation());
        return this.cast(from, from.clone().addScaledVector(shot.linvel(), DT), radius)?.point;
    }

    remove(body: RAPIER.RigidBody): void {
        this.discard(this.props.get(body)?.model);
        this.props.delete(body);
        this.world.removeRigidBody(body);
    }

    /** An explosion, red where it does harm. */
    flash(place: Vec3, radius: number, isHit: boolean): void {
        const material = paint(isHit ? 0xff4d3d : 0xfff3d6);
        Object.assign(material, {
            transparent: true,
            depthWrite: false,
            emissive: material.color,
            emissiveIntensity: 0.6,
        });
        const model = new THREE.Mesh(new THREE.IcosahedronGeometry(radius, 1), material);
        model.position.copy(place);
        this.scenery.add(model);
        this.flashes.push({ model, start: this.time });
    }

    step(): void {
        for (const [body, { before }] of this.props) {
            before.copy(body.translation());
        }
        this.world.step();
        this.time += DT;
        while (this.flashes.length > 0 && this.time > this.flashes[0].start + FLASH_TIME) {
            this.discard(this.flashes.shift()?.model);
        }
    }

    /** Puts the models a fraction of the way through the last step. */
    pose(fraction: number): void {
        for (const [body, { model, before }] of this.props) {
            model.position.lerpVectors(before, body.translation(), fraction);
            model.quaternion.copy(body.rotation());
            if (body === this.followed?.body) {
                this.focus.copy(model.position).multiplyScalar(this.followed.share);
            }
        }
        for (const { model, start } of this.flashes) {
            const age = (this.time - start) / FLASH_TIME;
            model.scale.setScalar(1 - 0.7 * (1 - age) ** 4);
            model.material.opacity = 0.8 * (1 - age);
        }
    }

    dispose(): void {
        this.discard(this.scenery);
        this.world.free();
    }

    discard(model?: THREE.Object3D): void {
        model?.removeFromParent().traverse((part) => {
            if (part instanceof THREE.Mesh) {
                part.geometry.dispose();
                part.material.dispose();
            }
        });
    }
}
