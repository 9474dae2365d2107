import * as lob from "lob-ballistics";
import { MathUtils, Vector3 } from "three";
import { DT, GRAVITY } from "../stage";
import type { Gunner } from "./turret";

// lob forecasts the car from its history, and
// picks the shot that is likeliest to harm it.
export const withLob: Gunner = (gun, car, { sweep }) => {
  const { memory } = gun;
  const launcher = {
    position: gun.position,
    speed: gun.speed,
    barrel: gun.barrel,
    radius: gun.shellRadius,
    blast: gun.blast,
    acceleration: GRAVITY,
    physics: lob.physicsRapier(DT, 4, gun.damping),
  };
  const dynamics = { tolerance: 0.1 };
  const weapon = { launcher, dynamics, mount: gun.mount };
  const world = { sweep };
  // It thinks 15 times a second, and keeps its aim between.
  lob.pathAdvance(memory.aim, DT);
  if (memory.frames++ % 4 === 0) {
    const target = {
      shape: lob.sphere(car.radius),
      legs: lob.forecast(car.history, GRAVITY, 5).legs,
      uncertainty: lob.forecastUncertainty(
        car.history,
        GRAVITY,
      ),
    };
    const { aim, odds } = lob.bestShot(weapon, [target], world);
    Object.assign(memory, { aim: [aim], chance: odds.chance });
  }
  const { shot, fire } = lob.turretStep(
    weapon,
    memory.aim,
    world,
    DT,
  );
  const plan = lob.shotProjectile(launcher, shot);
  return {
    fire,
    plan,
    flight: shot.time,
    chance: memory.chance,
  };
};

// Three rounds of lead on the parabola, at the
// ground under the car. It allows for damping,
// and holds fire while a hill is in the way.
export const byHand: Gunner = (gun, car, stage) => {
  const spot = new Vector3();
  let [flight, pitch, yaw, root, speed] = [0, 0, 0, 0, 0];
  for (let round = 0; round < 4; ++round) {
    spot
      .copy(car.position)
      .addScaledVector(car.velocity, flight);
    const [sky, deep] = [30, -9].map((y) =>
      spot.clone().setY(y),
    );
    spot.copy(stage.cast(sky, deep)?.point ?? spot);
    const { x, y, z } = spot.clone().sub(gun.position);
    const far = Math.hypot(x, z);
    speed = gun.speed / (1 + 0.4 * gun.damping * flight);
    const [g, v2] = [
      -GRAVITY.y,
      ((speed * far) / Math.max(far - gun.barrel, 1)) ** 2,
    ];
    root = v2 ** 2 - g * (g * far * far + 2 * y * v2);
    pitch = Math.atan2(
      v2 - Math.sqrt(Math.max(root, 0)),
      g * far,
    );
    yaw = Math.atan2(x, z);
    flight =
      Math.max(far / Math.cos(pitch) - gun.barrel, 0) / speed;
  }

  const { mount } = gun;
  const most = mount.yawRate * DT;
  const turn =
    MathUtils.euclideanModulo(
      yaw - mount.yaw + Math.PI,
      2 * Math.PI,
    ) - Math.PI;
  const raise = pitch - mount.pitch;
  mount.yaw += MathUtils.clamp(turn, -most, most);
  mount.pitch += MathUtils.clamp(raise, -most, most);

  const along = new Vector3().setFromSphericalCoords(
    1,
    Math.PI / 2 - pitch,
    yaw,
  );
  const position = gun.position
    .clone()
    .addScaledVector(along, gun.barrel);
  const at = (time: number): Vector3 =>
    position
      .clone()
      .addScaledVector(along, speed * time)
      .addScaledVector(GRAVITY, time ** 2 / 2);
  const isBlocked = [0, 1, 2, 3].some((i) => {
    const hit = stage.cast(
      at((i * flight) / 4),
      at(((i + 1) * flight) / 4),
    );
    return hit && hit.point.distanceTo(spot) > gun.blast;
  });
  const isAimed =
    Math.max(Math.abs(turn), Math.abs(raise)) <= most;
  const velocity = along.clone().multiplyScalar(gun.speed);
  const body = { position, velocity, acceleration: GRAVITY };
  const fire = root >= 0 && isAimed && !isBlocked;
  return { fire, plan: { body }, flight };
};
