import * as lob from "lob-ballistics";
import { Vector3 } from "three";
import { seeded } from "../random";
import { DT, GRAVITY, type Stage } from "../stage";
import type { Arm, Thrower } from "./grenade";

// lob searches for a throw that is at the mark
// when the fuse runs out, after any bounces.
export const withLob: Thrower = (
  arm,
  mark,
  { sweep },
  last,
) => {
  const launcher = {
    position: arm.position,
    speed: arm.speed, // at most
    acceleration: GRAVITY,
    physics: lob.physicsRapier(DT, 4, arm.damping),
    radius: arm.radius,
    lifetime: arm.fuse,
  };
  const dynamics = {
    bounce: {
      restitution: arm.restitution,
      friction: arm.friction,
      spinDrag: arm.spinDamping,
      inertia: 0.4, // a solid ball
    },
    tolerance: 0.01,
  };
  // Out of reach, this is the nearest throw.
  const { shot } = lob.throw(
    { launcher, dynamics, arrival: 0.4, lastThrow: last },
    { body: { position: mark } },
    { sweep },
  );
  const grenade = lob.shotProjectile(launcher, shot);
  const { legs } = lob.predict(
    grenade,
    dynamics,
    { sweep },
    arm.fuse,
  );
  return { velocity: shot.velocity, legs };
};

// The best of 48 simulated throws: half at
// random, and half close to the best so far.
export const byHand: Thrower = (arm, mark, stage) => {
  const random = seeded(1);
  let best = {
    miss: Infinity,
    velocity: new Vector3(),
    legs: [] as lob.Leg[],
  };
  for (let i = 0; i < 48; ++i) {
    const near = Math.min(best.miss, 3) * 0.7;
    const velocity = new Vector3(
      random(-1, 1),
      random(-0.5, 0.5),
      random(-1, 1),
    );
    if (i < 24) {
      velocity
        .add(mark.clone().sub(arm.position).normalize())
        .setLength(random(1, arm.speed));
    } else {
      velocity
        .multiplyScalar(near)
        .add(best.velocity)
        .clampLength(0, arm.speed);
    }
    const { end, legs } = simulate(arm, velocity, stage);
    const miss = end.distanceTo(mark);
    best = miss < best.miss ? { miss, velocity, legs } : best;
  }
  return best;
};

// Steps a solid ball, with its spin.
function simulate(arm: Arm, start: Vector3, stage: Stage) {
  const steps = Math.round(arm.fuse * 20);
  const h = arm.fuse / steps;
  const [p, v, spin] = [
    arm.position.clone(),
    start.clone(),
    new Vector3(),
  ];
  const legs: lob.Leg[] = [];
  for (let i = 0; i < steps; ++i) {
    const from = p.clone();
    v.addScaledVector(GRAVITY, h / 2);
    const hit = stage.cast(
      p,
      p.clone().addScaledVector(v, h),
      arm.radius,
    );
    p.addScaledVector(v, h);
    if (hit) {
      const n = hit.normal;
      const into = Math.max(-v.dot(n), 0);
      const push =
        into * (1 + (into > 0.6 ? arm.restitution : 0));
      const slip = v
        .clone()
        .projectOnPlane(n)
        .add(n.clone().cross(spin));
      const grip = slip
        .divideScalar(-3.5)
        .clampLength(0, arm.friction * push);
      const left = p.distanceTo(hit.point) / v.length();
      v.addScaledVector(n, push).add(grip);
      spin.addScaledVector(n.clone().cross(grip), -2.5);
      p.copy(hit.point)
        .addScaledVector(n, 0.005)
        .addScaledVector(v, left);
    }
    v.addScaledVector(GRAVITY, h / 2).divideScalar(
      1 + arm.damping * h,
    );
    spin.divideScalar(1 + arm.spinDamping * h);
    const velocity = p.clone().sub(from).divideScalar(h);
    legs.push({
      delay: i * h,
      lifetime: h,
      body: { position: from, velocity },
    });
  }
  return { end: p, legs };
}
