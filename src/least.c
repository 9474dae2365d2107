/* Descend into a dip, ask the contact search for anything lower, and repeat. */
#include "least.h"

enum { MOST_DIPS = 12, MOST_DOUBLINGS = 24 };

typedef struct goal {
    lobi_pair pair;
    bool per_coast; /* the gap divided by the ball's coast: the growth that would close it */
    double pace;    /* stands in for a speed if nothing moves */
} goal;

typedef struct level {
    double time, value;
    double resolution; /* a gain below this is rounding in the inputs */
    bool still_falling;
} level;

/* The value's derivative, times positive factors that spare a division and keep it smooth through a collision. */
static double slope(const void *context, const lobi_moment *now)
{
    const double distance = lobi_length(now->position);
    const double opening = lobi_dot(now->position, now->velocity) - now->growth * distance;
    const goal *aim = context;
    return aim->per_coast ? opening * now->ball.coast - (distance - now->radius) * now->ball.kept * distance : opening;
}

static level level_of(const goal *aim, const lobi_moment *now)
{
    const double weight = aim->per_coast ? now->ball.coast : 1;
    if (weight == 0) {
        return (level){now->time, LOBI_NEVER, 0, false};
    }
    return (level){now->time, (lobi_length(now->position) - now->radius) / weight, LOBI_TINY(24) * now->size / weight,
                   false};
}

static level level_at(const goal *aim, double time)
{
    const lobi_moment now = lobi_moment_at(&aim->pair, time);
    return level_of(aim, &now);
}

static level lower(level first, level second) { return second.value < first.value ? second : first; }

/* Downhill from the window's start, in doubling strides, to the bottom of a dip or to where the slope fades out. */
static level descend(const goal *aim, lobi_window window, double caution)
{
    const lobi_question question = {.pair = &aim->pair, .rule = slope, .context = aim};
    lobi_moment now = lobi_moment_at(&aim->pair, window.from);
    lobi_sample here = {window.from, slope(aim, &now)};
    level best = level_of(aim, &now);
    double stride = lobi_stride(&question, &now);
    if (stride >= LOBI_NEVER && aim->pace > 0) {
        stride = lobi_length(now.position) / aim->pace;
    }
    stride *= 2 * caution;
    for (int32_t i = 0; i < MOST_DOUBLINGS && here.value < 0 && here.time < window.until; ++i) {
        const double time = lobi_min(here.time + stride, window.until);
        now = lobi_moment_at(&aim->pair, time);
        const lobi_sample next = {time, slope(aim, &now)};
        if (next.value > 0) {
            return lower(best, level_at(aim, lobi_refine(&question, here, next)));
        }
        const level reached = level_of(aim, &now);
        const bool faded = stride >= 0.5 * here.time && best.value - reached.value < reached.resolution;
        best = lower(best, reached);
        if (faded) {
            return best;
        }
        here = next;
        stride *= 2;
    }
    best.still_falling = here.value < 0 && here.time < window.until;
    return best;
}

/* The first time at which the value is at most `value`. */
static double first_below(const goal *aim, lobi_window window, double value)
{
    lobi_pair grown = aim->pair;
    *(aim->per_coast ? &grown.growth : &grown.radius) += value;
    return lobi_search(&grown, window);
}

static level least(const goal *aim, lobi_window window)
{
    level best = descend(aim, window, 1);
    /* A growth can fall towards zero for ever. Where the first descent gave up, it is as good as zero already. */
    const bool endless = aim->per_coast && !lobi_pulls_apart(&aim->pair) && best.still_falling;
    double caution = 1;
    /* Straight motion has one dip. Otherwise, each round strides shorter, in case the last one strode over a dip. */
    for (int32_t i = 0; i < MOST_DIPS && !endless && !lobi_is_straight(&aim->pair); ++i) {
        if (best.value <= best.resolution || best.value >= LOBI_NEVER) {
            break;
        }
        const lobi_window rest = {first_below(aim, window, best.value - best.resolution), window.until};
        if (rest.from > rest.until) {
            break;
        }
        caution *= 0.25;
        const level found = descend(aim, rest, caution);
        if (!(found.value < best.value - 0.25 * best.resolution)) {
            break;
        }
        best = found;
    }
    return best;
}

lobi_sample lobi_least_gap(const lobi_pair *pair, lobi_window window)
{
    const level best = least(&(goal){*pair, false, pair->growth}, window);
    return (lobi_sample){best.time, best.value};
}

lobi_sample lobi_least_growth(const lobi_pair *pair, lobi_window window)
{
    goal aim = {*pair, true, pair->growth};
    aim.pair.growth = 0;
    const level best = least(&aim, window);
    /* Below zero, the ball's own radius is enough: take the moment at which it becomes so. */
    const double touch = best.value < 0 ? first_below(&aim, window, 0) : LOBI_NEVER;
    return touch < LOBI_NEVER ? (lobi_sample){touch, 0} : (lobi_sample){best.time, best.value};
}
