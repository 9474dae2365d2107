/* The kinds of plan that a person would think of: run, crouch, jump, duck round a corner, break late, and dash. Each is
 * a scan over directions and start times, mostly with a line search for how long to hold the move. */
#include "search.h"

/* The first duration that is tried for a move, in seconds, and the factor from each try to the next. Larger values take
 * fewer estimates, but can step over a duration that is safe. */
#define FIRST_MOVE_DURATION (1.0 / 12)
#define MOVE_DURATION_GROWTH 1.625

/* In seconds: a break starts at most this long before the missile would hit, and ends this long after. */
#define MAX_BREAK_LEAD 1.5

/* ---- How long to hold a move ---- */

typedef struct duration_search {
    const lobi_plan *opening; /* the plan that the move is appended to */
    lobi_vec velocity;
    lobi_scored_plan best;
} duration_search;

/* Estimates one duration of the move, and keeps it if it is the best of this line search. Returns whether something
 * hits after the move ends, in which case a longer move may help. */
static bool is_move_too_short(lobi_planner *p, duration_search *line, double ticks, double throttle)
{
    lobi_scored_plan candidate = {.plan = *line->opening};
    lobi_add_move(p->s, &candidate.plan, lobi_scale(line->velocity, throttle), ticks * p->s->controller.dt);
    lobi_estimate_candidate(p, &candidate, &line->best.score);
    line->best = lobi_is_better(&candidate.score, &line->best.score) ? candidate : line->best;
    return candidate.score.last_hit > lobi_end_of_moves(&p->s->controller, &candidate.plan);
}

/* Finds how long to hold a move, and offers the best plan found. The duration grows until that no longer helps, and is
 * then bisected. For an agent that stands, the speed is bisected too, to shorten the step by part of a tick. */
static void search_move_duration(lobi_planner *p, const lobi_plan *opening, lobi_vec velocity)
{
    const double dt = p->s->controller.dt;
    duration_search line = {opening, velocity, {.score = p->bound}};
    double too_short = 0;
    double enough = lobi_truncate(FIRST_MOVE_DURATION / dt) + 1;
    while (is_move_too_short(p, &line, enough, 1) && enough * dt < LOBI_MAX_PLAN_SPANS * p->goal->span) {
        too_short = enough;
        enough = lobi_truncate(enough * MOVE_DURATION_GROWTH) + 1;
    }
    for (int32_t i = 0; enough - too_short > 1 && i < (lobi_is_better(&line.best.score, &p->bound) ? 5 : 1); ++i) {
        const double middle = lobi_truncate((too_short + enough) / 2);
        *(is_move_too_short(p, &line, middle, 1) ? &too_short : &enough) = middle;
    }
    double throttle = 1;
    const bool may_slow = p->goal->pace == 0 && opening->dash < 0;
    for (int32_t i = 1; i <= 3 && may_slow && lobi_is_untouched(&line.best.score) && line.best.plan.count > 0; ++i) {
        const double slower = throttle - LOBI_TINY(i) / enough;
        throttle = is_move_too_short(p, &line, enough, slower) ? throttle : slower;
    }
    lobi_offer_plan(p, &line.best);
}

/* ---- Kinds of plan ---- */

static lobi_vec full_speed_in(const lobi_planner *p, int32_t direction)
{
    return lobi_scale(lobi_nth_direction(&p->sampler, direction), p->s->controller.top_speed);
}

static int32_t ring_size_of(const lobi_planner *p) { return p->sampler.dimensions == 1 ? 2 : LOBI_RING; }

/* Returns a plan that starts by following the wish for `time`, which may be 0. */
static lobi_plan wish_opening(const lobi_planner *p, double time, int32_t resumes)
{
    lobi_plan plan = lobi_empty_plan();
    plan.resumes = resumes;
    lobi_add_move(p->s, &plan, lobi_widen(p->s->wish), time);
    return plan;
}

/* Tries the opening alone, a pause, and a run in each favoured direction and each direction of the ring. A vehicle also
 * tries braking in a turn. */
