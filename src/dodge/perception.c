/* Fills the threat list with the shots that could touch the agent soonest, that it has seen, and that it has had time
 * to react to. The shots that do not fit are looked for again along each course that matters. */
#include "perception.h"

#include "../math/elementary.h"

/* More than the error of lob's cosine, so that a shot on the view cone's edge is seen. */
#define COSINE_ERROR LOBI_TINY(48)

/* How many indices to either side of its last one a dodged shot is looked for, if it is not in the threat list. */
enum { MAX_INDEX_DRIFT = 256 };

/* The most dropped shots that are added for one leg of a course. If more may hit, the leg counts as hit. */
enum { MAX_DROPPED_PER_LEG = 16 };

/* Whatever the agent does, at time t it is within radius + min(speed x t, range) of where it is at time 0. */
typedef struct agent_envelope {
    double radius, speed, range;
} agent_envelope;

typedef struct shot_gatherer {
    lobi_scene *s;
    const lobi_memory *memory;
    agent_envelope envelope;
    lobi_soonest found;
} shot_gatherer;

/* Returns a lower bound on when a leg can touch the agent: when it meets the envelope. */
static double earliest_touch(const shot_gatherer *g, int32_t index)
{
    const agent_envelope *e = &g->envelope;
    const lob_projectile *shot = &g->s->shots[index];
    const lobi_ball ball = lobi_ball_of(shot, e->radius + lobi_reach_of_blast(g->s, index));
    const double from = ball.leg.window.from;
    const double duration = lobi_min(ball.leg.window.until, g->s->horizon) - from;
    lobi_pair pair = {.ball = ball.leg.curve, .radius = ball.radius + e->speed * from, .growth = e->speed};
    pair.ball.position = lobi_sub(pair.ball.position, g->s->body.position);
    const double outside = lobi_length2(pair.ball.position) - pair.radius * pair.radius;
    if (pair.ball.drag == 0 && lobi_is_zero(pair.ball.acceleration)) {
        const double closing = lobi_dot(pair.ball.position, pair.ball.velocity) - pair.radius * e->speed;
        const double time =
            outside > 0 ? lobi_first_root(outside, closing, lobi_length2(pair.ball.velocity) - e->speed * e->speed).at
                        : 0;
        return time <= duration ? from + time : LOBI_NEVER;
    }
    const double fastest = lobi_length(pair.ball.velocity) + lobi_length(pair.ball.acceleration) * duration;
    const double soonest =
        from + (lobi_length(pair.ball.position) - pair.radius) / (fastest + e->speed + LOBI_MIN_LENGTH);
    if (g->found.total > g->found.count && soonest > (double)g->found.hits->time) { /* sooner shots fill the list */
        return soonest;
    }
    const lobi_leg here = lobi_straight_leg(g->s->body.position, lobi_zero(), 0, g->s->horizon);
    const double entry =
        lobi_contact_time(&ball, &here, 1, &(lob_shape){.radius = lobi_saturate(e->range)}, here.window);
    return lobi_max(entry, soonest);
}

/* Returns the position of a shot's sighting in the memory, or memory->count if there is none. Shots come in much the
 * same order at each call, so the search starts after the renewed sightings, and wraps round. */
static int32_t find_sighting(const lobi_scene *s, const lobi_memory *memory, int32_t index)
{
    const uint32_t current = lobi_shot_id(s, index);
    const uint32_t lowest = lobi_lowest_past_id(s, current);
    int32_t found = memory->count;
    for (int32_t i = 0; i < memory->count; ++i) {
        const int32_t entry = i + memory->seen - (i + memory->seen < memory->count ? 0 : memory->count);
        const uint32_t id = memory->sightings[entry].id;
        if (id == current) {
            return entry;
        }
        found = id >= lowest && id < current ? entry : found;
    }
    return found;
}

