import * as lob from "lob-ballistics";
import { Vector3 } from "three";
import { DT, GRAVITY, type Stage, UP } from "../stage";
import type { Rocket, Sergeant, Soldier } from "./squad";

// One sphere cast tells lob of every ramp and
// ledge. It minds the splash and the others too.
export const withLob: Sergeant = (
  squad,
  rockets,
  { sweep },
) => {
  const states = rockets.map((r) => r.state);
  const scan = lob.scanBuild(states, 2);
  const ids = rockets.map((r) => r.id);
  const allies = squad.map(({ position, velocity }) => ({
    body: { position, velocity, acceleration: GRAVITY },
    shape: lob.capsule({ y: 0.5 }, 0.4),
  }));
  return squad.map((soldier, i) => {
    const agent = {
      self: allies[i],
      up: UP,
      wish: soldier.wish,
      altitude: soldier.altitude,
      speed: soldier.speed,
      acceleration: soldier.acceleration,
      reaction: soldier.reaction,
      dash: soldier.roll,
      margin: 0.15,
    };
    const { mind } = soldier;
    const { velocity, dash } = lob.steer(
      agent,
      mind,
      scan,
      ids,
      { sweep, allies },
      DT,
    );
    const { legs } = lob.steerPath(agent, mind);
    return { velocity, rolls: dash, legs };
  });
};

// The wish, standing, and 16 held moves, each
// stepped ahead. It rolls if none of them is safe.
export const byHand: Sergeant = (squad, rockets, stage) =>
  squad.map((soldier) => {
    const seen = rockets.filter(
      (r) => r.age >= soldier.reaction + DT,
    );
    let best = { velocity: soldier.wish, rolls: false };
    let least = costOf(soldier, best, seen, stage);
    const canRoll = soldier.roll.wait <= 0;
    for (
      let i = -1;
      i < (canRoll ? 32 : 16) && least > 0;
      ++i
    ) {
      const velocity = new Vector3().setFromCylindricalCoords(
        i < 0 ? 0 : soldier.speed,
        (i * Math.PI) / 8,
        0,
      );
      const move = { velocity, rolls: i >= 16 };
      const effort =
        0.005 * velocity.distanceTo(soldier.velocity) +
        (move.rolls ? 0.3 : 0.01);
      const cost =
        effort < least
          ? effort + costOf(soldier, move, seen, stage)
          : least;
      [best, least] =
        cost < least ? [move, cost] : [best, least];
    }
    const body = {
      position: soldier.position,
      velocity: best.velocity,
    };
    return { ...best, legs: [{ body }] };
  });

// A held move brakes before a ledge. One that
// cannot stop in time costs more than a hit.
function costOf(
  s: Soldier,
  move: { velocity: Vector3; rolls: boolean },
  rockets: Rocket[],
  stage: Stage,
): number {
  const h = 0.05;
  const [p, v] = [
    s.position.clone(),
    s.velocity.clone().setY(0),
  ];
  const floorAt = (at: Vector3) =>
    stage.cast(
      at.clone().add(UP),
      at.clone().addScaledVector(UP, -2.2),
    )?.point.y;
  let rolling = move.rolls ? s.roll.duration : s.roll.left;
  let [cost, isBraking] = [0, false];
  let flying = rockets;
  if (move.rolls) {
    v.copy(move.velocity).setLength(s.roll.speed);
  }
  for (let time = 0; time < 2 && flying.length > 0; time += h) {
    const stop = p
      .clone()
      .addScaledVector(
        v,
        v.length() / s.acceleration / 2 + 2 * h,
      );
    isBraking ||=
      v.lengthSq() > 0 && floorAt(stop) === undefined;
    if (isBraking && time === 0 && move.velocity.dot(v) > 0) {
      return 3;
    }
    if (rolling <= 0) {
      const wanted = move.velocity
        .clone()
        .multiplyScalar(isBraking && time > 0 ? 0 : 1);
      v.clampLength(0, s.speed).add(
        wanted.sub(v).clampLength(0, s.acceleration * h),
      );
    }
    isBraking &&= time > 0;
    rolling -= h;
    const floor =
      v.lengthSq() > 0
        ? floorAt(p.addScaledVector(v, h))
        : p.y - 0.9;
    if (floor === undefined) {
      return 3;
    }
    p.y = floor + 0.9;
    flying = flying.filter((r) => {
      const isBurst = r.left <= time + h;
      const gap = r.position
        .clone()
        .addScaledVector(r.velocity, Math.min(time + h, r.left))
        .sub(p);
      const distance =
        gap.setY(Math.max(Math.abs(gap.y) - 0.5, 0)).length() -
        0.4;
      const reach = Math.max(isBurst ? r.blast : 0, 0.45) + 0.3;
      cost +=
        distance < reach
          ? (1.5 - distance / reach) / (1 + time)
          : 0;
      return !isBurst && distance >= reach;
    });
  }
  return cost;
}
