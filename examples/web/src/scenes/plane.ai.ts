import * as lob from "lob-ballistics";
import { MathUtils, type Vector3 } from "three";
import { DT, UP } from "../stage";
import type { Jet, Missile, Pilot } from "./plane";

// lob flies each missile ahead against each move,
// so it waits for the moment when a break works.
export const withLob: Pilot = (jet, missiles) => {
  const agent: lob.Agent = {
    self: {
      body: { position: jet.position, velocity: jet.velocity },
      shape: lob.sphere(jet.radius),
    },
    up: UP,
    wish: jet.wish,
    speed: jet.speed,
    acceleration: jet.acceleration,
    vehicle: { turnRate: jet.turnRate, minSpeed: jet.minSpeed },
    margin: 0.5,
    missiles: missiles.map((m) => ({
      shot: {
        body: { position: m.position, velocity: m.velocity },
        radius: m.radius,
        lifetime: m.lifetime,
      },
      age: m.age,
      seeker: {
        guidance: "turn",
        turnRate: m.turnRate,
        lead: 1,
      },
      dynamics: { dt: DT },
    })),
  };
  const { velocity, status } = lob.steer(
    agent,
    jet.mind,
    null,
    null,
    null,
    DT,
  );
  return {
    velocity,
    legs: lob.steerPath(agent, jet.mind).legs,
    isTrapped: status === "trapped",
  };
};

// Flies the missiles ahead against each held turn,
// fast and slow. If the wish is not safe, it takes
// the one that they miss by most.
export const byHand: Pilot = (jet, missiles) => {
  let best = {
    velocity: jet.wish,
    miss: missBy(jet, 0, jet.wish.length(), missiles),
  };
  const isSafe = best.miss > 2;
  for (const turn of isSafe ? [] : [-1, -0.5, 0, 0.5, 1]) {
    for (const speed of [jet.minSpeed, jet.speed]) {
      const miss = missBy(jet, turn, speed, missiles);
      const velocity = jet.velocity
        .clone()
        .applyAxisAngle(UP, turn * jet.turnRate * DT)
        .setLength(speed);
      best = miss > best.miss ? { velocity, miss } : best;
    }
  }
  const body = {
    position: jet.position,
    velocity: best.velocity,
  };
  return {
    velocity: best.velocity,
    legs: [{ body }],
    isTrapped: best.miss < 0,
  };
};

function missBy(
  jet: Jet,
  turn: number,
  speed: number,
  missiles: Missile[],
): number {
  const h = 2 * DT;
  let least = Infinity;
  for (const m of missiles) {
    const gap = jet.position.clone().sub(m.position);
    const [v, w] = [jet.velocity.clone(), m.velocity.clone()];
    for (let age = m.age; age < m.lifetime; age += h) {
      turnTowards(
        w,
        gap
          .clone()
          .addScaledVector(v, gap.length() / w.length()),
        m.turnRate * h,
      );
      const most = jet.acceleration * h;
      v.applyAxisAngle(UP, turn * jet.turnRate * h).setLength(
        v.length() +
          MathUtils.clamp(speed - v.length(), -most, most),
      );
      const closing = v.clone().sub(w);
      const when = MathUtils.clamp(
        -gap.dot(closing) / closing.lengthSq(),
        0,
        h,
      );
      const nearest = gap
        .clone()
        .addScaledVector(closing, when)
        .length();
      least = Math.min(least, nearest - jet.radius - m.radius);
      gap.addScaledVector(closing, h);
    }
  }
  return least;
}

function turnTowards(
  v: Vector3,
  aim: Vector3,
  most: number,
): void {
  const angle = Math.atan2(
    v.z * aim.x - v.x * aim.z,
    v.dot(aim),
  );
  v.applyAxisAngle(UP, MathUtils.clamp(angle, -most, most));
}
