import type { Demo } from "../demo";
import { bullets } from "./bullets";
import { car } from "./car";
import { grenade } from "./grenade";
import { plane } from "./plane";
import { squad } from "./squad";
import { turret } from "./turret";

export const DEMOS: Demo[] = [turret, grenade, squad, plane, car, bullets];
