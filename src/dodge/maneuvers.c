/* The kinds of plan that a person would think of: run, crouch, jump, duck round a corner, break late, and dash. */
#include "search.h"

/* In seconds: the first duration that is tried for a move. Each next is this many times as long. */
#define FIRST_DURATION (1.0 / 12)
#define DURATION_GROWTH 1.625

/* In seconds: how long before a missile's hit a break is looked for. */
#define BREAK_WINDOW 1.5

/* ---- How long to hold a move ---- */

/* The search along one direction. */
typedef struct line_search {
    const lobi_plan *opening; /* what comes before the move */
    lobi_vec velocity;
    lobi_scored_plan best;
} line_search;

/* Returns whether something hits after the move has ended, so that holding it for longer may help. */
static bool is_too_short(lobi_planner *q, line_search *line, double ticks, double throttle)
{
    lobi_scored_plan candidate = {.plan = *line->opening};
    lobi_add_move(q->s, &candidate.plan, lobi_scale(line->velocity, throttle), ticks * q->s->controller.dt);
    lobi_estimate_within(q, &candidate, &line->best.score);
    line->best = lobi_is_better(&candidate.score, &line->best.score) ? candidate : line->best;
    return candidate.score.last_hit > lobi_end_of_moves(&q->s->controller, &candidate.plan);
}

/* Adds a move to the opening, and holds it for longer and longer until that no longer helps. Then it bisects, first the
 * ticks and then the speed, for the least that will do. */
static void try_move(lobi_planner *q, const lobi_plan *opening, lobi_vec velocity)
{
    const double dt = q->s->controller.dt;
    line_search line = {opening, velocity, {.score = q->bound}};
    double too_short = 0;
    double enough = lobi_whole_part(FIRST_DURATION / dt) + 1;
    while (is_too_short(q, &line, enough, 1) && enough * dt < LOBI_LONGEST_PLAN * q->goal->span) {
        too_short = enough;
        enough = lobi_whole_part(enough * DURATION_GROWTH) + 1;
    }
    for (int32_t i = 0; enough - too_short > 1 && i < (lobi_is_better(&line.best.score, &q->bound) ? 5 : 1); ++i) {
        const double middle = lobi_whole_part((too_short + enough) / 2);
        *(is_too_short(q, &line, middle, 1) ? &too_short : &enough) = middle;
    }
    double throttle = 1;
    for (int32_t i = 1;
         i <= 3 && q->goal->pace == 0 && opening->dash < 0 && line.best.score.last_hit < 0 && line.best.plan.count > 0;
         ++i) {
        const double slower = throttle - LOBI_TINY(i) / enough;
        throttle = is_too_short(q, &line, enough, slower) ? throttle : slower;
    }
    lobi_offer(q, &line.best);
}

/* ---- Kinds of plan ---- */

static lobi_vec full_speed(const lobi_planner *q, int32_t direction)
{
    return lobi_scale(lobi_direction(&q->compass, direction), q->s->controller.top_speed);
}

static int32_t ring_size(const lobi_planner *q) { return q->compass.dimensions == 1 ? 2 : LOBI_RING; }

/* A plan that follows the wish for a time. */
static lobi_plan after_waiting(const lobi_planner *q, double time, int32_t resumes)
{
    lobi_plan plan = lobi_empty_plan();
    plan.resumes = resumes;
    lobi_add_move(q->s, &plan, lobi_widen(q->s->wish), time);
    return plan;
}