static void try_runs(lobi_planner *p, const lobi_plan *opening)
{
    const lobi_controller *c = &p->s->controller;
    lobi_try_plan(p, opening);
    if (opening->resumes) {
        search_move_duration(p, opening, lobi_zero());
    }
    const lobi_vec favourites[] = {p->goal->prefer, p->sampler.heading,
                                   opening->crouches ? lobi_unit_or(p->goal->velocity, lobi_zero()) : lobi_zero()};
    for (size_t i = 0; i < sizeof favourites / sizeof *favourites; ++i) {
        if (!lobi_is_zero(favourites[i])) {
            search_move_duration(p, opening, lobi_scale(favourites[i], c->top_speed));
        }
    }
    for (int32_t i = 0; i < ring_size_of(p); ++i) {
        search_move_duration(p, opening, full_speed_in(p, i));
    }
    for (int32_t i = 0; c->is_vehicle && i < 2; ++i) {
        search_move_duration(p, opening, lobi_scale(full_speed_in(p, i), LOBI_CRAWL_FRACTION));
    }
    lobi_verify_shortlist(p, LOBI_MAX_REPAIRS);
}

/* Tries runs in the directions from `first` to before `end`, until one is safe. */
LOBI_NOINLINE void try_fine_runs(lobi_planner *p, int32_t first, int32_t end)
{
    const lobi_plan opening = wish_opening(p, 0, p->goal->pace > 0 && !p->s->has_walls);
    for (int32_t i = first; i < end && lobi_best_is_hit(p) && lobi_has_budget(p); ++i) {
        search_move_duration(p, &opening, full_speed_in(p, i));
        if (i % LOBI_RING == LOBI_RING - 1) {
            lobi_verify_shortlist(p, LOBI_MAX_REPAIRS);
        }
    }
}

/* Returns the interval that spreads `count` tries from 0 to `end`, but at least a tick. */
static double interval_of_tries(const lobi_planner *p, double end, int32_t count)
{
    return lobi_max(end / count, p->s->controller.dt);
}

/* Tries jumps at times up to the first hit, while following the wish or on the spot. */
LOBI_NOINLINE void try_jumps(lobi_planner *p, double first_hit, int32_t resumes, double penalty)
{
    const double interval = interval_of_tries(p, first_hit, 64);
    for (int32_t i = 0; i * interval <= first_hit && lobi_could_win(p, penalty); ++i) {
        lobi_plan plan = wish_opening(p, 0, resumes);
        plan.jump = lobi_saturate(i * interval);
        lobi_try_plan(p, &plan);
    }
    lobi_verify_shortlist(p, LOBI_MAX_REPAIRS);
}

/* A break comes too late for a vehicle that turns slowly, or against an agile missile. So the vehicle turns from now
 * until it almost faces back: to each side, fast and slow. */
void lobi_try_hard_turns(lobi_planner *p, double first_hit)
{
    for (int32_t i = 0; i < 4 && lobi_best_is_hit(p); ++i) {
        const lobi_vec back = lobi_add_scaled(lobi_scale(p->sampler.heading, -1), p->sampler.side, i % 2 ? -0.2 : 0.2);
        const double speed = p->s->controller.top_speed * (i < 2 ? 1 : LOBI_CRAWL_FRACTION);
        lobi_plan plan = lobi_empty_plan();
        lobi_add_move(p->s, &plan, lobi_scale(lobi_unit(back), speed), first_hit + MAX_BREAK_LEAD);
        lobi_try_plan(p, &plan);
    }
    lobi_verify_shortlist(p, LOBI_MAX_REPAIRS);
}

/* A missile is mostly escaped by a move that comes too late for it to follow. So the agent follows its wish for a
 * while, and then holds one move. Start times get denser towards the hit. Directions are tried two at a time, and the
 * two indices past the ring's end mean braking, which a vehicle does while turning to either side. */
void lobi_try_breaks(lobi_planner *p, double first_hit, int32_t first_direction)
{
    const lobi_controller *c = &p->s->controller;
    for (int32_t i = 0; i < ring_size_of(p) + 2 && lobi_best_is_hit(p) && lobi_has_budget(p); i += 2) {
        const int32_t direction = (first_direction + i) % (ring_size_of(p) + 2);
        double lead = lobi_min(first_hit, MAX_BREAK_LEAD) * (1 - lobi_random(&p->sampler) / 8);
        while (lead > c->dt) {
            for (int32_t k = direction; k < direction + 2; ++k) {
                const lobi_vec crawl = lobi_scale(full_speed_in(p, k % 2), c->is_vehicle ? LOBI_CRAWL_FRACTION : 0);
                lobi_plan plan = wish_opening(p, first_hit - lead, 0);
                lobi_add_move(p->s, &plan, k < ring_size_of(p) ? full_speed_in(p, k) : crawl, lead + MAX_BREAK_LEAD);
                lobi_try_plan(p, &plan);
            }
            lead -= lobi_max(lead / 7, lobi_max(c->dt, FIRST_MOVE_DURATION / 4));
        }
        lobi_verify_shortlist(p, LOBI_MAX_REPAIRS);
    }
}

