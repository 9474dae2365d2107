// lob's sweep for Rapier, in 2D and 3D. It imports nothing of Rapier's: you hand it the module that you use.
import type { SweepFn, Vec3 } from "./generated/types.js";

interface Vector {
    x: number;
    y: number;
    z?: number;
}

/** What the sweep uses of Rapier's module. */
export interface Rapier {
    Ball: new (radius: number) => { radius: number };
    Ray: new (origin: Vec3, direction: Vec3) => object;
    version(): string;
    QueryFilterFlags: { ONLY_FIXED: number; EXCLUDE_SENSORS: number };
}

/** What it uses of Rapier's World. */
export interface RapierWorld {
    castRayAndGetNormal(...all: unknown[]): { timeOfImpact: number; normal: Vector } | null;
    castShape(...all: unknown[]): { time_of_impact: number; normal1: Vector } | null;
    projectPoint(...all: unknown[]): { point: Vector } | null;
}

export interface RapierLevel {
    /** Your shots' collision groups, as Rapier packs them. Left out: every group. */
    groups?: number;
    /** Such as 32, if you give lob pixels and Rapier metres. Left out: 1. */
    unitsPerMetre?: number;
}

interface Contact {
    fraction: number;
    normal: Vector;
}

/** Before this minor version, Rapier's hits have other field names. */
const OLDEST_RAPIER = 14;

/** A ball that ends deeper in a collider than this fraction of its radius has hit it, whatever Rapier's cast said. */
const DEEPEST_GRAZE = 1 / 64;

/** Rapier's ball cast, in its own units. That cast can miss a heightfield or a graze, so a miss is checked twice. */
class Caster {
    private readonly filter: [number, number | undefined];
    private readonly unturned: unknown;

    constructor(
        private readonly rapier: Rapier,
        private readonly world: RapierWorld,
        groups?: number,
    ) {
        this.filter = [rapier.QueryFilterFlags.ONLY_FIXED | rapier.QueryFilterFlags.EXCLUDE_SENSORS, groups];
        this.unturned = "Quaternion" in rapier ? { x: 0, y: 0, z: 0, w: 1 } : 0;
    }

    cast(start: Vec3, way: Vec3, radius: number): Contact | null {
        return radius > 0
            ? (this.ball(start, way, radius) ?? this.overlooked(start, way, radius))
            : this.ray(start, way);
    }

    private ray(start: Vec3, way: Vec3): Contact | null {
        const hit = this.world.castRayAndGetNormal(new this.rapier.Ray(start, way), 1, true, ...this.filter);
        return hit && { fraction: hit.timeOfImpact, normal: hit.normal };
    }

    private ball(start: Vec3, way: Vec3, radius: number): Contact | null {
        const ball = new this.rapier.Ball(radius);
        const hit = this.world.castShape(start, this.unturned, way, ball, 0, 1, true, ...this.filter);
        return hit && { fraction: hit.time_of_impact, normal: hit.normal1 };
    }

    /** Finds a surface that the centre crosses, or that the ball ends in, and backs the ball out of its plane. */
    private overlooked(start: Vec3, way: Vec3, radius: number): Contact | null {
        const crossing = this.ray(start, way);
        const { fraction, normal, gap } = crossing ? { ...crossing, gap: 0 } : this.nearestToEnd(start, way);
        const approach = -(way.x * normal.x + way.y * normal.y + way.z * (normal.z ?? 0));
        const isHit = crossing !== null || (gap < radius * (1 - DEEPEST_GRAZE) && approach > 0);
        return isHit
            ? { fraction: approach > 0 ? Math.max(fraction - (radius - gap) / approach, 0) : 0, normal }
            : null;
    }

    private nearestToEnd(start: Vec3, way: Vec3): Contact & { gap: number } {
        const end = { x: start.x + way.x, y: start.y + way.y, z: start.z + way.z };
        const nearest = this.world.projectPoint(end, true, ...this.filter)?.point;
        const [x, y, z] = nearest ? [end.x - nearest.x, end.y - nearest.y, end.z - (nearest.z ?? end.z)] : [0, 0, 0];
        const gap = Math.hypot(x, y, z) || Infinity;
        return { fraction: 1, normal: { x: x / gap, y: y / gap, z: z / gap }, gap };
    }
}

/**
 * Makes a `world.sweep` from a Rapier world. Only fixed colliders count, which leaves out the shooter and the target, and
 * no sensor does. As for any of Rapier's queries, a new collider is there from the next `world.step()` on.
 */
export function rapierSweep(rapier: Rapier, world: RapierWorld, level: RapierLevel = {}): SweepFn {
    const { groups, unitsPerMetre: units = 1, ...others } = level;
    if (Object.keys(others).length > 0) {
        throw new TypeError(`RapierLevel has no field "${Object.keys(others)[0]}". It has groups, unitsPerMetre.`);
    }
    const [major, minor] = rapier.version().split(".").map(Number);
    if (major === 0 && minor < OLDEST_RAPIER) {
        throw new TypeError(`rapierSweep needs Rapier 0.${OLDEST_RAPIER} or later, and this is ${rapier.version()}.`);
    }
    const caster = new Caster(rapier, world, groups);
    return ({ from, to, radius }, normal) => {
        const start = { x: from.x / units, y: from.y / units, z: from.z / units };
        const way = { x: (to.x - from.x) / units, y: (to.y - from.y) / units, z: (to.z - from.z) / units };
        const contact = caster.cast(start, way, radius / units);
        Object.assign(normal, contact?.normal);
        return Math.min(contact?.fraction ?? 1, 1);
    };
}
