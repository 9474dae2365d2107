/* Looks up, writes, checks and ages the legs of a path. Lookup by time is a binary search. */
#include "path.h"

static double next_leg_start(const lobi_path *path, int32_t index)
{
    if (index + 1 == path->count) {
        return LOBI_FLOAT_MAX;
    }
    return path->legs == NULL || index + 1 < path->given_count ? lobi_delay(&path->given[index + 1])
                                                               : path->legs[index + 1 - path->given_count].window.from;
}

lobi_leg lobi_given_leg(const lobi_path *path, int32_t index)
{
    LOBI_ASSERT(index >= 0 && index < path->given_count);
    lobi_leg leg = lobi_projectile_leg(&path->given[index]);
    leg.window.until = lobi_min(leg.window.until, next_leg_start(path, index));
    return leg;
}

int32_t lobi_leg_index_at(const lobi_path *path, double time)
{
    LOBI_ASSERT(path->count > 0);
    int32_t first = 0;
    for (int32_t last = path->count - 1; first < last;) {
        const int32_t middle = first + (last - first) / 2;
        if (next_leg_start(path, middle) <= time) {
            first = middle + 1;
        } else {
            last = middle;
        }
    }
    return first;
}

lobi_vec lobi_leg_velocity(const lobi_leg *leg, double time)
{
    const lobi_decay decay = lobi_decay_after(leg->curve.drag, time - leg->window.from);
    return leg->body != NULL ? lobi_engine_velocity(leg->body, decay) : lobi_velocity(&leg->curve, decay);
}

lob_status lobi_check_waypoints(const lob_waypoint *waypoints, int32_t count)
{
    lob_status status = lobi_check_array(waypoints, count);
    for (int32_t i = 0; status == LOB_OK && i < count; ++i) {
        status = lobi_check_finite(&waypoints[i], sizeof waypoints[i]);
        if (status == LOB_OK && i > 0 && waypoints[i].time < waypoints[i - 1].time) {
            status = LOB_BAD_ARGUMENT;
        }
    }
    return status;
}

/* ---- Writing and checking the caller's legs ---- */

/* Rounds a duration up to a float. It never returns 0, which as a lifetime means for ever. */
static float lifetime_for(double duration)
{
    const float below = lobi_round_down(lobi_clamp(duration, (double)FLT_MIN, LOBI_FLOAT_MAX));
    return (double)below < duration ? lobi_saturate((double)below * (1 + 2 * LOBI_HALF_ULP)) : below;
}

static void append_leg(lobi_leg_writer *writer, lob_body body, float delay, float lifetime)
{
    if (writer->total < writer->capacity) {
        writer->legs[writer->total] = (lob_leg){
            body, writer->radius, delay, lifetime, writer->layers, .gravity = writer->gravity, .kind = writer->kind};
    }
    ++writer->total;
}

static lob_body body_from_curve(const lobi_curve *curve, const lob_body *engine)
{
    if (engine != NULL) {
        return (lob_body){lobi_to_vec3(curve->position), lobi_to_vec3(lobi_stored_velocity(engine, curve->velocity)),
                          engine->acceleration, engine->physics};
    }
    return (lob_body){lobi_to_vec3(curve->position),
                      lobi_to_vec3(curve->velocity),
                      lobi_to_vec3(curve->acceleration),
                      {.drag = lobi_saturate(curve->drag)}};
}

void lobi_write_leg(lobi_leg_writer *writer, const lobi_leg *leg, const lob_body *engine)
{
    const bool endless = leg->window.until >= LOBI_FLOAT_MAX;
    const float delay = lobi_round_down(lobi_clamp(leg->window.from, 0, LOBI_FLOAT_MAX));
    const double duration = (double)lobi_round_down(lobi_clamp(leg->window.until, 0, LOBI_FLOAT_MAX)) - (double)delay;
    if (duration > 0 || endless) {
        const lobi_curve curve = lobi_curve_from(leg, (double)delay);
        const bool as_given = leg->body != NULL && (double)delay == leg->window.from;
        append_leg(writer, as_given ? *leg->body : body_from_curve(&curve, engine), delay,
                   endless ? 0 : lifetime_for(duration));
    }
}

