import { type Leg, type Mind, tileWorld, type Vec3 } from "lob-ballistics";
import { Vector3 } from "three";
import { Board, COLUMNS, isSolid, ROWS, routeTo } from "../board";
import type { Demo } from "../demo";
import { COLOURS } from "../models";
import { nowAndThen } from "../random";
import { DT, type Stage } from "../stage";
import { byHand, withLob } from "./bullets.ai";

export interface Bot extends Record<"radius" | "speed" | "acceleration" | "distanceLeft", number> {
    position: Vector3;
    velocity: Vector3;
    wish: Vector3;
    mind: Mind;
}

/** A mine or an emitter hurts too, so each is a bullet that stands still. */
export interface Bullet {
    id: number;
    position: Vector3;
    velocity: Vector3;
    radius: number;
    /** The time until it strikes a wall. */
    left: number;
}

export type Dodger = (bot: Bot, bullets: Bullet[], world: typeof LEVEL) => { velocity: Vec3; legs: Leg[] };

interface Trip {
    goal: Vector3;
    next: (from: Vector3) => Vector3;
    start: number;
    isOver: boolean;
}

const LEVEL = tileWorld({ columns: COLUMNS, rows: ROWS, size: 1, isSolid });
const TOOLS = ["Go", "Add emitter", "Add mine"];
const [EMITTER_RADIUS, MINE_RADIUS] = [0.8, 0.5];
const MOST_EMITTERS = 8;
const MOST_MINES = 40;
/** After a hit, the bot cannot be hit again for this long. */
const MERCY = 0.5;
const ARRIVED = 0.75;

function freeFraction(from: Vector3, move: Vector3, radius: number, normal = new Vector3()): number {
    return LEVEL.sweep({ kind: "move", from, to: from.clone().add(move), radius }, normal);
}

/** Accelerates, and slides along any wall. */
function move(bot: Bot, wanted: Vec3): void {
    const { position, velocity } = bot;
    velocity.add(new Vector3().subVectors(wanted, velocity).clampLength(0, bot.acceleration * DT));
    for (let i = 0, left = DT; i < 2 && left > 0; ++i) {
        const normal = new Vector3();
        const fraction = freeFraction(position, velocity.clone().multiplyScalar(left), bot.radius, normal);
        position.addScaledVector(velocity, left * fraction).addScaledVector(normal.normalize(), 1e-3);
        velocity.addScaledVector(normal, Math.max(-velocity.dot(normal), 0));
        left *= 1 - fraction;
    }
}

/** Everything that can hurt the bot. It is the same on both sides. */
class Hazards {
    emitters: Vector3[] = [];
    bullets: Bullet[] = [];
    private count = 0;
    private due = 0;
    private volleys = 0;

    constructor(private readonly settings: Record<"bulletSpeed" | "rate", number>) {
        for (const place of [new Vector3(8.5, 13.5), new Vector3(15.5, 4.5), new Vector3(22.5, 13.5)]) {
            this.addEmitter(place);
        }
    }

    add(position: Vector3, velocity: Vector3, radius: number): void {
        const left =
            velocity.lengthSq() > 0 ? 30 * freeFraction(position, velocity.clone().multiplyScalar(30), 0) : Infinity;
        this.bullets.push({ id: this.count++, position: position.clone(), velocity, radius, left });
    }

    addEmitter(place: Vector3): void {
        this.emitters = this.addStill(place, EMITTER_RADIUS, MOST_EMITTERS).map(({ position }) => position);
    }

    addMine(place: Vector3): void {
        this.addStill(place, MINE_RADIUS, MOST_MINES);
    }

    /** Keeps the newest few of this size, and returns those. */
    private addStill(place: Vector3, radius: number, most: number): Bullet[] {
        this.add(place, new Vector3(), radius);
        const alike = this.bullets.filter((bullet) => bullet.radius === radius);
        this.bullets = this.bullets.filter((bullet) => bullet !== alike.at(-1 - most));
        return alike.slice(-most);
    }

    /** Each emitter fires a spiral of its own. */
    step(): void {
        for (const bullet of this.bullets) {
            bullet.position.addScaledVector(bullet.velocity, DT);
            bullet.left -= DT;
        }
        this.bullets = this.bullets.filter(({ left }) => left > 0);
        for (this.due += this.settings.rate * DT; this.due >= 1; --this.due, ++this.volleys) {
            this.emitters.forEach((emitter, i) => {
                const angle = this.volleys * [2.17, 1.63, 2.4][i % 3] * (i % 2 === 0 ? 1 : -1);
                this.add(
                    emitter,
                    new Vector3(Math.cos(angle), Math.sin(angle)).setLength(this.settings.bulletSpeed),
                    0.15,
                );
            });
        }
    }
}

