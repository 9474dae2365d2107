// The tile map of the 2D scene, in the plane z = 0: its walls, routes across it, and its looks.
import { BoxGeometry, CircleGeometry, InstancedMesh, Matrix4, MeshBasicMaterial, RingGeometry, Vector3 } from "three";
import { COLOURS, shape } from "./models";
import type { Stage } from "./stage";

const MAP = [
    "###############################",
    "#.............................#",
    "#.............................#",
    "#..............#..............#",
    "#..............#..............#",
    "#..............#..........##..#",
    "#...##.........#..............#",
    "#.............................#",
    "#.............................#",
    "#.............................#",
    "#.........###.....###.........#",
    "#.........#.........#.........#",
    "#.............................#",
    "#.............................#",
    "#....##..................##...#",
    "#....##..................##...#",
    "#.............................#",
    "#.............................#",
    "###############################",
].reverse();

export const [COLUMNS, ROWS] = [MAP[0].length, MAP.length];
const MOST_DISCS = 4096;

export const isSolid = (column: number, row: number): boolean => MAP[row][column] === "#";

const TILES = MAP.flatMap((line, row) => [...line].map((_, column) => new Vector3(column + 0.5, row + 0.5)));
const FLOOR = TILES.filter(({ x, y }) => !isSolid(x - 0.5, y - 0.5));
const indexOf = ({ x, y }: Vector3): number => Math.floor(y) * COLUMNS + Math.floor(x);

/** The goal is the centre of the floor tile nearest to `place`. `next` gives the tile to head for from anywhere. */
export function routeTo(place: Vector3): { goal: Vector3; next: (from: Vector3) => Vector3 } {
    const goal = FLOOR.reduce((a, b) => (a.distanceTo(place) <= b.distanceTo(place) ? a : b));
    const isFloor = (index: number): boolean => !isSolid(index % COLUMNS, Math.floor(index / COLUMNS));
    const towards = new Map([[indexOf(goal), indexOf(goal)]]);
    // A breadth-first search, since a Map's iterator also visits what is added on the way. It cuts no corners.
    for (const from of towards.keys()) {
        for (const i of [1, 3, 5, 7, 0, 2, 6, 8]) {
            const [across, up] = [(i % 3) - 1, (Math.floor(i / 3) - 1) * COLUMNS];
            if ([across, up, across + up].every((step) => isFloor(from + step)) && !towards.has(from + across + up)) {
                towards.set(from + across + up, from);
            }
        }
    }
    return { goal, next: (from) => TILES[towards.get(indexOf(from)) ?? indexOf(goal)] };
}

export class Board {
    private readonly bot;
    private readonly goal;
    private readonly discs = new InstancedMesh(
        new CircleGeometry(1, 12),
        new MeshBasicMaterial({ color: COLOURS.foe }),
        MOST_DISCS,
    );
    private readonly rings = new InstancedMesh(
        new RingGeometry(0.5, 1, 6),
        new MeshBasicMaterial({ color: COLOURS.dark }),
        16,
    );

    constructor(stage: Stage, colour: number) {
        const floor = shape(new BoxGeometry(200, 200, 1), COLOURS.stone, 0, 0, -0.6);
        const walls = TILES.filter((tile) => !FLOOR.includes(tile));
        this.bot = shape(new CircleGeometry(0.3, 16), colour);
        this.goal = shape(new RingGeometry(0.55, 0.75, 24), colour);
        this.discs.frustumCulled = this.rings.frustumCulled = false;
        stage.scenery.add(floor, this.bot, this.goal, this.discs, this.rings);
        stage.scenery.add(...walls.map(({ x, y }) => shape(new BoxGeometry(1, 1, 0.2), 0x6b778d, x, y)));
        this.rings.position.z = 0.05;
        stage.floors.push(floor);
        stage.focus.set(COLUMNS / 2, ROWS / 2 + 0.7, 0);
    }

    show(bot: Vector3, goal: Vector3, emitters: Vector3[], bullets: { position: Vector3; radius: number }[]): void {
        this.bot.position.copy(bot);
        this.goal.position.copy(goal);
        place(this.discs, bullets.slice(0, MOST_DISCS));
        place(
            this.rings,
            emitters.map((position) => ({ position, radius: 0.5 })),
        );
    }
}

function place(mesh: InstancedMesh, items: { position: Vector3; radius: number }[]): void {
    const matrix = new Matrix4();
    items.forEach(({ position, radius }, i) => {
        mesh.setMatrixAt(i, matrix.makeScale(radius, radius, 1).setPosition(position));
    });
    mesh.count = items.length;
    mesh.instanceMatrix.needsUpdate = true;
}
