#include "wish.h"

#include "exposure.h"
#include "walls.h"

/* A cause objects to a wish that it would hit within the first of these many horizons: any sooner, and the agent would
 * start and stop by turns. */
enum { OBJECTING_HORIZONS = 4, MOST_STOPS = 48 };

static void add_outcome(const lobi_situation *s, lobi_wish *wish, const lobi_course *free, lobi_wall wall)
{
    lobi_course *course = &wish->courses[wish->count++];
    *course = *free;
    if (wall.time < LOBI_NEVER) {
        lobi_block_course(&s->gait, (double)lobi_round_down(wall.time), wall.normal, course);
    }
}

void lobi_follow_wish(lobi_situation *s, lobi_wish *wish)
{
    const lobi_plan plan = lobi_wish_plan(s->agent);
    lobi_follow_plan(&s->gait, &plan, wish->courses);
    wish->count = 1;
    wish->wall_time = LOBI_NEVER;
    if (!s->has_world) {
        return;
    }
    const lobi_wall solid = lobi_first_solid(s, wish->courses, s->horizon, s->outer_radius);
    const lobi_wall level = lobi_first_level_wall(s, wish->courses, s->horizon, 0);
    const lobi_wall wall = solid.time < level.time ? solid : level;
    if (wall.time < LOBI_NEVER) {
        const lobi_course free = wish->courses[0];
        wish->count = 0;
        wish->wall_time = wall.time;
        add_outcome(s, wish, &free, (lobi_wall){wall.time, lobi_zero()});
        add_outcome(s, wish, &free,
                    (lobi_wall){wall.time, lobi_unit_or(lobi_flatten(wall.normal, s->gait.up), lobi_zero())});
        if (s->probe.status != LOB_OK) { /* it is no wall, but the end of the sweeps */
            add_outcome(s, wish, &free, (lobi_wall){LOBI_NEVER, lobi_zero()});
        } else if (s->inner_radius < s->outer_radius && solid.time < level.time) {
            const double surely = lobi_min(lobi_first_solid(s, &free, s->horizon, s->inner_radius).time, level.time);
            add_outcome(s, wish, &free, (lobi_wall){surely, lobi_zero()});
        }
    }
}

int32_t lobi_mark_wish_hits(lobi_situation *s, const lobi_wish *wish, double margin)
{
    int32_t first = -1;
    for (int32_t i = 0; i < wish->count; ++i) {
        const int32_t found = lobi_mark_hits(s, &wish->courses[i], margin);
        first = first < 0 ? found : first;
    }
    return first;
}

/* A guard that walks back to its post stops there, and would otherwise step into the lane again. */
static bool hits_a_stop(lobi_situation *s, lobi_threat *threat, const lobi_course *course, double margin)
{
    const lobi_path way = lobi_path_of(course->legs, course->count);
    const double pace = lobi_length(lobi_flatten(lobi_widen(s->agent->wish), s->gait.up));
    const double interval = lobi_max(lobi_min(s->half_width / (pace + LOBI_LEAST_LENGTH), s->horizon), s->gait.dt);
    lobi_course standing = {.count = 1};
    for (int32_t stop = 1; stop <= MOST_STOPS && stop * interval <= s->horizon; ++stop) {
        standing.legs[0] =
            lobi_straight_leg(lobi_position_at(&way, stop * interval), lobi_zero(), stop * interval, LOBI_FLOAT_MAX);
        if (lobi_time_of_hit(s, threat, &standing, margin, LOBI_FLOAT_MAX) < LOBI_NEVER) {
            return true;
        }
    }
    return false;
}

bool lobi_cause_objects(lobi_situation *s, const lobi_wish *wish, double margin)
{
    const double until = lobi_min(OBJECTING_HORIZONS * s->horizon, LOBI_FLOAT_MAX);
    for (int32_t i = 0; i < s->count; ++i) {
        lobi_threat *threat = &s->threats[i];
        if (threat->is_cause &&
            (lobi_time_of_hit(s, threat, wish->courses, margin, until) < LOBI_NEVER ||
             (s->tests_left > LOB_STEER_MAX_TESTS / 2 && hits_a_stop(s, threat, wish->courses, margin)))) {
            return true;
        }
    }
    return false;
}