/** A trip is won by arriving unhurt. It is lost by a hit, or by a new order that comes first. */
function endTrip(stage: Stage, trip: Trip, isWon: boolean): void {
    if (!trip.isOver) {
        stage.count(isWon, trip.start);
    }
    trip.isOver = true;
}

function followRoute(bot: Bot, { goal, next }: Trip): void {
    const isInSight = freeFraction(bot.position, goal.clone().sub(bot.position), bot.radius) === 1;
    const distance = goal.distanceTo(bot.position);
    bot.distanceLeft = isInSight ? distance : 0;
    bot.wish.subVectors(isInSight ? goal : next(bot.position), bot.position);
    bot.wish.setLength(isInSight ? Math.min(bot.speed, 5 * distance) : bot.speed);
}

export const bullets: Demo<"bulletSpeed" | "rate" | "speed"> = {
    name: "Bullets",
    title: "A bot crosses a bullet hell",
    story: "This one is 2D, on a tile map. Both bots get the same route. A trip counts if the bot arrives unhurt before your next order, and any other hit counts against it.",
    hint: "Click on the floor.",
    success: "unhurt trips",
    tools: TOOLS,
    camera: { radius: 18, bearing: 0, tilt: 0 },
    sliders: {
        bulletSpeed: { label: "Bullet speed", unit: "m/s", range: [2, 10, 0.5], value: 4 },
        rate: { label: "Rate of fire", unit: "/s", range: [4, 24, 1], value: 12 },
        speed: { label: "Bot's speed", unit: "m/s", range: [4, 9, 0.5], value: 6 },
    },
    visitor: (random) =>
        nowAndThen(random, [3, 7], () => {
            const offset = new Vector3(random(1, COLUMNS - 1), random(1, ROWS - 1));
            const pick = random(0, 1);
            return { tapped: { anchor: 0, offset }, tool: TOOLS[pick < 0.08 ? 1 : pick < 0.25 ? 2 : 0] };
        }),
    start(stage, { speed, ...settings }) {
        const board = new Board(stage, COLOURS[stage.side]);
        const hazards = new Hazards(settings);
        const [position, velocity, wish] = [new Vector3(2.5, 2.5), new Vector3(), new Vector3()];
        const bot: Bot = { position, velocity, wish, mind: {}, radius: 0.3, speed, acceleration: 40, distanceLeft: 0 };
        let trip: Trip = { ...routeTo(position), start: 0, isOver: true };
        let legs: Leg[] = [];
        let lastHit = -MERCY;
        const use = (tool: string, place: Vector3): void => {
            const { goal, next } = routeTo(place);
            if (tool === TOOLS[0]) {
                endTrip(stage, trip, false);
                trip = { goal, next, start: stage.time, isOver: false };
            } else {
                hazards[tool === TOOLS[1] ? "addEmitter" : "addMine"](goal);
            }
        };
        const takeHit = (): void => {
            lastHit = stage.time;
            stage.count(false, trip.isOver ? stage.time : trip.start);
            stage.tally("hits");
            stage.flash(position, 1, true);
            trip.isOver = true;
        };
        return {
            tick({ tapped, tool = TOOLS[0] }) {
                if (tapped) {
                    use(tool, stage.placeOf(tapped));
                }
                followRoute(bot, trip);
                const order = (stage.side === "lob" ? withLob : byHand)(bot, hazards.bullets, LEVEL);
                move(bot, order.velocity);
                hazards.step();
                legs = order.legs;
                const isTouched = hazards.bullets.some((b) => b.position.distanceTo(position) < b.radius + bot.radius);
                if (isTouched && stage.time > lastHit + MERCY) {
                    takeHit();
                } else if (position.distanceTo(trip.goal) < ARRIVED) {
                    endTrip(stage, trip, true);
                }
            },
            plans() {
                board.show(position, trip.goal, hazards.emitters, hazards.bullets);
                return [{ legs, until: 0.8 }];
            },
            note: () => `Bullets: ${hazards.bullets.length}. Hits: ${stage.score.tallies.hits ?? 0}.`,
        };
    },
};