static bool is_in_view(const lobi_scene *s, int32_t index)
{
    const lob_agent *agent = s->agent;
    const lobi_vec offset = lobi_sub(lobi_widen(s->shots[lobi_first_leg_of(s, index)].body.position), s->body.position);
    const lobi_vec facing = lobi_widen(agent->facing);
    const double distance = lobi_length(offset);
    const double half_angle = 0.5 * (double)agent->field_of_view;
    if (agent->range > 0 && agent->range < LOB_FOREVER && distance > (double)agent->range) {
        return false;
    }
    return half_angle == 0 || half_angle >= LOBI_PI ||
           lobi_dot(offset, facing) >=
               (lobi_sincos_of(half_angle).cosine - COSINE_ERROR) * distance * lobi_length(facing);
}

/* Shots that the agent cannot see and has not seen are skipped, so that they never evict a known one. */
static void gather_shot(void *context, int32_t index)
{
    shot_gatherer *g = context;
    const double earliest = earliest_touch(g, index);
    if (earliest <= g->s->horizon &&
        (is_in_view(g->s, index) || find_sighting(g->s, g->memory, index) < g->memory->count)) {
        lobi_keep_if_soon(&g->found, (lob_scan_hit){index, lobi_round_down(earliest)});
    }
}

/* Returns how far the agent can rise or fall within the horizon. */
static double vertical_range(const lobi_scene *s)
{
    const lobi_controller *c = &s->controller;
    const double launch = lobi_max(lobi_max(s->body.rise, c->jump_speed), 0);
    const double pull = fabs(c->gravity) * s->horizon * (s->horizon + c->dt) / 2;
    const double rise = c->gravity < 0 ? launch * launch / (-2 * c->gravity) : launch * s->horizon + pull;
    return lobi_max(rise, lobi_min(s->body.altitude, lobi_max(-s->body.rise, 0) * s->horizon + pull));
}

/* Bounds all that the agent can do within the horizon: run, dash, jump and climb. agent.reach may cap the range. */
static agent_envelope envelope_of_agent(const lobi_scene *s, const lobi_memory *memory)
{
    const lob_agent *agent = s->agent;
    const lobi_controller *c = &s->controller;
    const double now = lobi_length(s->body.run);
    const double wish = lobi_length(lobi_widen(s->wish));
    const double speed = lobi_max(lobi_max(c->top_speed, (double)agent->crouch_speed), lobi_max(wish, now));
    const double dash = lobi_max(c->dash_speed - speed, 0) * c->dash_steps * c->step;
    double range = speed * s->horizon;
    if (agent->reach > 0 && s->body.altitude == 0 && c->jump_speed == 0) {
        const double to_anchor =
            memory->status != LOB_NONE ? lobi_length(lobi_sub(lobi_widen(memory->anchor), s->body.position)) : 0;
        const double braking = now * (lobi_time_to_reach(&s->body, lobi_zero()) + c->lag * c->step);
        const double aside = lobi_limit(agent->reach) + to_anchor;
        range = lobi_min(range, lobi_sqrt(aside * aside + wish * wish * s->horizon * s->horizon) + braking);
    }
    const double radius = s->size + (double)agent->margin + (double)agent->crouch + 2 * s->slop + vertical_range(s);
    const bool may_climb = !lobi_is_zero(s->up) && (s->has_world || s->body.rise > 0);
    const double climb = may_climb ? lobi_sqrt(1 + lobi_max_gradient(agent) * lobi_max_gradient(agent)) : 1;
    return (agent_envelope){radius + (may_climb ? lobi_step_height(s) : 0) + climb * dash, climb * speed,
                            climb * range};
}

int32_t lobi_gather_shots(lobi_scene *s, const lobi_memory *memory, lob_scan_hit nearby[LOB_STEER_MAX_THREATS])
{
    if (s->grid == NULL) {
        return 0;
    }
    shot_gatherer g = {s, memory, envelope_of_agent(s, memory), {nearby, LOB_STEER_MAX_THREATS, 0, 0}};
    lobi_scan_along(s->grid, lobi_line(s->body.position, lobi_zero()), (lobi_window){0, s->horizon},
                    g.envelope.radius + g.envelope.range, s->agent->ignore_layers, gather_shot, &g);
    s->has_overflow = g.found.total > g.found.count;
    s->known_radius = g.envelope.range < g.envelope.speed * s->horizon ? g.envelope.range : LOBI_FLOAT_MAX;
    return g.found.count;
}

