import * as lob from "lob-ballistics";
import { Vector3 } from "three";
import { DT } from "../stage";
import type { Dodger } from "./bullets";

// `world` is lob.tileWorld(...) of the map.
export const withLob: Dodger = (bot, bullets, world) => {
  const shots = bullets.map(
    ({ position, velocity, radius }) => ({
      body: { position, velocity },
      radius,
    }),
  );
  const { position, velocity } = bot;
  const agent = {
    self: {
      body: { position, velocity },
      shape: lob.sphere(bot.radius),
    },
    up: { z: 1 }, // seen from above
    wish: bot.wish,
    stopDistance: bot.distanceLeft,
    speed: bot.speed,
    acceleration: bot.acceleration,
  };
  const scan = lob.scanBuild(shots, 1.5);
  const ids = bullets.map(({ id }) => id);
  const steering = lob.steer(
    agent,
    bot.mind,
    scan,
    ids,
    world,
    DT,
  );
  const { legs } = lob.steerPath(agent, bot.mind);
  return { velocity: steering.velocity, legs };
};

const HORIZON = 1.5;
const FEAR = 0.3;
const MARGIN = 0.1;

// Detour's method: of 50 velocities, the nearest to
// the wish, with a penalty for each hit that grows
// as it nears. It allows for inertia and for walls.
export const byHand: Dodger = (bot, bullets, world) => {
  const { position: from, radius } = bot;
  const near = bullets.filter(
    (b) =>
      b.position.distanceTo(from) <
      1 + HORIZON * (bot.speed + b.velocity.length()),
  );
  const fearOf = (time: number): number =>
    FEAR *
    Math.max(1 / (time + 0.05) - 1 / (HORIZON + 0.05), 0);
  const heading = Math.atan2(bot.wish.y, bot.wish.x);
  let [best, least] = [bot.wish, Infinity];
  for (let i = -1; i < 49; ++i) {
    const angle = heading + (i * Math.PI) / 8;
    const speed = bot.speed * (1 - Math.floor(i / 16) / 3);
    const v =
      i < 0
        ? bot.wish
        : new Vector3(
            Math.cos(angle),
            Math.sin(angle),
          ).multiplyScalar(speed);
    const change = bot.velocity.clone().sub(v);
    const start = from
      .clone()
      .addScaledVector(
        change,
        change.length() / (2 * bot.acceleration),
      );
    const to = from.clone().addScaledVector(v, 0.2);
    const free =
      i < 0 || speed === 0
        ? 1
        : world.sweep(
            { kind: "move", from, to, radius },
            new Vector3(),
          );
    let penalty =
      (v.distanceTo(bot.wish) + 0.3 * change.length()) /
        bot.speed +
      3 * (1 - free);
    for (let k = 0; k < near.length && penalty < least; ++k) {
      const b = near[k];
      const [x, y] = [
        b.position.x - start.x,
        b.position.y - start.y,
      ];
      const [vx, vy] = [b.velocity.x - v.x, b.velocity.y - v.y];
      const closing = -(x * vx + y * vy);
      const outside =
        x * x + y * y - (b.radius + radius + MARGIN) ** 2;
      const root = closing ** 2 - (vx * vx + vy * vy) * outside;
      const time = Math.max(
        outside / (closing + Math.sqrt(root)),
        0,
      );
      penalty +=
        closing > 0 && root > 0 && time < b.left
          ? fearOf(time)
          : 0;
    }
    [best, least] =
      penalty < least ? [v, penalty] : [best, least];
  }
  return {
    velocity: best,
    legs: [{ body: { position: from, velocity: best } }],
  };
};
