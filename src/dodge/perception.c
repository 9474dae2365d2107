/* Which threats an agent knows of: those that could touch it soonest, that it has seen, and has had time to react to.
 */
#include "perception.h"

#include "../math/elementary.h"

/* More than the error of lob's cosine, so that a shot on the view cone's edge is seen. */
#define COSINE_ERROR LOBI_TINY(48)

/* How far a shot is looked for from its last place in the scan. */
enum { MAX_DRIFT = 256 };

/* Forgotten shots, for each leg of a course. */
enum { MAX_RECALLED = 16 };

/* The agent, whatever it does, stays within `radius` + `speed` t of where it is, and within `radius` + `zone`. */
typedef struct gatherer {
    lobi_scene *s;
    const lobi_memory *memory;
    double radius, speed, zone;
    lobi_soonest found;
} gatherer;

static double soonest_touch(const gatherer *g, int32_t index)
{
    const lob_projectile *shot = &g->s->shots[index];
    const lobi_ball ball = lobi_ball_of(shot, g->radius + lobi_reach_of_blast(g->s, index));
    const double from = ball.leg.window.from;
    const double duration = lobi_min(ball.leg.window.until, g->s->horizon) - from;
    lobi_pair pair = {.ball = ball.leg.curve, .radius = ball.radius + g->speed * from, .growth = g->speed};
    pair.ball.position = lobi_sub(pair.ball.position, g->s->body.position);
    const double outside = lobi_square(pair.ball.position) - pair.radius * pair.radius;
    if (pair.ball.drag == 0 && lobi_is_zero(pair.ball.acceleration)) {
        const double closing = lobi_dot(pair.ball.position, pair.ball.velocity) - pair.radius * g->speed;
        const double time =
            outside > 0 ? lobi_first_root(outside, closing, lobi_square(pair.ball.velocity) - g->speed * g->speed).at
                        : 0;
        return time <= duration ? from + time : LOBI_NEVER;
    }
    const double fastest = lobi_length(pair.ball.velocity) + lobi_length(pair.ball.acceleration) * duration;
    const double soonest =
        from + (lobi_length(pair.ball.position) - pair.radius) / (fastest + g->speed + LOBI_MIN_LENGTH);
    if (g->found.total > g->found.count && soonest > (double)g->found.hits->time) { /* it is too late to be kept */
        return soonest;
    }
    const lobi_leg here = lobi_straight_leg(g->s->body.position, lobi_zero(), 0, g->s->horizon);
    const double entry =
        lobi_contact_time(&ball, &here, 1, &(lob_shape){.radius = lobi_saturate(g->zone)}, here.window);
    return lobi_max(entry, soonest);
}

/* Where the sighting of this leg's shot is; or the count. Shots come in much the same order at each call, so the search
 * starts after those that have been seen again. */
