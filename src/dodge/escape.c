#include "escape.h"

#include "penetration.h"

/* A run down a threat's own lane never clears it, so few jumps are spent on hits beyond the horizon. */
enum { MOST_JUMPS = 48, MOST_LATE_JUMPS = 6 };

/* The share of a threat's flight that stands in for the size of an agent that has none. */
#define SLIVER LOBI_TINY(12)

/* How much further to run from `place`, where it was struck. */
static double way_past(const lobi_runner *runner, lobi_vec place, lobi_vec direction, lobi_strike strike)
{
    const lobi_overlap overlap = {
        strike.threat, strike.time,    lobi_line(place, lobi_zero()),
        runner->shape, runner->margin, strike.time > runner->horizon ? LOBI_FLOAT_MAX : runner->horizon};
    /* The slack keeps the move safe when it is checked again a frame later. */
    const double slack = ((double)runner->shape->radius + (double)strike.threat->radius + runner->margin) / 64;
    return lobi_penetration_along(&overlap, direction) + slack;
}

/* A sharp corner holds no ball to measure by, so jumps lengthen with their count. */
static double shortest_jump(const lobi_runner *runner, lobi_strike strike, int32_t count)
{
    const double sliver = SLIVER * lobi_size(lobi_widen(strike.threat->body.velocity)) * strike.time;
    return (runner->bound + sliver) * count / 64;
}

lobi_escape lobi_judge_run(const lobi_runner *runner, lob_vec3 direction, float distance, lobi_strike strike)
{
    if (strike.time > runner->horizon) {
        return (lobi_escape){strike.time < LOBI_NEVER ? LOBI_POSTPONES : LOBI_CLEARS, direction, distance, 0, 0};
    }
    /* A blast, or a cloud that already holds it, strikes every run at the same time. Look at the blast's instant, or
     * at when the agent has run its own size. */
    const lobi_run run = lobi_run_of(runner, lobi_widen(direction), (double)distance);
    const lobi_path path = lobi_path_of(run.legs, LOBI_RUN_LEGS);
    const lobi_leg threat = lobi_projectile_leg(strike.threat);
    const double then =
        lobi_min(strike.time + (runner->speed > 0 ? runner->bound / runner->speed : 0), threat.window.until);
    const double separation =
        lobi_length(lobi_sub(lobi_position_at(&path, then), lobi_curve_from(&threat, then).position));
    return (lobi_escape){LOBI_STRUCK, direction, distance, lobi_round_down(strike.time), lobi_saturate(separation)};
}

lobi_escape lobi_escape_along(const lobi_watchlist *watchlist, lobi_strike stopped, lob_vec3 direction, bool safe_only)
{
    const lobi_runner *runner = &watchlist->runner;
    const lobi_vec unit = lobi_unit(lobi_widen(direction));
    lobi_strike strike = stopped;
    lobi_strike latest = {stopped.threat, -1};
    float distance = 0;
    float best = 0;
    for (int32_t jumps = 1, late_jumps = 0; jumps <= MOST_JUMPS && late_jumps < MOST_LATE_JUMPS; ++jumps) {
        const lobi_vec place = lobi_add_scaled(runner->start, unit, (double)distance);
        const double jump = lobi_max(way_past(runner, place, unit, strike), shortest_jump(runner, strike, jumps));
        distance = lobi_to_float(lobi_min((double)distance + jump, runner->reach));
        const lobi_run run = lobi_run_of(runner, unit, (double)distance);
        strike = lobi_first_strike(watchlist, &run, safe_only);
        late_jumps += strike.time > runner->horizon;
        if (strike.time >= LOBI_NEVER || (strike.time > latest.time && latest.time <= runner->horizon)) {
            latest = strike;
            best = distance;
        }
        const bool struck_on_the_way = strike.time < lobi_arrival(&run) * (1 - 4 * LOBI_HALF_ULP);
        if (strike.time >= LOBI_NEVER || struck_on_the_way || (double)distance >= runner->reach) {
            break;
        }
    }
    return lobi_judge_run(runner, direction, best, latest);
}
