#include "behaviours.h"

const char *const behaviour_names[BEHAVIOURS] = {
    "steady",         "speeding up",     "braking",    "turning", "jumping",  "weaving",
    "random weaving", "sudden corners",  "wandering",  "swaying", "orbiting", "hopping",
    "stop and go",    "figure of eight", "spiralling", "peeking", "blinking"};

typedef struct actor {
    behaviour kind;
    double speed, rate, gap, drift; /* drawn once */
    double onset;                   /* of a manoeuvre */
    double next, side, heading;     /* the time of its next whim, and what the last one chose */
    wide velocity;                  /* x is the way that it first faces */
} actor;

static wide heading_at(double speed, double angle) { return (wide){speed * cos(angle), 0, speed * sin(angle)}; }

static void take_whim(rng *source, actor *a)
{
    a->side = -a->side;
    a->heading += (one_in(source, 2) ? 1.0 : -1.0) * uniform(source, 0.8, 2.4);
    switch (a->kind) {
    case WEAVING: a->next += a->gap; break;
    case RANDOM_WEAVING: a->next += a->gap * uniform(source, 0.4, 1.6); break;
    case PEEKING: a->next += uniform(source, 0.3, 0.7); break;
    default: a->next += uniform(source, 0.5, 3);
    }
}

static wide level_velocity(rng *source, const actor *a, double time)
{
    const double since = fmax(time - a->onset, 0);
    const double phase = 3.14159265 * (time - a->onset) / a->gap;
    const double dt = 1.0 / TRACK_RATE;
    switch (a->kind) {
    case SPEEDING: return heading_at(a->speed / 2 + fabs(a->rate) * 2.5 * since, 0);
    case BRAKING: return heading_at(fmax(a->speed + 4 - fabs(a->rate) * 5 * since, 0), 0);
    case TURNING: return heading_at(a->speed, a->rate * since);
    case WEAVING:
    case RANDOM_WEAVING: return (wide){a->speed * a->side, 0, a->drift};
    case CORNERS: return heading_at(a->speed, a->heading);
    case SWAYING: return (wide){a->speed * cos(phase), 0, a->drift};
    case ORBITING: return heading_at(a->speed, phase);
    case STOP_AND_GO: return heading_at(a->side > 0 ? a->speed : 0, 0);
    case WANDERING:
        return plus(times(a->velocity, 1 - dt / a->gap / 2),
                    heading_at(a->speed * sqrt(dt / a->gap), uniform(source, 0, 6.283)), 1);
    case FIGURE_OF_EIGHT: return (wide){a->speed * cos(phase / 3), 0, a->speed * cos(2 * phase / 3) / 2};
    case SPIRALLING: return heading_at(a->speed, a->rate * (time + TRACK_PAST) * (time + TRACK_PAST) / 8);
    case PEEKING: return heading_at(a->side > 0 ? a->speed : 0, 0);
    default: return heading_at(a->speed, 0);
    }
}

static double height_at(const actor *a, double time)
{
    const double take_off = 4 + 2 * (a->gap - 0.3);
    const double flight = 2 * take_off / 9.81;
    const double aloft =
        a->kind == HOPPING ? fmod(time - a->onset + 9, flight + 0.05) : time + 0.15 + (a->onset + 2.2) / 1.5 * 0.6;
    return (a->kind == JUMPING || a->kind == HOPPING) && aloft > 0 && aloft < flight
               ? (take_off - 4.905 * aloft) * aloft
               : 0;
}

void make_track(rng *source, behaviour kind, track *made)
{
    actor a = {.kind = kind, .speed = uniform(source, 3, 7), .side = 1};
    a.rate = (one_in(source, 2) ? 1.0 : -1.0) * uniform(source, 0.4, 1.5);
    a.gap = uniform(source, 0.3, 0.7);
    a.drift = one_in(source, 2) ? 0 : uniform(source, -3, 3);
    a.onset = uniform(source, -2.2, -0.7);
    a.next = -TRACK_PAST - uniform(source, 0, 3);
    const double facing = uniform(source, 0, 6.283);
    const int32_t count = (int32_t)(sizeof made->places / sizeof *made->places);
    wide place = {0, 0, 0};
    int32_t whims = 0;
    for (int32_t i = 0; i < count; ++i) {
        const double time = (double)i / TRACK_RATE - TRACK_PAST;
        for (; time >= a.next; ++whims) {
            take_whim(source, &a);
            place = plus(place, heading_at(3, a.heading), kind == BLINKING);
        }
        made->places[i] = (wide){place.x * cos(facing) - place.z * sin(facing), height_at(&a, time),
                                 place.x * sin(facing) + place.z * cos(facing)};
        a.velocity = level_velocity(source, &a, time + 0.5 / TRACK_RATE);
        place = plus(place, a.velocity, (kind == PEEKING && whims % 4 < 2 ? -1.0L : 1.0L) / TRACK_RATE);
    }
    const wide now = made->places[TRACK_PAST * TRACK_RATE];
    for (int32_t i = 0; i < count; ++i) {
        made->places[i] = minus(made->places[i], now);
    }
}

wide on_track(const track *t, real time)
{
    const real index = (fminl(time, TRACK_FUTURE) + TRACK_PAST) * TRACK_RATE;
    const wide *before = &t->places[(int32_t)index];
    return plus(before[0], minus(before[1], before[0]), index - floorl(index));
}