static int32_t place_of(const lobi_scene *s, const lobi_memory *memory, int32_t index)
{
    const lobi_id_range ids = lobi_earlier_ids(s, index);
    int32_t found = memory->count;
    for (int32_t i = 0; i < memory->count; ++i) {
        const int32_t place = i + memory->seen - (i + memory->seen < memory->count ? 0 : memory->count);
        const uint32_t id = memory->sightings[place].id;
        if (id == ids.most) {
            return place;
        }
        found = id >= ids.least && id < ids.most ? place : found;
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
static void gather(void *context, int32_t index)
{
    gatherer *g = context;
    const double soon = soonest_touch(g, index);
    if (soon <= g->s->horizon && (is_in_view(g->s, index) || place_of(g->s, g->memory, index) < g->memory->count)) {
        lobi_keep_if_soon(&g->found, (lob_scan_hit){index, lobi_round_down(soon)});
    }
}

/* How far it can rise or fall within the horizon. */
static double vertical_range(const lobi_scene *s)
{
    const lobi_controller *c = &s->controller;
    const double launch = lobi_max(lobi_max(s->body.rise, c->jump_speed), 0);
    const double pull = fabs(c->gravity) * s->horizon * (s->horizon + c->dt) / 2;
    const double rise = c->gravity < 0 ? launch * launch / (-2 * c->gravity) : launch * s->horizon + pull;
    return lobi_max(rise, lobi_min(s->body.altitude, lobi_max(-s->body.rise, 0) * s->horizon + pull));
}

/* All but the scene and the list. */
static gatherer gatherer_for(const lobi_scene *s, const lobi_memory *memory)
{
    const lob_agent *agent = s->agent;
    const lobi_controller *c = &s->controller;
    const double now = lobi_length(s->body.run);
    const double wish = lobi_length(lobi_widen(s->wish));
    const double speed = lobi_max(lobi_max(c->top_speed, (double)agent->crouch_speed), lobi_max(wish, now));
    const double dash = lobi_max(c->dash_speed - speed, 0) * c->dash_steps * c->step;
    double zone = speed * s->horizon;
    if (agent->reach > 0 && s->body.altitude == 0 && c->jump_speed == 0) {
        const double back =
            memory->status != LOB_NONE ? lobi_length(lobi_sub(lobi_widen(memory->start), s->body.position)) : 0;
        const double braking = now * (lobi_time_to_reach(&s->body, lobi_zero()) + c->lag * c->step);
        const double aside = lobi_limit(agent->reach) + back;
        zone = lobi_min(zone, lobi_sqrt(aside * aside + wish * wish * s->horizon * s->horizon) + braking);
    }
    const double radius = s->size + (double)agent->margin + (double)agent->crouch + 2 * s->slop + vertical_range(s);
    const bool may_climb = !lobi_is_zero(s->up) && (s->has_world || s->body.rise > 0);
    const double climb = may_climb ? lobi_sqrt(1 + lobi_slope_of(agent) * lobi_slope_of(agent)) : 1;
    return (gatherer){.memory = memory,
                      .radius = radius + (may_climb ? lobi_step_of(s) : 0) + climb * dash,
                      .speed = climb * speed,
                      .zone = climb * zone};
}

int32_t lobi_gather_shots(lobi_scene *s, const lobi_memory *memory, lob_scan_hit nearby[LOB_STEER_MAX_THREATS])
{
    if (s->grid == NULL) {
        return 0;
    }
    gatherer g = gatherer_for(s, memory);
    g.s = s;
    g.found = (lobi_soonest){nearby, LOB_STEER_MAX_THREATS, 0, 0};
    lobi_scan_along(s->grid, lobi_line(s->body.position, lobi_zero()), (lobi_window){0, s->horizon}, g.radius + g.zone,
                    s->agent->ignore_layers, gather, &g);
    s->has_forgotten = g.found.total > g.found.count;
    s->zone = g.zone < g.speed * s->horizon ? g.zone : LOBI_FLOAT_MAX;
    return g.found.count;
}

/* Conservative advancement, backwards from the horizon. */
double lobi_end_of_danger(const lobi_scene *s, const lobi_memory *memory)
{
    const gatherer g = gatherer_for(s, memory);
    double latest = 0;
    for (int32_t i = 0; i < s->count && latest < s->horizon; ++i) {
        const lobi_ball ball = lobi_ball_of_threat(s, &s->threats[i], g.radius);
        double time = lobi_min(ball.leg.window.until, s->horizon);
        const double closing = g.speed + lobi_length(ball.leg.curve.velocity) +
                               lobi_length(ball.leg.curve.acceleration) * time + LOBI_MIN_LENGTH;
        for (int32_t k = 0; k < 4 && time > lobi_max(latest, ball.leg.window.from); ++k) {
            const double distance = lobi_length(lobi_sub(lobi_curve_from(&ball.leg, time).position, s->body.position));
            time -= lobi_max(distance - ball.radius - g.speed * time, 0) / closing;
        }
        latest = lobi_max(latest, time);
    }
    return latest;
}

/* The ray stops a little short, since a shot may lie on a surface. */
static bool is_in_sight(lobi_scene *s, int32_t index)
{
    const lob_vec3 place = s->shots[lobi_first_leg_of(s, index)].body.position;
    const lobi_vec back = lobi_sub(s->body.position, lobi_widen(place));
    const double short_by = lobi_min(s->half_width / 8 / (lobi_length(back) + LOBI_MIN_LENGTH), 1);
    return !s->has_world || lobi_is_ray_free(s, LOB_SWEEP_SIGHT, s->body.position,
                                             lobi_add_scaled(lobi_widen(place), back, short_by), 0, false);
}

/* Puts a threat in the scene's list, and its bounds where the sieve reads them. */
static void put_threat(lobi_scene *s, const lobi_threat *threat)
{
    const lob_projectile *shot = &s->shots[threat->index];
    lobi_bounds bounds;
    if (threat->blast < 0) {
        bounds = lobi_bounds_of_shot(shot, shot->radius, lobi_max(lobi_flight(shot, 0, s->horizon).until, 0));
    } else {
        const lob_vec3 centre = lobi_narrow(lobi_ball_of_threat(s, threat, 0).leg.curve.position);
        bounds = lobi_bounds_of_line(centre, (lob_vec3){0, 0, 0}, threat->blast, 0);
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

/* Adds a leg with its bursts. Fails if there is no room. */
static bool add_threat(lobi_scene *s, lob_scan_hit shot)
{
    if (s->count + 1 + LOBI_MAX_BURSTS > LOBI_MAX_KNOWN) {
        s->has_forgotten = true;
        return false;
    }
    lobi_threat parts[1 + LOBI_MAX_BURSTS];
    parts[0] = lobi_threat_of(s, shot.index, (double)shot.time);
    const int32_t count = 1 + lobi_list_bursts(s, shot.index, &parts[1]);
    for (int32_t i = 0; i < count; ++i) {
        put_threat(s, &parts[i]);
    }
    return true;
}

/* Moves a shot's sighting to those that have been seen again, or makes one. Returns whether the agent has reacted. */
static bool see_again(lobi_scene *s, lobi_memory *memory, int32_t index, int32_t place, float reaction)
{
    lobi_sighting *sightings = memory->sightings;
    if (place == memory->count) {
        if (!is_in_sight(s, index)) {
            return false;
        }
        if (memory->seen == LOBI_MAX_SIGHTINGS) {
            return true;
        }
        place = memory->count < LOBI_MAX_SIGHTINGS ? memory->count++ : memory->count - 1;
        sightings[place].delay = reaction;
    }
    const lobi_sighting found = {lobi_id_of(s, index),
                                 (float)lobi_min((double)sightings[place].delay, (double)s->agent->reaction)};
    if (place >= memory->seen) {
        sightings[place] = sightings[memory->seen];
        place = memory->seen++;
    }
    sightings[place] = found;
    return found.delay <= 0;
}

/* Shots that it has seen before go first, so that a new one cannot take the sighting of one that is still near. */
void lobi_notice_shots(lobi_scene *s, lobi_memory *memory, lob_scan_hit *nearby, int32_t count)
{
    for (int32_t round = 0; round < 2; ++round) {
        int32_t unseen = 0;
        for (int32_t i = 0; i < count; ++i) {
            const int32_t place = place_of(s, memory, nearby[i].index);
            if (round == 0 && place == memory->count) {
                nearby[unseen++] = nearby[i];
            } else if (see_again(s, memory, nearby[i].index, place, s->agent->reaction)) {
                add_threat(s, nearby[i]);
            }
        }
        count = unseen;
    }
}

static bool is_known(const lobi_scene *s, int32_t index)
{
    int32_t place = 0;
    while (place < s->count && s->threats[place].index != index) {
        ++place;
    }
    return place < s->count;
}

/* The forgotten shots that may hit one leg of a course. */
typedef struct recaller {
    lobi_scene *s;
    const lobi_memory *memory;
    const lobi_leg *leg;
    double room;
    lobi_soonest found;
} recaller;

static void recall(void *context, int32_t index)
{
    recaller *r = context;
    lobi_scene *s = r->s;
    if (s->steps_left >= 0 && !is_known(s, index)) {
        const lobi_ball ball = lobi_ball_of(&s->shots[index], r->room + lobi_reach_of_blast(s, index));
        const double time = lobi_contact_time(&ball, r->leg, 1, &s->shape, (lobi_window){0, s->horizon});
        s->steps_left -= 1 + lobi_contact_cost(&ball, r->leg, &s->shape);
        if (time < LOBI_NEVER && (is_in_view(s, index) || place_of(s, r->memory, index) < r->memory->count)) {
            lobi_keep_if_soon(&r->found, (lob_scan_hit){index, lobi_round_down(time)});
        }
    }
}

double lobi_recall_threats(lobi_scene *s, lobi_memory *memory, const lobi_course *course, float reaction)
{
    const double room = (double)s->agent->margin + 2 * s->slop + course->blur + course->doubt +
                        (course->crouched > 0 ? (double)s->agent->crouch : 0);
    double lost = LOBI_NEVER;
    for (int32_t i = 0;
         i < course->count && s->has_forgotten && course->legs[i].window.from <= lobi_min(s->horizon, lost); ++i) {
        const lobi_leg *leg = &course->legs[i];
        const lobi_window window = {leg->window.from, lobi_min(leg->window.until, s->horizon)};
        lob_scan_hit hits[MAX_RECALLED];
        recaller r = {s, memory, leg, room, {hits, MAX_RECALLED, 0, 0}};
        s->steps_left -= LOBI_LEG_COST + s->grid->count / (4 * LOBI_SIEVED_A_STEP);
        lobi_scan_along(s->grid, leg->curve, window, s->size + room, s->agent->ignore_layers, recall, &r);
        for (int32_t k = r.found.count - 1; k >= 0; --k) {
            const int32_t index = hits[k].index;
            const bool has_reacted = see_again(s, memory, index, place_of(s, memory, index), reaction);
            lost =
                has_reacted && !add_threat(s, (lob_scan_hit){index, 0}) ? lobi_min(lost, (double)hits[k].time) : lost;
        }
        lost = r.found.total > r.found.count ? lobi_min(lost, (double)hits->time) : lost;
        lost = s->steps_left < 0 ? lobi_min(lost, window.from) : lost;
    }
    return lost;
}

static void notice_if_lingering(void *context, int32_t index)
{
    const gatherer *g = context;
    lobi_scene *s = g->s;
    --s->steps_left;
    if (s->count < LOB_STEER_MAX_THREATS && lobi_lingers(s, index) && soonest_touch(g, index) > s->horizon &&
        is_in_view(s, index) && !is_known(s, index) && is_in_sight(s, index)) {
        add_threat(s, (lob_scan_hit){index, lobi_round_down(s->horizon)});
    }
}

void lobi_notice_lingering(lobi_scene *s, const lobi_memory *memory)
{
    gatherer g = gatherer_for(s, memory);
    g.s = s;
    const lobi_curve ahead = lobi_line(lobi_add_scaled(s->body.position, lobi_widen(s->wish), s->horizon), lobi_zero());
    lobi_scan_along(s->grid, ahead, (lobi_window){0, 0}, g.radius + g.zone, s->agent->ignore_layers,
                    notice_if_lingering, &g);
}

void lobi_mark_dodged(lobi_scene *s, int32_t index)
{
    const int32_t first = lobi_first_leg_of(s, index);
    const int32_t end = lobi_end_of_shot(s, index);
    for (int32_t i = first; i < end && s->count + 2 * LOBI_MAX_BURSTS < LOBI_MAX_KNOWN; ++i, --s->steps_left) {
        const lob_projectile *leg = &s->shots[i];
        if (!is_known(s, i) && (leg->layers & s->agent->ignore_layers) == 0 && lobi_check_projectile(leg) == LOB_OK &&
            lobi_projectile_leg(leg).window.until > s->horizon) {
            add_threat(s, (lob_scan_hit){i, 0});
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
        if (lobi_id_of(s, s->threats[i].index) == memory->dodged) {
            return s->threats[i].index;
        }
    }
    for (int32_t step = 0; step < 2 * MAX_DRIFT; ++step) {
        const int64_t index = (int64_t)memory->dodged_index + (step % 2 == 0 ? step / 2 : -(step / 2) - 1);
        if (index >= 0 && index < s->shot_count &&
            (s->ids != NULL ? s->ids[index] : (uint32_t)index) == memory->dodged) {
            return (int32_t)index;
        }
    }
    return -1;
}
