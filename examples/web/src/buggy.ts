// Rapier's raycast vehicle, whose tyres slip and whose body rolls.
import RAPIER from "@dimforge/rapier3d-compat";
import type { Vec3 } from "lob-ballistics";
import { MathUtils, Vector3 } from "three";
import { buggy } from "./models";
import { DT, MOVER, type Stage, vector } from "./stage";

const MASS = 800;
const WHEELBASE = 2.6;
const FULL_LOCK = 0.5;

/** How high its centre rides. */
export const CLEARANCE = 0.75;
export const ACCELERATION = 7;
export const BRAKING = 9;
export const GRIP = 11;
export const TURN_RADIUS = WHEELBASE / Math.tan(FULL_LOCK);

export class Buggy {
    readonly body: RAPIER.RigidBody;
    private readonly wheels: RAPIER.DynamicRayCastVehicleController;

    constructor(stage: Stage, colour: number, { x, y, z }: Vec3) {
        // Its weight is low down, so that it does not roll over.
        const hull = RAPIER.ColliderDesc.cuboid(0.9, 0.25, 1.7).setFriction(0.1);
        hull.setMassProperties(MASS, { x: 0, y: -0.6, z: 0 }, { x: 1100, y: 1300, z: 700 }, { x: 0, y: 0, z: 0, w: 1 });
        const body = RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y, z).setAngularDamping(1);
        this.body = stage.add(body, hull, buggy(colour));
        this.wheels = stage.world.createVehicleController(this.body);
        this.wheels.setIndexForwardAxis = 2;
        for (let i = 0; i < 4; ++i) {
            const hub = { x: i % 2 === 0 ? 0.9 : -0.9, y: 0, z: WHEELBASE * (i < 2 ? 0.5 : -0.5) };
            this.wheels.addWheel(hub, { x: 0, y: -1, z: 0 }, { x: -1, y: 0, z: 0 }, 0.35, 0.5);
            this.wheels.setWheelSuspensionStiffness(i, 30);
            this.wheels.setWheelSuspensionCompression(i, 3);
            this.wheels.setWheelSuspensionRelaxation(i, 3);
            this.wheels.setWheelMaxSuspensionForce(i, 20 * MASS);
            this.wheels.setWheelFrictionSlip(i, 2.5);
        }
    }

    get position(): Vector3 {
        return vector(this.body.translation());
    }

    get heading(): Vector3 {
        return new Vector3(0, 0, 1).applyQuaternion(this.body.rotation());
    }

    get speed(): number {
        return this.heading.dot(this.body.linvel());
    }

    /** `left` turns the wheels, as far as the grip allows. */
    drive(wantedSpeed: number, left: number): void {
        const lock = Math.min(FULL_LOCK, Math.atan((WHEELBASE * GRIP) / (this.speed ** 2 + 1e-3)));
        const push = MathUtils.clamp(10 * (wantedSpeed - this.speed), -BRAKING, ACCELERATION);
        for (let i = 0; i < 4; ++i) {
            this.wheels.setWheelSteering(i, i < 2 ? MathUtils.clamp(left, -lock, lock) : 0);
            this.wheels.setWheelEngineForce(i, (push * MASS) / 4);
        }
        this.wheels.updateVehicle(DT, undefined, MOVER);
    }

    /** Turns a velocity into steering, throttle and brake. */
    obey(velocity: Vec3): void {
        const [wanted, ahead] = [vector(velocity).setY(0), this.heading];
        this.drive(wanted.length(), 2 * Math.atan2(ahead.clone().cross(wanted).y, ahead.dot(wanted)));
    }
}