/* Standing, and one run in each direction of the ring. A vehicle may also brake in a turn, or open the throttle. */
static void try_runs(lobi_planner *q, const lobi_plan *opening)
{
    const lobi_controller *c = &q->s->controller;
    lobi_try_plan(q, opening);
    if (opening->resumes) {
        try_move(q, opening, lobi_zero());
    }
    const lobi_vec favourites[] = {q->goal->prefer, q->compass.heading,
                                   opening->crouches ? lobi_unit_or(q->goal->velocity, lobi_zero()) : lobi_zero()};
    for (size_t i = 0; i < sizeof favourites / sizeof *favourites; ++i) {
        if (!lobi_is_zero(favourites[i])) {
            try_move(q, opening, lobi_scale(favourites[i], c->top_speed));
        }
    }
    for (int32_t i = 0; i < ring_size(q); ++i) {
        try_move(q, opening, full_speed(q, i));
    }
    for (int32_t i = 0; c->is_vehicle && i < 2; ++i) {
        try_move(q, opening, lobi_scale(full_speed(q, i), LOBI_CRAWL));
    }
    lobi_verify_shortlist(q);
}

/* Runs in the directions between those of the ring, for a narrow gap or for cover. */
LOBI_NOINLINE void try_fine_runs(lobi_planner *q, int32_t first, int32_t end)
{
    const lobi_plan opening = after_waiting(q, 0, q->goal->pace > 0 && !q->s->has_walls);
    for (int32_t i = first; i < end && lobi_is_hurt(q) && lobi_has_budget(q); ++i) {
        try_move(q, &opening, full_speed(q, i));
        if (i % LOBI_RING == LOBI_RING - 1) {
            lobi_verify_shortlist(q);
        }
    }
}

/* The time between two of `count` tries that end at the first hit. */
static double spacing_of_tries(const lobi_planner *q, double end, int32_t count)
{
    return lobi_max(end / count, q->s->controller.dt);
}

/* A jump at each moment up to the first hit, on the wish or on the spot. */
LOBI_NOINLINE void try_jumps(lobi_planner *q, double first_hit, int32_t resumes)
{
    const double stride = spacing_of_tries(q, first_hit, 64);
    for (int32_t i = 0; i * stride <= first_hit &&
                        lobi_can_afford(q, LOBI_JUMP_PRICE + (resumes ? 0 : q->goal->pace > 0) * LOBI_GIVING_UP_PRICE);
         ++i) {
        lobi_plan plan = after_waiting(q, 0, resumes);
        plan.jump = lobi_saturate(i * stride);
        lobi_try_plan(q, &plan);
    }
    lobi_verify_shortlist(q);
}

/* A missile is mostly escaped by a late move that it cannot answer. So the agent follows its wish for a while, and then
 * holds one move. The waits get denser towards the hit. */
void lobi_try_breaks(lobi_planner *q, double first_hit, int32_t first_direction)
{
    const lobi_controller *c = &q->s->controller;
    for (int32_t i = 0; i < ring_size(q) + 2 && lobi_is_hurt(q) && lobi_has_budget(q); i += 2) {
        const int32_t direction = (first_direction + i) % (ring_size(q) + 2);
        double left = lobi_min(first_hit, BREAK_WINDOW) * (1 - lobi_random(&q->compass) / 8);
        while (left > c->dt) {
            for (int32_t k = direction; k < direction + 2; ++k) {
                const lobi_vec crawl = lobi_scale(full_speed(q, k % 2), c->is_vehicle ? LOBI_CRAWL : 0);
                lobi_plan plan = after_waiting(q, first_hit - left, 0);
                lobi_add_move(q->s, &plan, k < ring_size(q) ? full_speed(q, k) : crawl, left + BREAK_WINDOW);
                lobi_try_plan(q, &plan);
            }
            left -= lobi_max(left / 7, lobi_max(c->dt, FIRST_DURATION / 4));
        }
        lobi_verify_shortlist(q);
    }
}

