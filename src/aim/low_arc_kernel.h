/* The low arc in floats and without branches; simd_each.h compiles it for each back end. It solves the common case and
 * proves that the answer is the first meeting. Whatever it cannot prove is left to the contact search.
 *
 * The unknown is the shot's coast x (see lobi_decay), which in a vacuum is its time of flight. From the wavefront's
 * centre, the target is at offset + velocity x + bend x^2 stretch(x), and the radius is barrel + speed x.
 * Here `bend` is half the relative acceleration, unlike lobi_bend, and stretch(x) corrects for drag; 1 in a vacuum.
 * `has_physics` may be false if the launcher's physics is zero. That only skips work: the result has the same bits. */

typedef struct SIMD(problem) {
    wide_vec offset, velocity, bend;
    wide speed;
    wide constant, linear, quadratic; /* coefficients of distance^2 - radius^2 without the bend; `linear` is halved */
    wide offset_bend, velocity_bend, bend_bend; /* dot products */
    wide drag, coast;                           /* `coast` is the current estimate of x */
} SIMD(problem);

SIMD_INLINE wide_mask SIMD(is_within)(wide value, float least, float most)
{
    return both(at_most(splat(least), value), at_most(value, splat(most)));
}

SIMD_INLINE wide_mask SIMD(is_vacuum)(const wide *physics)
{
    return at_most(
        add(add(magnitude(physics[0]), magnitude(physics[1])), add(magnitude(physics[2]), magnitude(physics[3]))),
        splat(0));
}

/* Returns |tick| + |max_spin|. The kernel does not use these fields, but must still refuse them if not finite. */
SIMD_INLINE wide SIMD(unused_physics)(const wide *physics) { return add(magnitude(physics[4]), magnitude(physics[5])); }

/* Whether the kernel handles this launcher. Fields that are not checked here fail the proof later if they are NaN. */
SIMD_INLINE wide_mask SIMD(accepts_launcher)(const wide *gun)
{
    const wide_mask is_low =
        either(has_bits(gun[LOBI_GUN(arc)], LOB_ARC_LOW),
               either(has_bits(gun[LOBI_GUN(arc)], LOB_ARC_SOONEST), has_bits(gun[LOBI_GUN(arc)], LOB_ARC_EITHER)));
    const wide_mask speed = SIMD(is_within)(gun[LOBI_GUN(speed)], LOBI_SLOWEST_SHOT, LOBI_FASTEST_SHOT);
    const wide_mask no_thrust_or_delay =
        at_most(add(magnitude(gun[LOBI_GUN(thrust)]), magnitude(gun[LOBI_GUN(delay)])), splat(0));
    const wide unused = add(add(magnitude(gun[LOBI_GUN(arc_value)]), SIMD(unused_physics)(&gun[LOBI_GUN(physics)])),
                            add(gun[LOBI_GUN(radius)], gun[LOBI_GUN(blast)]));
    const wide_mask finite = at_most(unused, splat(FLT_MAX));
    const wide_mask sizes =
        both(at_most(splat(0), lesser(gun[LOBI_GUN(barrel)], lesser(gun[LOBI_GUN(radius)], gun[LOBI_GUN(blast)]))),
             at_most(splat(0), gun[LOBI_GUN(lifetime)]));
    return both(both(both(is_low, speed), both(no_thrust_or_delay, finite)), sizes);
}

/* Whether the kernel handles this target and the launcher's physics. Under drag, the target must not accelerate. */
SIMD_INLINE wide_mask SIMD(accepts_target)(const wide *gun, const wide *body, bool has_physics)
{
    const wide_mask vacuum = both(SIMD(is_vacuum)(&body[LOBI_BODY(physics)]),
                                  at_most(SIMD(unused_physics)(&body[LOBI_BODY(physics)]), splat(0)));
    if (!has_physics) {
        return vacuum;
    }
    const wide drag = gun[LOBI_GUN(physics.drag)];
    const wide *accel = &body[LOBI_BODY(acceleration)];
    const wide accel_size = add(add(magnitude(accel[0]), magnitude(accel[1])), magnitude(accel[2]));
    const wide gains =
        greater(magnitude(gun[LOBI_GUN(physics.velocity_gain)]), magnitude(gun[LOBI_GUN(physics.acceleration_gain)]));
    return both(both(vacuum, at_most(splat(0), drag)),
                both(at_most(lesser(drag, accel_size), splat(0)), at_most(gains, splat(0.25f))));
}

