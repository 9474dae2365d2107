/* Writes each engine's tick as a linear map, and solves for the smooth curve that passes through every tick. */
#include "../library.h"

#include "../math/elementary.h"

/* A tick that keeps less of the velocity than this has a smooth curve that floats cannot hold well. */
#define MIN_VELOCITY_KEPT LOBI_TINY(10)

/* Any tick is linear. With the tick's length as the unit of time:
 *     v' = keep v + gain a,    p' = p + coast v + fall a. */
typedef struct linear_tick {
    double keep, gain, coast, fall;
} linear_tick;

static linear_tick accelerate(double fraction) { return (linear_tick){1, fraction, 0, 0}; }

static linear_tick advance(double fraction) { return (linear_tick){1, 0, fraction, 0}; }

/* A factor outside (0, 1] becomes 0, which is refused. Otherwise two negative factors could pass for a valid tick. */
static linear_tick damp(double factor) { return (linear_tick){factor > 0 && factor <= 1 ? factor : 0, 0, 0, 0}; }

static linear_tick followed_by(linear_tick first, linear_tick second)
{
    return (linear_tick){first.keep * second.keep, first.gain * second.keep + second.gain,
                         first.coast + first.keep * second.coast, first.fall + first.gain * second.coast + second.fall};
}

/* Repeats a step by exponentiation by squaring, so that a huge count is cheap. A count below 1 gives a refused tick. */
static linear_tick repeat(linear_tick step, int32_t count)
{
    linear_tick whole = damp(count >= 1 ? 1 : 0);
    for (; count > 0; count /= 2) {
        whole = count % 2 == 1 ? followed_by(whole, step) : whole;
        step = followed_by(step, step);
    }
    return whole;
}

static linear_tick euler_step(lob_step_order order, double fraction, double factor)
{
    switch (order) {
    case LOB_STEP_ACCELERATE_DAMP_MOVE:
        return followed_by(accelerate(fraction), followed_by(damp(factor), advance(fraction)));
    case LOB_STEP_DAMP_ACCELERATE_MOVE:
        return followed_by(damp(factor), followed_by(accelerate(fraction), advance(fraction)));
    case LOB_STEP_ACCELERATE_MOVE_DAMP:
        return followed_by(accelerate(fraction), followed_by(advance(fraction), damp(factor)));
    case LOB_STEP_DAMP_MOVE_ACCELERATE:
        return followed_by(damp(factor), followed_by(advance(fraction), accelerate(fraction)));
    case LOB_STEP_MOVE_ACCELERATE_DAMP:
        return followed_by(advance(fraction), followed_by(accelerate(fraction), damp(factor)));
    case LOB_STEP_MOVE_DAMP_ACCELERATE:
        return followed_by(advance(fraction), followed_by(damp(factor), accelerate(fraction)));
    default: return damp(0);
    }
}

/* Finds the smooth curve through every tick. The position after n ticks and the curve at t = n are both geometric
 * series in keep = e^-drag. Equating their terms in v, a * keep^n and a * n gives the three coefficients. */
static lob_physics smooth_physics(float dt, float damping, linear_tick step)
{
    if (!lobi_finite(dt) || !lobi_finite(damping) || dt <= 0 || step.keep < MIN_VELOCITY_KEPT) {
        return lobi_refused_physics(LOB_BAD_PHYSICS);
    }
    const double drag = fabs(lobi_log(step.keep));
    const lobi_decay decay = lobi_decay_after(drag, 1);
    const double velocity = step.coast / decay.coast;
    const double head_start = step.fall - velocity * step.gain * decay.fall / decay.coast;
    const double acceleration = velocity * step.gain + step.fall * drag;
    if (lobi_max(drag / (double)dt, fabs(head_start) * (double)dt) > LOBI_FLOAT_MAX) {
        return lobi_refused_physics(LOB_BAD_PHYSICS);
    }
    return (lob_physics){(float)(drag / (double)dt), (float)(velocity - 1), (float)(head_start * (double)dt),
                         (float)(acceleration - 1), .tick = dt};
}

/* Box2D 3 and Rapier turn a body by at most this many radians in a tick, and Jolt by this many in a second. */
#define MAX_TURN_PER_TICK (0.25 * LOBI_PI)
#define JOLT_MAX_SPIN (15 * LOBI_PI)

