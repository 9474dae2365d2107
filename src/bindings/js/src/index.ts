import { startWith } from "./memory.js";
import { initSync } from "./start.js";

startWith(initSync);

export { aimBatch, type ShotColumns } from "./batch.js";
export type { Columns } from "./columns.js";
export { LobError } from "./error.js";
export * from "./generated/functions.js";
export * from "./generated/types.js";
export { type Scan, scanBuild } from "./scan.js";
export { init, initSync } from "./start.js";
export { type TileMap, tileWorld } from "./tiles.js";