/* Conservative advancement, backwards from the horizon. */
double lobi_end_of_danger(const lobi_scene *s, const lobi_memory *memory)
{
    const agent_envelope e = envelope_of_agent(s, memory);
    double latest = 0;
    for (int32_t i = 0; i < s->count && latest < s->horizon; ++i) {
        const lobi_ball ball = lobi_ball_of_threat(s, &s->threats[i], e.radius);
        double time = lobi_min(ball.leg.window.until, s->horizon);
        const double closing = e.speed + lobi_length(ball.leg.curve.velocity) +
                               lobi_length(ball.leg.curve.acceleration) * time + LOBI_MIN_LENGTH;
        for (int32_t k = 0; k < 4 && time > lobi_max(latest, ball.leg.window.from); ++k) {
            const double distance = lobi_length(lobi_sub(lobi_curve_from(&ball.leg, time).position, s->body.position));
            time -= lobi_max(distance - ball.radius - e.speed * time, 0) / closing;
        }
        latest = lobi_max(latest, time);
    }
    return latest;
}

/* Tests the line of sight to a shot. The ray stops a little short, since a shot may lie on a surface. */
static bool has_line_of_sight(lobi_scene *s, int32_t index)
{
    const lob_vec3 position = s->shots[lobi_first_leg_of(s, index)].body.position;
    const lobi_vec back = lobi_sub(s->body.position, lobi_widen(position));
    const double short_by = lobi_min(s->half_width / 8 / (lobi_length(back) + LOBI_MIN_LENGTH), 1);
    return !s->has_world || lobi_is_ray_free(s, LOB_SWEEP_SIGHT, s->body.position,
                                             lobi_add_scaled(lobi_widen(position), back, short_by), 0, false);
}

/* Appends a threat to the list, and its bounds to the blocks that the sieve reads. */
static void append_threat(lobi_scene *s, const lobi_threat *threat)
{
    LOBI_ASSERT(s->count < LOBI_THREAT_SLOTS);
    const lob_projectile *shot = &s->shots[threat->index];
    lobi_bounds bounds;
    if (!lobi_is_burst(threat)) {
        bounds = lobi_bounds_of_shot(shot, shot->radius, lobi_max(lobi_flight_window(shot, 0, s->horizon).until, 0));
    } else {
        const lob_vec3 centre = lobi_to_vec3(lobi_ball_of_threat(s, threat, 0).leg.curve.position);
        bounds = lobi_bounds_of_line(centre, (lob_vec3){0, 0, 0}, threat->burst_radius, 0);
    }
    lobi_block *block = &s->bounds[s->count / LOBI_BLOCK];
    if (s->count % LOBI_BLOCK == 0) { /* the sieve reads a block whole */
        *block = (lobi_block){.indices = {0}};
    }
    for (int32_t field = 0; field < LOBI_RADIUS; ++field) {
        block->fields[field][s->count % LOBI_BLOCK] = bounds.fields[field];
    }
    block->fields[LOBI_RADIUS][s->count % LOBI_BLOCK] = lobi_slot_radii(&bounds, &s->grid->job);
    s->threats[s->count++] = *threat;
}

/* Lists a leg and its bursts. Returns false if there is no room. */
static bool list_threat(lobi_scene *s, lob_scan_hit shot)
{
    if (s->count + 1 + LOBI_MAX_BURSTS > LOBI_THREAT_SLOTS) {
        s->has_overflow = true;
        return false;
    }
    lobi_threat parts[1 + LOBI_MAX_BURSTS];
    parts[0] = lobi_threat_of(s, shot.index, (double)shot.time);
    const int32_t count = 1 + lobi_list_bursts(s, shot.index, &parts[1]);
    for (int32_t i = 0; i < count; ++i) {
        append_threat(s, &parts[i]);
    }
    return true;
}

