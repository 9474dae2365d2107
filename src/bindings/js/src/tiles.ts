// A 2D world made of solid tiles, for a game that has no cast of its own.
import { LobError, shown } from "./error.js";
import type { Sweep, SweepFn, Vec3, World } from "./generated/types.js";

/** The tile in column c and row r spans x from c × size to (c + 1) × size, and y likewise by r. */
export interface TileMap {
    columns: number;
    rows: number;
    /** The side of one tile, such as 32 pixels. */
    size: number;
    /** Is asked during each call, so tiles may change. Outside the map, all is empty. */
    isSolid(column: number, row: number): boolean;
}

/** In tiles. It closes the cracks that rounding would leave between two sides. */
const SLACK = 1e-9;

const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

/** A circle cast, in units of one tile. The arrays hold x and y. */
class Cast {
    fraction = 1;
    normal = [0, 0];
    private readonly from: number[];
    private readonly move: number[];
    private readonly radius: number;

    constructor(
        private readonly map: TileMap,
        { from, to, radius }: Sweep,
    ) {
        this.from = [from.x / map.size, from.y / map.size];
        this.move = [(to.x - from.x) / map.size, (to.y - from.y) / map.size];
        this.radius = radius / map.size;
        const [first, last] = this.span(0, 0, 1, map.columns);
        // The nearest column goes first, so that a hit rules out the rest.
        for (let i = 0; i <= last - first; ++i) {
            this.atColumn(this.move[0] < 0 ? last - i : first + i);
        }
    }

    /** The first and last column or row that the circle covers between two fractions of the cast. */
    private span(axis: number, start: number, end: number, count: number): [number, number] {
        const [a, b] = [this.from[axis] + start * this.move[axis], this.from[axis] + end * this.move[axis]];
        const reach = this.radius + 2 * SLACK;
        return [
            Math.max(Math.floor(Math.min(a, b) - reach), 0),
            Math.min(Math.floor(Math.max(a, b) + reach), count - 1),
        ];
    }

    private isSolid(column: number, row: number): boolean {
        const { map } = this;
        return column >= 0 && column < map.columns && row >= 0 && row < map.rows && map.isSolid(column, row);
    }

    private keep(fraction: number, x: number, y: number): void {
        if (fraction < this.fraction) {
            this.fraction = fraction;
            this.normal = [x, y];
        }
    }

    private atColumn(column: number): void {
        const reach = this.radius + 2 * SLACK;
        const [left, right] = [column - reach - this.from[0], column + 1 + reach - this.from[0]];
        const [a, b] = this.move[0] === 0 ? [0, 1] : [left / this.move[0], right / this.move[0]];
        const [start, end] = [Math.max(Math.min(a, b), 0), Math.min(Math.max(a, b), Math.max(this.fraction, 0))];
        const [first, last] = this.span(1, start, end, this.map.rows);
        for (let row = first; row <= last && start <= end; ++row) {
            if (this.isSolid(column, row)) {
                this.atTile([column, row]);
            }
        }
    }

    private atTile(tile: number[]): void {
        const [dx, dy] = this.from.map((place, axis) => place - clamp(place, tile[axis], tile[axis] + 1));
        const gap = Math.hypot(dx, dy);
        // A circle that starts in tiles hits at once. A negative fraction makes the nearest of them give the normal.
        if (gap < this.radius || gap === 0) {
            this.keep(gap - this.radius, dx, dy);
        }
        for (let i = 0; i < 2; ++i) {
            this.atSide(tile, i);
            this.atCorner(tile, 2 * i - 1, -1);
            this.atCorner(tile, 2 * i - 1, 1);
        }
    }

    /** A side that touches another solid tile is skipped, so that nothing catches on the seam. */
    private atSide(tile: number[], axis: number): void {
        const { from, move } = this;
        const out = move[axis] > 0 ? -1 : 1;
        const [x, y] = axis === 0 ? [out, 0] : [0, out];
        const fraction = (tile[axis] + 0.5 + out * (0.5 + this.radius) - from[axis]) / move[axis];
        const along = from[1 - axis] + fraction * move[1 - axis] - (tile[1 - axis] + 0.5);
        if (fraction >= 0 && Math.abs(along) <= 0.5 + SLACK && !this.isSolid(tile[0] + x, tile[1] + y)) {
            this.keep(fraction, x, y);
        }
    }

    /** `x` and `y` are -1 or 1, and point to the corner. Only a corner that juts out can be hit. */
    private atCorner([column, row]: number[], x: number, y: number): void {
        const { from, move } = this;
        const [dx, dy] = [from[0] - (column + 0.5 + 0.5 * x), from[1] - (row + 0.5 + 0.5 * y)];
        const length2 = move[0] ** 2 + move[1] ** 2;
        const closing = -(dx * move[0] + dy * move[1]);
        const inside = length2 * this.radius ** 2 - (dx * move[1] - dy * move[0]) ** 2;
        if (closing > 0 && inside > 0 && !this.isSolid(column + x, row) && !this.isSolid(column, row + y)) {
            const fraction = Math.max((closing - Math.sqrt(inside)) / length2, 0);
            this.keep(fraction, dx + fraction * move[0], dy + fraction * move[1]);
        }
    }
}

/** Makes a 2D world, in the plane z = 0, from a grid of solid tiles. To add fields, spread it: `{ ...world, allies }`. */
export function tileWorld(map: TileMap): World & { sweep: SweepFn; planeNormal: Vec3 } {
    for (const key of ["columns", "rows", "size"] as const) {
        if (!(map[key] > 0 && Number.isFinite(+map[key]))) {
            throw new LobError("bad-argument", `tileWorld: ${key} is ${shown(map[key])}, and must be above 0.`);
        }
    }
    if (typeof map.isSolid !== "function") {
        throw new LobError("bad-argument", `tileWorld: isSolid is ${shown(map.isSolid)}, and must be a function.`);
    }
    const sweep: SweepFn = (question, normal) => {
        const cast = new Cast(map, question);
        [normal.x, normal.y] = cast.normal;
        return Math.max(cast.fraction, 0);
    };
    return { sweep, planeNormal: { x: 0, y: 0, z: 1 } };
}
