import * as lob from "lob-ballistics";
import {
  ACCELERATION,
  BRAKING,
  GRIP,
  TURN_RADIUS,
} from "../buggy";
import { DT, UP } from "../stage";
import type { Driver } from "./car";

// lob predicts the bounces, and drives to the first
// place where this car can meet the ball.
export const withLob: Driver = (car, ball, limits) => {
  const world = { groundNormal: UP };
  const bounce = {
    restitution: ball.restitution,
    friction: ball.friction,
    inertia: 0.4, // a solid ball
  };
  const { legs } = lob.predict(
    { body: ball.state, radius: ball.radius },
    { bounce, tolerance: 0.05 },
    world,
    10,
  );
  const { position, heading } = car;
  const velocity = heading
    .clone()
    .multiplyScalar(Math.max(car.speed, 0));
  const pursuit = lob.chase(
    {
      self: {
        body: { position, velocity },
        shape: lob.sphere(0.8),
      },
      up: UP,
      speed: limits.speed,
      acceleration: ACCELERATION,
      vehicle: {
        turnRadius: TURN_RADIUS,
        grip: GRIP,
        braking: BRAKING,
        heading,
      },
    },
    legs,
    world,
    DT,
  );
  return {
    velocity: pursuit.velocity,
    legs,
    time: pursuit.time,
  };
};

// Leads the ball, waits for it to come down, and
// brakes to the speed at which the turn fits.
export const byHand: Driver = (car, ball, limits) => {
  const pace = ball.velocity.clone().setY(0);
  const { y: rise } = ball.velocity;
  const height = Math.max(ball.position.y - ball.radius, 0);
  const landing =
    (rise + Math.sqrt(rise ** 2 + 19.6 * height)) / 9.81;
  const far = ball.position.distanceTo(car.position);
  const time = Math.max(far / limits.speed, landing);
  const offset = ball.position
    .clone()
    .addScaledVector(pace, 0.85 * time)
    .sub(car.position)
    .setY(0);

  const angle = offset.angleTo(car.heading);
  const sine = Math.sin(Math.min(angle, Math.PI / 2));
  const radius = offset.length() / (2 * sine + 1e-3);
  const speed = Math.min(
    limits.speed,
    Math.sqrt(GRIP * Math.max(radius, TURN_RADIUS)),
    Math.max(offset.length() / (landing + 0.01), 2),
  );
  // Inside the turning circle, it first drives on.
  const towards =
    radius < 0.7 * TURN_RADIUS && offset.length() > 3
      ? car.heading
      : offset;
  const body = { position: ball.position, velocity: pace };
  return {
    velocity: towards.setLength(speed),
    legs: [{ body }],
    time,
  };
};