/* Renews the sighting at `entry`, or makes one for a new shot in sight. Returns whether the agent has reacted to it. */
static bool renew_sighting(lobi_scene *s, lobi_memory *memory, int32_t index, int32_t entry, float reaction)
{
    lobi_sighting *sightings = memory->sightings;
    if (entry == memory->count) {
        if (!has_line_of_sight(s, index)) {
            return false;
        }
        if (memory->seen == LOBI_MAX_SIGHTINGS) {
            return true;
        }
        entry = memory->count < LOBI_MAX_SIGHTINGS ? memory->count++ : memory->count - 1;
        sightings[entry].delay = reaction;
    }
    const lobi_sighting found = {lobi_shot_id(s, index),
                                 (float)lobi_min((double)sightings[entry].delay, (double)s->agent->reaction)};
    if (entry >= memory->seen) {
        sightings[entry] = sightings[memory->seen];
        entry = memory->seen++;
    }
    sightings[entry] = found;
    return found.delay <= 0;
}

/* Shots that were seen before go in the first pass, so that a new shot cannot evict the sighting of one still near. */
void lobi_notice_shots(lobi_scene *s, lobi_memory *memory, lob_scan_hit *nearby, int32_t count)
{
    for (int32_t pass = 0; pass < 2; ++pass) {
        int32_t unseen = 0;
        for (int32_t i = 0; i < count; ++i) {
            const int32_t entry = find_sighting(s, memory, nearby[i].index);
            if (pass == 0 && entry == memory->count) {
                nearby[unseen++] = nearby[i];
            } else if (renew_sighting(s, memory, nearby[i].index, entry, s->agent->reaction)) {
                list_threat(s, nearby[i]);
            }
        }
        count = unseen;
    }
}

static bool is_threat_listed(const lobi_scene *s, int32_t index)
{
    int32_t slot = 0;
    while (slot < s->count && s->threats[slot].index != index) {
        ++slot;
    }
    return slot < s->count;
}

/* The search for the dropped shots that may hit one leg of a course. */
typedef struct dropped_search {
    lobi_scene *s;
    const lobi_memory *memory;
    const lobi_leg *leg;
    double room;
    lobi_soonest found;
} dropped_search;

static void gather_dropped_shot(void *context, int32_t index)
{
    dropped_search *d = context;
    lobi_scene *s = d->s;
    if (s->steps_left >= 0 && !is_threat_listed(s, index)) {
        const lobi_ball ball = lobi_ball_of(&s->shots[index], d->room + lobi_reach_of_blast(s, index));
        const double time = lobi_contact_time(&ball, d->leg, 1, &s->shape, (lobi_window){0, s->horizon});
        s->steps_left -= 1 + lobi_contact_cost(&ball, d->leg, &s->shape);
        if (time < LOBI_NEVER && (is_in_view(s, index) || find_sighting(s, d->memory, index) < d->memory->count)) {
            lobi_keep_if_soon(&d->found, (lob_scan_hit){index, lobi_round_down(time)});
        }
    }
}

