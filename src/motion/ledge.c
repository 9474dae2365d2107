/* Finds where the surface under a sliding or rolling ball falls away: probe ahead, then bisect. */
#include "bounce.h"
#include "sweep.h"

enum { CLOSE_PROBES = 1024, MAX_PROBES = 8192, MAX_HALVINGS = 24 };

/* Probes are a diameter apart. For a point, and for a roll that has outlasted the close probes, they are this fraction
 * of the way so far apart. */
#define PROBE_SPACING (1.0 / 64)

typedef struct foothold {
    lobi_probe *probe;
    const lobi_surface *surface;
    const lobi_leg *leg;
    double hover; /* above the surface, at the leg's start */
    double lift;
} foothold;

/* Whether the surface is still there, no more than `depth` lower; or for a solid, which may move, higher. */
static bool is_supported(const foothold *f, double time, double depth)
{
    const lobi_vec position = lobi_curve_from(f->leg, time).position;
    const lobi_surface *surface = f->surface;
    if (surface->owner != LOBI_LEVEL) {
        return fabs(lobi_solid_gap(&f->probe->world->solids[surface->owner], position, f->probe->radius, time) -
                    f->hover) <= depth;
    }
    lobi_vec normal;
    const double rounding = lobi_skin(position, 0);
    const double band = 2 * f->probe->standoff; /* a rough cast finds one floor higher here, and lower there */
    return lobi_sweep_chord(f->probe, lobi_add_scaled(position, surface->normal, f->lift + rounding),
                            lobi_add_scaled(position, surface->normal, -(f->hover + depth + band + rounding)),
                            &normal) < 1;
}

/* Narrows a window that starts supported and ends unsupported, until the ball crosses it within the lift. */
static lobi_window narrowed(const foothold *f, lobi_window window, double depth)
{
    for (int32_t i = 0; i < MAX_HALVINGS; ++i) {
        const lobi_vec way =
            lobi_sub(lobi_curve_from(f->leg, window.until).position, lobi_curve_from(f->leg, window.from).position);
        if (lobi_length(way) <= f->lift) {
            break;
        }
        const double middle = 0.5 * (window.from + window.until);
        *(is_supported(f, middle, depth) ? &window.from : &window.until) = middle;
    }
    return window;
}

/* The surface has sunk by the lift at `gone`. If a flight from where it began to sink stays above it, the ball leaves
 * there. Otherwise it hugs a curved surface, and does so in steps of the lift. */
static double departure(const foothold *f, lobi_window window, double press)
{
    const double gone = narrowed(f, window, f->lift).until;
    const double depth = f->lift / 64;
    const double from =
        is_supported(f, window.from, depth) ? window.from : lobi_max(2 * window.from - gone, f->leg->window.from);
    const double sinking = narrowed(f, (lobi_window){from, gone}, depth).until;
    return 0.5 * press * (gone - sinking) * (gone - sinking) < f->lift ? sinking : gone;
}

double lobi_ledge_time(lobi_probe *probe, const lobi_surface *surface, const lobi_leg *leg, double press)
{
    LOBI_ASSERT(surface->supports);
    const lobi_vec start = leg->curve.position;
    const double hover = surface->owner >= 0 ? lobi_solid_gap(&probe->world->solids[surface->owner], start,
                                                              probe->radius, leg->window.from)
                                             : lobi_max(lobi_height_over(surface, start, leg->window.from), 0);
    const foothold f = {probe, surface, leg, hover, lobi_support_lift(probe, start)};
    /* A leg takes its surface's acceleration as steady, but under drag that fades. */
    const double drag = surface->owner >= 0 ? (double)probe->world->solids[surface->owner].body.physics.drag : 0;
    const bool is_swayed = drag > 0 && !lobi_is_zero(surface->acceleration);
    lobi_window window = {leg->window.from, leg->window.from};
    for (int32_t i = 0; surface->owner != LOBI_GROUND && i < MAX_PROBES && window.until < leg->window.until; ++i) {
        const lobi_curve here = lobi_curve_from(leg, window.until);
        const double way = probe->travelled + lobi_length(lobi_sub(here.position, start));
        const double least = i < CLOSE_PROBES && probe->radius > 0 ? 0 : PROBE_SPACING * way;
        const double spacing = lobi_max(lobi_max(2 * probe->radius, least), f.lift + LOBI_MIN_LENGTH);
        const lobi_vec over = lobi_add_scaled(lobi_sub(here.velocity, surface->velocity), surface->acceleration,
                                              surface->time - window.until);
        const double pace = lobi_length(over) +
                            lobi_sqrt(spacing * lobi_length(lobi_sub(lobi_bend(&here), surface->acceleration))) +
                            (is_swayed ? spacing * drag : 0);
        if (pace == 0 || !lobi_fits_float(here.position)) {
            break;
        }
        window = (lobi_window){window.until, lobi_min(window.until + spacing / pace, leg->window.until)};
        if (!is_supported(&f, window.until, f.lift)) {
            return probe->status == LOB_OK ? departure(&f, window, is_swayed ? LOBI_FLOAT_MAX : press) : window.from;
        }
    }
    return LOBI_NEVER;
}