void lobi_write_instant(lobi_leg_writer *writer, const lob_body *body, double time)
{
    append_leg(writer, *body, lobi_round_down(time), FLT_MIN);
}

lob_list lobi_legs_written(const lobi_leg_writer *writer)
{
    if (writer->total > writer->capacity) {
        return (lob_list){writer->capacity > 0 ? LOB_CUT_SHORT : LOB_OK, writer->capacity, writer->total};
    }
    return (lob_list){writer->total > 0 ? LOB_OK : LOB_NONE, writer->total, writer->total};
}

/* Detects a zeroed slot at the end of a buffer, which would pass for a leg at the origin and hide all earlier legs. */
static bool is_zeroed_leg(const lob_leg *leg)
{
    const unsigned char *bytes = (const unsigned char *)leg;
    size_t zeros = 0;
    while (zeros < sizeof *leg && bytes[zeros] == 0) {
        ++zeros;
    }
    return zeros == sizeof *leg;
}

lob_status lobi_check_legs(const lob_leg *legs, int32_t count)
{
    lob_status status = lobi_check_array(legs, count);
    for (int32_t i = 0; status == LOB_OK && i < count; ++i) {
        status = lobi_check_projectile(&legs[i]);
        if (status == LOB_OK && i > 0 && lobi_delay(&legs[i]) < lobi_delay(&legs[i - 1])) {
            status = LOB_BAD_ARGUMENT;
        }
    }
    return status == LOB_OK && count > 1 && is_zeroed_leg(&legs[count - 1]) && !is_zeroed_leg(legs) ? LOB_BAD_ARGUMENT
                                                                                                    : status;
}

lob_body lob_path_at(const lob_leg *legs, int32_t count, float time)
{
    const lob_status status =
        lobi_first_error(lobi_check_target(legs, count), lobi_is_limit(time) ? LOB_OK : LOB_NOT_FINITE);
    if (status < 0) {
        return lobi_refused_body(status);
    }
    double when = lobi_limit(time);
    const lobi_path path = lobi_given_path(legs, count);
    const lobi_leg leg = lobi_leg_clamping_time(&path, &when);
    lob_body body = *leg.body;
    body.position = lobi_to_vec3(lobi_curve_from(&leg, when).position);
    body.velocity = lobi_to_vec3(lobi_leg_velocity(&leg, when));
    return body;
}

/* Returns the leg as it is `dt` later. The leg must not have ended by then. */
static lob_leg advanced_leg(lob_leg leg, double dt)
{
    const double elapsed = dt - lobi_delay(&leg);
    leg.delay = lobi_to_float(lobi_max(-elapsed, 0));
    if (elapsed > 0) {
        leg.body = lob_advance(&leg.body, (float)elapsed);
        leg.lifetime = leg.lifetime > 0 ? lifetime_for(lobi_limit(leg.lifetime) - elapsed) : 0;
    }
    leg.lifetime = (float)lobi_limit(leg.lifetime);
    return leg;
}

lob_list lob_path_advance(lob_leg *legs, int32_t count, float dt)
{
    const lob_status status = lobi_first_error(lobi_check_legs(legs, count), lobi_check_limit(dt));
    if (status < 0) {
        return lobi_no_list(status);
    }
    const lobi_path path = lobi_given_path(legs, count);
    int32_t kept = 0;
    bool joined = false; /* whether the last leg kept had no gap before leg i */
    for (int32_t i = 0; i < count; ++i) {
        const lobi_window window = lobi_leg_of(&path, i).window;
        if (window.until > lobi_limit(dt) || (window.from >= lobi_limit(dt) && window.until >= window.from)) {
            const lob_leg leg = advanced_leg(legs[i], lobi_limit(dt));
            lob_leg *last = &legs[kept > 0 ? kept - 1 : 0];
            if (joined && lobi_projectile_leg(last).window.until < (double)leg.delay) { /* rounding opened a gap */
                last->lifetime = lifetime_for((double)leg.delay - (double)last->delay);
            }
            joined = i + 1 < count && window.until >= lobi_delay(&legs[i + 1]);
            legs[kept++] = leg;
        }
    }
    return (lob_list){kept > 0 ? LOB_OK : LOB_NONE, kept, kept};
}