SIMD_INLINE wide_vec SIMD(inherited)(const wide *gun)
{
    return vec_scale(vec_at(&gun[LOBI_GUN(velocity)]), gun[LOBI_GUN(inherit)]);
}

/* Returns the first root of constant - 2 closing x + quadratic x^2, or some positive, finite value if it has none. */
SIMD_INLINE wide SIMD(first_root)(wide constant, wide closing, wide discriminant)
{
    const wide value = greater(constant, splat(LOBI_MIN_TERM));
    const wide sum = add(closing, square_root(greater(discriminant, splat(0))));
    return divide(value, greater(sum, mul(value, splat(0x1p-24f))));
}

/* Sets up the problem. The first estimate is the root of distance^2 - radius^2 without its x^3 and x^4 terms. */
SIMD_INLINE SIMD(problem) SIMD(problem_of)(const wide *gun, const wide *body, bool has_physics)
{
    const wide_vec gravity = vec_at(&gun[LOBI_GUN(acceleration)]);
    const wide_vec target_velocity = vec_at(&body[LOBI_BODY(velocity)]);
    const wide barrel = gun[LOBI_GUN(barrel)];
    SIMD(problem) p;
    p.offset = vec_sub(vec_at(&body[LOBI_BODY(position)]), vec_at(&gun[LOBI_GUN(position)]));
    p.velocity = vec_sub(target_velocity, SIMD(inherited)(gun));
    p.bend = vec_sub(vec_at(&body[LOBI_BODY(acceleration)]), gravity);
    p.speed = gun[LOBI_GUN(speed)];
    p.drag = gun[LOBI_GUN(physics.drag)];
    if (has_physics) {
        const wide gain = gun[LOBI_GUN(physics.velocity_gain)];
        p.velocity = vec_sub(p.velocity, vec_add_scaled(vec_scale(SIMD(inherited)(gun), gain), gravity,
                                                        gun[LOBI_GUN(physics.head_start)]));
        p.bend = vec_add(p.bend, vec_sub(vec_scale(target_velocity, p.drag),
                                         vec_scale(gravity, gun[LOBI_GUN(physics.acceleration_gain)])));
        p.speed = add_product(p.speed, p.speed, gain);
    }
    p.bend = vec_scale(p.bend, splat(0.5f));
    p.constant = sub(vec_dot(p.offset, p.offset), mul(barrel, barrel));
    p.linear = sub(vec_dot(p.offset, p.velocity), mul(barrel, p.speed));
    p.quadratic = sub(vec_dot(p.velocity, p.velocity), mul(p.speed, p.speed));
    p.offset_bend = vec_dot(p.offset, p.bend);
    p.velocity_bend = vec_dot(p.velocity, p.bend);
    p.bend_bend = vec_dot(p.bend, p.bend);
    const wide full_quadratic = add(p.quadratic, add(p.offset_bend, p.offset_bend));
    p.coast = SIMD(first_root)(p.constant, sub(splat(0), p.linear),
                               sub(mul(p.linear, p.linear), mul(full_quadratic, p.constant)));
    return p;
}

/* How drag changes the bend's term: x^2 becomes x^2 stretch, and its derivative 2 x becomes x (stretch + slope). */
typedef struct SIMD(drag_terms) {
    wide kept, stretch, slope;
} SIMD(drag_terms);