/* Along the line of fire, either way, and then to one side: as into a doorway. */
LOBI_NOINLINE void try_corners(lobi_planner *q, double first_hit)
{
    const lobi_controller *c = &q->s->controller;
    const double stride =
        lobi_max(spacing_of_tries(q, first_hit, 24), q->s->half_width / (c->top_speed + LOBI_MIN_LENGTH));
    for (double time = stride * (0.5 + lobi_random(&q->compass));
         time < first_hit && lobi_is_hurt(q) && lobi_has_budget(q); time += stride) {
        for (int32_t i = 0; i < 4; ++i) {
            lobi_plan plan = lobi_empty_plan();
            lobi_add_move(q->s, &plan, full_speed(q, LOBI_RING - 1 - i / 2), time);
            try_move(q, &plan, full_speed(q, i % 2));
        }
        lobi_verify_shortlist(q);
    }
}

/* A dash as soon as it may, and a run on from there; or a later one, timed to roll through. */
void lobi_try_dashes(lobi_planner *q, double first_hit, int32_t resumes)
{
    const lobi_controller *c = &q->s->controller;
    const double soonest = c->dt * lobi_whole_part(lobi_limit(q->s->agent->dash.wait) / c->dt + 1 - LOBI_TINY(7));
    const double stride =
        lobi_max(spacing_of_tries(q, first_hit, 48), c->invulnerable > 0 ? c->invulnerable / 8 : first_hit / 4);
    for (double time = soonest; time <= first_hit && lobi_has_budget(q) && lobi_can_afford(q, LOBI_DASH_PRICE + 1);
         time += stride) {
        for (int32_t i = 0; i < ring_size(q); ++i) {
            lobi_plan plan = after_waiting(q, time, resumes);
            plan.dash = plan.count > 0 ? plan.moves->duration : 0;
            if (time == soonest) {
                plan.moves->velocity = lobi_narrow(full_speed(q, i));
                try_move(q, &plan, full_speed(q, i));
            } else if (i < 2 || i >= LOBI_RING - 2) {
                lobi_add_move(q->s, &plan, full_speed(q, i), c->dash_steps * c->step);
                lobi_try_plan(q, &plan);
            }
        }
        lobi_verify_shortlist(q);
    }
}

/* On up to the threat, and no further. */
LOBI_NOINLINE void try_stops(lobi_planner *q, double first_hit)
{
    for (int32_t i = 1; i <= 4 && lobi_can_afford(q, LOBI_GIVING_UP_PRICE); i *= 2) {
        const lobi_plan plan = after_waiting(q, first_hit - i * lobi_braking_lead(q), 0);
        lobi_try_plan(q, &plan);
    }
}

void lobi_try_simple_plans(lobi_planner *q, double first_hit, int32_t resumes)
{
    lobi_plan plan = after_waiting(q, 0, resumes);
    const double price = !resumes && q->goal->pace > 0 ? LOBI_GIVING_UP_PRICE : 0;
    if (price > 0) {
        try_stops(q, first_hit);
    }
    if (lobi_can_afford(q, price)) {
        try_runs(q, &plan);
    }
    if (lobi_can_crouch(q->s) && lobi_can_afford(q, price + LOBI_CROUCH_PRICE)) {
        plan.crouches = 1;
        try_runs(q, &plan);
    }
    if (lobi_can_jump(q->s) && lobi_can_afford(q, price + LOBI_JUMP_PRICE)) {
        try_jumps(q, first_hit, resumes);
    }
}

void lobi_try_hard_plans(lobi_planner *q, double first_hit)
{
    const lobi_scene *s = q->s;
    const bool is_plane = q->compass.dimensions == 2;
    q->rules.seeks_cover = s->has_walls && s->probe.world->stops_blasts != 0;
    try_fine_runs(q, q->rules.seeks_cover ? 0 : LOBI_RING, q->compass.dimensions > 1 ? 2 * LOBI_RING : 2);
    if (s->has_walls && is_plane && !s->controller.is_vehicle) {
        try_corners(q, first_hit);
    }
    if (q->compass.dimensions > 1) {
        try_fine_runs(q, 2 * LOBI_RING, (s->has_walls ? 8 : 4) * LOBI_RING);
    }
    q->rules.seeks_cover = false;
}