static lob_physics with_max_spin(lob_physics physics, double turn, double time)
{
    physics.max_spin = physics.tick > 0 ? lobi_saturate(turn / time) : 0;
    return physics;
}

/* Box2D 3 and Rapier cap the spin, and solve friction before restitution. A negative max_spin flags that order. */
static lob_physics with_late_rebound(lob_physics physics, float dt)
{
    physics = with_max_spin(physics, MAX_TURN_PER_TICK, (double)dt);
    physics.max_spin = 0 - physics.max_spin;
    return physics;
}

static double substep_fraction(int32_t substeps) { return 1.0 / (substeps > 1 ? substeps : 1); }

/* ---- How engines turn a damping into the velocity kept over a fraction of a tick ---- */

static double explicit_factor(float dt, float damping, double fraction)
{
    return 1 - (double)damping * (double)dt * fraction;
}

static double implicit_factor(float dt, float damping, double fraction)
{
    return damping >= 0 && dt > 0 ? 1 / (1 + (double)damping * (double)dt * fraction) : 0;
}

static double power_factor(float dt, double kept_in_a_second)
{
    const bool valid = kept_in_a_second > 0 && kept_in_a_second <= 1;
    return valid ? lobi_exp((double)dt * lobi_log(kept_in_a_second)) : 0;
}

lob_physics lob_physics_physx(float dt, float damping)
{
    return smooth_physics(dt, damping, euler_step(LOB_STEP_ACCELERATE_DAMP_MOVE, 1, explicit_factor(dt, damping, 1)));
}

lob_physics lob_physics_box2d_v2(float dt, float damping)
{
    return smooth_physics(dt, damping, euler_step(LOB_STEP_ACCELERATE_DAMP_MOVE, 1, implicit_factor(dt, damping, 1)));
}

lob_physics lob_physics_box2d_v3(float dt, int32_t substeps, float damping)
{
    const double fraction = substep_fraction(substeps);
    const linear_tick substep =
        euler_step(LOB_STEP_DAMP_ACCELERATE_MOVE, fraction, implicit_factor(dt, damping, fraction));
    return with_late_rebound(smooth_physics(dt, damping, repeat(substep, substeps)), dt);
}

lob_physics lob_physics_godot(float dt, float damping)
{
    return smooth_physics(dt, damping, euler_step(LOB_STEP_DAMP_ACCELERATE_MOVE, 1, explicit_factor(dt, damping, 1)));
}

lob_physics lob_physics_jolt(float dt, int32_t substeps, float damping)
{
    const double fraction = substep_fraction(substeps);
    const linear_tick substep =
        euler_step(LOB_STEP_ACCELERATE_DAMP_MOVE, fraction, explicit_factor(dt, damping, fraction));
    return with_max_spin(smooth_physics(dt, damping, repeat(substep, substeps)), JOLT_MAX_SPIN, 1);
}

lob_physics lob_physics_bullet(float dt, float damping)
{
    return smooth_physics(dt, damping,
                          euler_step(LOB_STEP_DAMP_ACCELERATE_MOVE, 1, power_factor(dt, 1 - (double)damping)));
}

lob_physics lob_physics_chipmunk(float dt, float damping)
{
    return smooth_physics(dt, damping, euler_step(LOB_STEP_MOVE_DAMP_ACCELERATE, 1, power_factor(dt, (double)damping)));
}

lob_physics lob_physics_ode(float dt, float damping)
{
    return smooth_physics(dt, damping, euler_step(LOB_STEP_ACCELERATE_MOVE_DAMP, 1, 1 - (double)damping));
}

static linear_tick substeps_then_damp(int32_t substeps, double factor)
{
    const double fraction = substep_fraction(substeps);
    return followed_by(repeat(followed_by(accelerate(fraction), advance(fraction)), substeps), damp(factor));
}

lob_physics lob_physics_rapier(float dt, int32_t substeps, float damping)
{
    const linear_tick step = substeps_then_damp(substeps, implicit_factor(dt, damping, 1));
    return with_late_rebound(smooth_physics(dt, damping, step), dt);
}

lob_physics lob_physics_havok(float dt, float damping)
{
    return smooth_physics(dt, damping, substeps_then_damp(4, explicit_factor(dt, damping, 1)));
}

lob_physics lob_physics_loop(float dt, lob_step_order order, float keep)
{
    return smooth_physics(dt, keep, euler_step(order, 1, (double)keep));
}