/* stretch = 2 (-ln(1 - z) - z) / z^2, where z is the fraction of velocity lost. It is summed as a series for atanh. */
SIMD_INLINE SIMD(drag_terms) SIMD(drag_terms_of)(const SIMD(problem) * p, bool precise)
{
    const wide lost = lesser(mul(p->drag, p->coast), splat(LOBI_MAX_LOSS));
    const wide kept = sub(splat(1), lost);
    const wide fraction = divide(splat(2), sub(splat(2), lost));
    const wide y = mul(mul(lost, splat(0.5f)), fraction);
    const wide y2 = mul(y, y);
    const wide y4 = mul(y2, y2);
    wide series = add_product(add_product(splat(1.0f / 3), y2, splat(1.0f / 5)), y4,
                              add_product(splat(1.0f / 7), y2, splat(1.0f / 9)));
    if (precise) {
        const wide tail = add_product(add_product(splat(1.0f / 11), y2, splat(1.0f / 13)), y4,
                                      add_product(splat(1.0f / 15), y2, splat(1.0f / 14.2f)));
        series = add_product(series, mul(y4, y4), tail); /* 14.2 in place of 17 makes up for omitted terms */
    }
    const wide stretch = add_product(fraction, mul(mul(fraction, fraction), y), series);
    return (SIMD(drag_terms)){kept, stretch, sub(divide(splat(2), kept), stretch)};
}

/* Improves the estimate of x. It fits a quadratic in x^2 that has the value and slope of distance^2 - radius^2 at the
 * estimate, and moves to that fit's first root. Returns whether the fit has a root. */
SIMD_INLINE wide_mask SIMD(refine)(SIMD(problem) * p, bool has_physics)
{
    const wide x = p->coast;
    wide linear = p->linear;
    wide quadratic = p->quadratic;
    wide offset_bend = p->offset_bend;
    wide cubic = p->velocity_bend;
    wide quartic = p->bend_bend;
    if (has_physics) { /* replace the path under drag by the parabola with the same value and slope at x */
        const SIMD(drag_terms) terms = SIMD(drag_terms_of)(p, false);
        const wide shift = mul(x, sub(terms.stretch, terms.slope));
        const wide shifted = add_product(cubic, quartic, shift);
        linear = add_product(linear, offset_bend, shift);
        quadratic = add_product(quadratic, add(cubic, shifted), shift);
        offset_bend = mul(offset_bend, terms.slope);
        cubic = mul(shifted, terms.slope);
        quartic = mul(quartic, mul(terms.slope, terms.slope));
    }
    /* The fit is a x^4 - 2 b x^2 + constant. All three are multiplied by the estimate, which avoids a division. */
    const wide a = add_product(cubic, quartic, x);
    const wide even = add(quadratic, add(offset_bend, offset_bend));
    const wide b =
        add_product(mul(linear, splat(-0.5f)), add_product(mul(even, splat(-0.5f)), mul(cubic, splat(-0.5f)), x), x);
    const wide constant = mul(add_product(p->constant, linear, x), x);
    const wide discriminant = sub(mul(b, b), mul(a, constant));
    p->coast = square_root(SIMD(first_root)(constant, b, discriminant));
    return both(at_most(splat(0), discriminant), at_most(splat(0), b));
}

/* Stores a vector with its tiny components zeroed, so that no result depends on how the processor treats subnormals. */
SIMD_INLINE void SIMD(store_vec)(wide *three, wide_vec v)
{
    three[0] = zero_unless(at_most(splat(LOBI_MIN_TERM), magnitude(v.x)), v.x);
    three[1] = zero_unless(at_most(splat(LOBI_MIN_TERM), magnitude(v.y)), v.y);
    three[2] = zero_unless(at_most(splat(LOBI_MIN_TERM), magnitude(v.z)), v.z);
}

/* The last Newton step. `needed` is the target's offset from the wavefront's centre, divided by x. At a meeting it
 * equals the shot's direction * (speed + barrel / x). */
typedef struct SIMD(last_step) {
    wide_vec needed, change; /* `change` is the derivative of `needed` by x, times x */
    wide per_coast, length;  /* 1 / x, and speed + barrel / x */
    wide step, lag, kept;    /* the step / x; the time of flight - x; the fraction of velocity left */
    wide_mask proved;
} SIMD(last_step);