double lobi_add_dropped_threats(lobi_scene *s, lobi_memory *memory, const lobi_course *course, float reaction)
{
    const double room =
        lobi_strict_margin(s) + course->blur + course->doubt + (course->crouched > 0 ? (double)s->agent->crouch : 0);
    double unlisted = LOBI_NEVER;
    for (int32_t i = 0;
         i < course->count && s->has_overflow && course->legs[i].window.from <= lobi_min(s->horizon, unlisted); ++i) {
        const lobi_leg *leg = &course->legs[i];
        const lobi_window window = {leg->window.from, lobi_min(leg->window.until, s->horizon)};
        lob_scan_hit hits[MAX_DROPPED_PER_LEG];
        dropped_search d = {s, memory, leg, room, {hits, MAX_DROPPED_PER_LEG, 0, 0}};
        s->steps_left -= LOBI_LEG_COST + s->grid->count / (4 * LOBI_REJECTS_PER_STEP);
        lobi_scan_along(s->grid, leg->curve, window, s->size + room, s->agent->ignore_layers, gather_dropped_shot, &d);
        for (int32_t k = d.found.count - 1; k >= 0; --k) {
            const int32_t index = hits[k].index;
            const bool has_reacted = renew_sighting(s, memory, index, find_sighting(s, memory, index), reaction);
            if (has_reacted && !list_threat(s, (lob_scan_hit){index, 0})) {
                unlisted = lobi_min(unlisted, (double)hits[k].time);
            }
        }
        unlisted = d.found.total > d.found.count ? lobi_min(unlisted, (double)hits->time) : unlisted;
        unlisted = s->steps_left < 0 ? lobi_min(unlisted, window.from) : unlisted;
    }
    return unlisted;
}

static void notice_if_lingering(void *context, int32_t index)
{
    const shot_gatherer *g = context;
    lobi_scene *s = g->s;
    --s->steps_left;
    if (s->count < LOB_STEER_MAX_THREATS && lobi_is_lingering(s, index) && earliest_touch(g, index) > s->horizon &&
        is_in_view(s, index) && !is_threat_listed(s, index) && has_line_of_sight(s, index)) {
        list_threat(s, (lob_scan_hit){index, lobi_round_down(s->horizon)});
    }
}

void lobi_notice_lingering(lobi_scene *s, const lobi_memory *memory)
{
    shot_gatherer g = {s, memory, .envelope = envelope_of_agent(s, memory)};
    const lobi_curve ahead = lobi_line(lobi_add_scaled(s->body.position, lobi_widen(s->wish), s->horizon), lobi_zero());
    lobi_scan_along(s->grid, ahead, (lobi_window){0, 0}, g.envelope.radius + g.envelope.range, s->agent->ignore_layers,
                    notice_if_lingering, &g);
}

void lobi_mark_dodged(lobi_scene *s, int32_t index)
{
    LOBI_ASSERT(index >= 0 && index < s->shot_count);
    const int32_t first = lobi_first_leg_of(s, index);
    const int32_t end = lobi_end_of_shot(s, index);
    for (int32_t i = first; i < end && s->count + 2 * LOBI_MAX_BURSTS < LOBI_THREAT_SLOTS; ++i, --s->steps_left) {
        const lob_projectile *leg = &s->shots[i];
        if (!is_threat_listed(s, i) && (leg->layers & s->agent->ignore_layers) == 0 &&
            lobi_check_projectile(leg) == LOB_OK && lobi_projectile_leg(leg).window.until > s->horizon) {
            list_threat(s, (lob_scan_hit){i, 0});
        }
    }
    for (int32_t i = 0; i < s->count; ++i) {
        if (s->threats[i].index >= first && s->threats[i].index < end) {
            lobi_add_to_set(&s->dodged, i);
        }
    }
}

int32_t lobi_find_dodged(const lobi_scene *s, const lobi_memory *memory)
{
    if (memory->status == LOB_NONE || memory->dodged_index < 0) {
        return -1;
    }
    for (int32_t i = 0; i < s->count; ++i) {
        if (lobi_shot_id(s, s->threats[i].index) == memory->dodged_id) {
            return s->threats[i].index;
        }
    }
    for (int32_t step = 0; step < 2 * MAX_INDEX_DRIFT; ++step) {
        const int64_t index = (int64_t)memory->dodged_index + (step % 2 == 0 ? step / 2 : -(step / 2) - 1);
        if (index >= 0 && index < s->shot_count &&
            (s->ids != NULL ? s->ids[index] : (uint32_t)index) == memory->dodged_id) {
            return (int32_t)index;
        }
    }
    return -1;
}