/* Tries a run up or down the line of fire, and then to one side, as into a doorway. */
LOBI_NOINLINE void try_corners(lobi_planner *p, double first_hit)
{
    const lobi_controller *c = &p->s->controller;
    const double interval =
        lobi_max(interval_of_tries(p, first_hit, 24), p->s->half_width / (c->top_speed + LOBI_MIN_LENGTH));
    for (double time = interval * (0.5 + lobi_random(&p->sampler));
         time < first_hit && lobi_best_is_hit(p) && lobi_has_budget(p); time += interval) {
        for (int32_t i = 0; i < 4; ++i) {
            lobi_plan plan = lobi_empty_plan();
            lobi_add_move(p->s, &plan, full_speed_in(p, LOBI_RING - 1 - i / 2), time);
            search_move_duration(p, &plan, full_speed_in(p, i % 2));
        }
        lobi_verify_shortlist(p, LOBI_MAX_REPAIRS);
    }
}

/* Tries the soonest dash in each direction of the ring, with a run before and after it. Later dashes follow the wish
 * until then, and go only across or along the line of fire, timed to roll through the shot. */
void lobi_try_dashes(lobi_planner *p, double first_hit, int32_t resumes)
{
    const lobi_controller *c = &p->s->controller;
    const double soonest = c->dt * lobi_truncate(lobi_limit(p->s->agent->dash.wait) / c->dt + 1 - LOBI_TINY(7));
    const double interval =
        lobi_max(interval_of_tries(p, first_hit, 48), c->invulnerable > 0 ? c->invulnerable / 8 : first_hit / 4);
    for (double time = soonest; time <= first_hit && lobi_has_budget(p) && lobi_could_win(p, LOBI_DASH_PENALTY + 1);
         time += interval) {
        for (int32_t i = 0; i < ring_size_of(p); ++i) {
            lobi_plan plan = wish_opening(p, time, resumes);
            plan.dash = plan.count > 0 ? plan.moves->duration : 0;
            if (time == soonest) {
                plan.moves->velocity = lobi_to_vec3(full_speed_in(p, i));
                search_move_duration(p, &plan, full_speed_in(p, i));
            } else if (i < 2 || i >= LOBI_RING - 2) {
                lobi_add_move(p->s, &plan, full_speed_in(p, i), c->dash_steps * c->step);
                lobi_try_plan(p, &plan);
            }
        }
        lobi_verify_shortlist(p, LOBI_MAX_REPAIRS);
    }
}

/* Tries following the wish, and stopping for good short of the first hit. */
LOBI_NOINLINE void try_stops(lobi_planner *p, double first_hit)
{
    for (int32_t i = 1; i <= 4 && lobi_could_win(p, LOBI_GIVE_UP_PENALTY); i *= 2) {
        const lobi_plan plan = wish_opening(p, first_hit - i * lobi_braking_lead(p), 0);
        lobi_try_plan(p, &plan);
    }
}

void lobi_try_simple_plans(lobi_planner *p, double first_hit, int32_t resumes)
{
    lobi_plan plan = wish_opening(p, 0, resumes);
    const double penalty = !resumes && p->goal->pace > 0 ? LOBI_GIVE_UP_PENALTY : 0;
    if (penalty > 0) {
        try_stops(p, first_hit);
    }
    if (lobi_could_win(p, penalty)) {
        try_runs(p, &plan);
    }
    if (lobi_can_crouch(p->s) && lobi_could_win(p, penalty + LOBI_CROUCH_PENALTY)) {
        plan.crouches = 1;
        try_runs(p, &plan);
    }
    if (lobi_can_jump(p->s) && lobi_could_win(p, penalty + LOBI_JUMP_PENALTY)) {
        try_jumps(p, first_hit, resumes, penalty + LOBI_JUMP_PENALTY);
    }
}

void lobi_try_hard_plans(lobi_planner *p, double first_hit)
{
    const lobi_scene *s = p->s;
    const bool moves_in_plane = p->sampler.dimensions == 2;
    p->rules.checks_cover = s->has_walls && s->probe.world->stops_blasts != 0;
    try_fine_runs(p, p->rules.checks_cover ? 0 : LOBI_RING, p->sampler.dimensions > 1 ? 2 * LOBI_RING : 2);
    if (s->has_walls && moves_in_plane && !s->controller.is_vehicle) {
        try_corners(p, first_hit);
    }
    if (p->sampler.dimensions > 1) {
        try_fine_runs(p, 2 * LOBI_RING, (s->has_walls ? 8 : 4) * LOBI_RING);
    }
    p->rules.checks_cover = false;
}