/* Takes a Newton step, and proves the root. Along the shot's direction, the gap is either convex or concave in x. So if
 * it starts positive and falls through this root, it has no earlier root, and nor has the true gap. */
SIMD_INLINE SIMD(last_step) SIMD(last_step_of)(const SIMD(problem) * p, wide barrel, bool has_physics)
{
    const wide x = p->coast;
    const SIMD(drag_terms) terms =
        has_physics ? SIMD(drag_terms_of)(p, true) : (SIMD(drag_terms)){splat(1), splat(1), splat(1)};
    const wide stretched = has_physics ? mul(x, terms.stretch) : x;
    SIMD(last_step) last = {.per_coast = divide(splat(1), x), .kept = terms.kept};
    const wide_vec offset_per_x = vec_scale(p->offset, last.per_coast);
    const wide barrel_per_x = mul(barrel, last.per_coast);
    last.needed = vec_add(offset_per_x, vec_add_scaled(p->velocity, p->bend, stretched));
    last.change = vec_sub(vec_scale(p->bend, has_physics ? mul(x, terms.slope) : x), offset_per_x);
    last.length = add(p->speed, barrel_per_x);
    last.lag = mul(mul(mul(p->drag, splat(0.5f)), x), stretched);

    const wide length2 = mul(last.length, last.length);
    const wide least = mul(length2, splat(LOBI_MIN_CLOSING));
    const wide closing = sub(sub(splat(0), mul(last.length, barrel_per_x)), vec_dot(last.needed, last.change));
    last.step = divide(mul(sub(vec_dot(last.needed, last.needed), length2), splat(0.5f)), greater(closing, least));
    const wide_mask first = both(at_most(least, closing), at_most(add_product(least, last.length, barrel_per_x),
                                                                  vec_dot(last.needed, offset_per_x)));
    const wide terms2 = add(vec_dot(offset_per_x, offset_per_x), p->quadratic);
    const wide_mask exact = both(at_most(magnitude(last.step), splat(LOBI_MAX_LAST_STEP)),
                                 at_most(terms2, mul(mul(p->speed, p->speed), splat(LOBI_MAX_EXCESS2))));
    last.proved = both(both(first, exact), SIMD(is_within)(p->constant, LOBI_MIN_RANGE2, LOBI_MAX_RANGE2));
    last.proved = has_physics ? both(last.proved, at_most(mul(p->drag, x), splat(LOBI_MAX_LOSS))) : last.proved;
    return last;
}

/* Writes the shot except for its status, miss and delay, and returns whether it is proved. For accuracy, it aims at the
 * time of flight as rounded to a float, and adds small terms together before it adds them to large ones. */
SIMD_INLINE wide_mask SIMD(write_shot)(const wide *gun, const wide *body, const SIMD(problem) * p, bool has_physics,
                                       wide *shot)
{
    const SIMD(last_step) last = SIMD(last_step_of)(p, gun[LOBI_GUN(barrel)], has_physics);
    const wide extra_coast = mul(p->coast, last.step);
    const wide time = add(p->coast, has_physics ? add(last.lag, divide(extra_coast, last.kept)) : extra_coast);
    const wide beyond = sub(time, p->coast);
    const wide step = mul(has_physics ? mul(sub(beyond, last.lag), last.kept) : beyond, last.per_coast);

    const wide_vec correction = vec_scale(last.change, step);
    const wide old_barrel_per_x = mul(gun[LOBI_GUN(barrel)], last.per_coast);
    const wide barrel_per_x = sub(old_barrel_per_x, mul(old_barrel_per_x, step));
    const wide old_per_length = divide(splat(1), last.length);
    const wide per_length =
        add_product(old_per_length, mul(mul(old_per_length, old_per_length), old_barrel_per_x), step);
    const wide_vec direction = vec_scale(vec_add(last.needed, correction), per_length);
    const wide surplus = has_physics
                             ? add_product(barrel_per_x, gun[LOBI_GUN(speed)], gun[LOBI_GUN(physics.velocity_gain)])
                             : barrel_per_x;
    const wide_vec inherited = SIMD(inherited)(gun);
    const wide_vec velocity =
        vec_add(last.needed, vec_sub(vec_add(correction, inherited), vec_scale(direction, surplus)));
    const wide_vec mean_velocity = vec_add_scaled(vec_at(&body[LOBI_BODY(velocity)]),
                                                  vec_at(&body[LOBI_BODY(acceleration)]), mul(time, splat(0.5f)));
    shot[LOBI_SHOT(time)] = time;
    SIMD(store_vec)(&shot[LOBI_SHOT(point)], vec_add_scaled(vec_at(&body[LOBI_BODY(position)]), mean_velocity, time));
    SIMD(store_vec)(&shot[LOBI_SHOT(direction)], direction);
    const wide_vec origin = vec_add_scaled(vec_at(&gun[LOBI_GUN(position)]), direction, gun[LOBI_GUN(barrel)]);
    SIMD(store_vec)(&shot[LOBI_SHOT(origin)], origin);
    SIMD(store_vec)(&shot[LOBI_SHOT(velocity)], velocity);

    const wide lifetime = gun[LOBI_GUN(lifetime)];
    const wide_mask in_time =
        either(at_most(lifetime, splat(0)), at_most(mul(time, splat(1 + LOBI_PROOF_MARGIN)), lifetime));
    const wide_mask is_slow_target =
        at_most(vec_dot(mean_velocity, mean_velocity), mul(mul(p->speed, p->speed), splat(LOBI_MAX_EXCESS2)));
    /* If the shot is fired against the shooter's motion, the two velocities may cancel and leave mostly rounding. */
    const wide_mask uncancelled = at_most(vec_dot(inherited, inherited), vec_dot(velocity, velocity));
    return both(both(last.proved, uncancelled), both(in_time, is_slow_target));
}

/* Whether the target is proved out of reach. For any unit n, the speed needed is at least (n.offset - barrel) / x +
 * n.velocity + n.bend x, whose minimum over x has a closed form. That bound is nearly tight if n is the direction to
 * the target at the x where the first and last terms are equal. */
SIMD_INLINE wide_mask SIMD(is_out_of_reach)(const SIMD(problem) * p, wide barrel)
{
    const wide distance2 = greater(p->constant, splat(LOBI_MIN_RANGE2));
    const wide x2 = square_root(divide(distance2, greater(p->bend_bend, splat(LOBI_MIN_TERM))));
    const wide_vec n = vec_add_scaled(vec_add_scaled(p->offset, p->velocity, square_root(x2)), p->bend, x2);
    const wide length = square_root(vec_dot(n, n));
    const wide offset_term = sub(vec_dot(n, p->offset), mul(barrel, length));
    const wide bend_term = vec_dot(n, p->bend);
    const wide least = mul(add_product(distance2, barrel, barrel), splat(LOBI_MIN_CLOSING));
    const wide mean_term = mul(square_root(greater(offset_term, splat(0))), square_root(greater(bend_term, splat(0))));
    const wide needed = add(vec_dot(n, p->velocity), add(mean_term, mean_term));
    const wide_mask is_stable = both(both(at_most(least, offset_term), at_most(least, mul(bend_term, x2))),
                                     at_most(p->quadratic, mul(mul(p->speed, p->speed), splat(LOBI_MAX_EXCESS2))));
    const wide_mask in_range = both(SIMD(is_within)(p->constant, LOBI_MIN_RANGE2, LOBI_MAX_RANGE2),
                                    SIMD(is_within)(p->bend_bend, LOBI_MIN_RANGE2, LOBI_MAX_RANGE2));
    return both(both(is_stable, in_range), at_most(mul(mul(p->speed, length), splat(1 + LOBI_PROOF_MARGIN)), needed));
}
