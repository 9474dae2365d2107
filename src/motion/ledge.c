/* Finds where the surface under a sliding or rolling ball falls away: probe ahead, then bisect. */
#include "bounce.h"
#include "sweep.h"

/* The first CLOSE_PROBES probes are a diameter apart, so that the ball skips no hole that it would fall into. To bound
 * the work, later probes, and all those of a point, are at least PROBE_SPACING of the distance travelled apart. */
enum { CLOSE_PROBES = 1024, MAX_PROBES = 8192, MAX_LEDGE_HALVINGS = 24 };
#define PROBE_SPACING (1.0 / 64)

typedef struct ledge_search {
    lobi_probe *probe;
    const lobi_surface *surface;
    const lobi_leg *leg;
    double hover; /* the ball's height above the surface at the start of the leg */
    double lift;  /* from lobi_support_lift; also how far the surface may drop and still support the ball */
} ledge_search;

/* Returns whether the surface still supports the ball at `time`: the level has dropped by at most `depth`, or the gap
 * to a solid has changed by at most `depth` either way. */
static bool has_surface_below(const ledge_search *ledge, double time, double depth)
{
    const lobi_vec position = lobi_curve_from(ledge->leg, time).position;
    const lobi_surface *surface = ledge->surface;
    if (surface->owner != LOBI_LEVEL) {
        return fabs(lobi_solid_gap(&ledge->probe->world->solids[surface->owner], position, ledge->probe->radius, time) -
                    ledge->hover) <= depth;
    }
    lobi_vec normal;
    const double rounding = lobi_skin(position, 0);
    const double band = 2 * ledge->probe->standoff; /* an imprecise cast reports one flat floor at varying heights */
    return lobi_sweep_chord(ledge->probe, lobi_add_scaled(position, surface->normal, ledge->lift + rounding),
                            lobi_add_scaled(position, surface->normal, -(ledge->hover + depth + band + rounding)),
                            &normal) < 1;
}

/* Bisects a window that starts supported and ends unsupported, until the ball moves no more than `lift` within it. */
static lobi_window bisect_ledge(const ledge_search *ledge, lobi_window window, double depth)
{
    for (int32_t i = 0; i < MAX_LEDGE_HALVINGS; ++i) {
        const lobi_vec displacement = lobi_sub(lobi_curve_from(ledge->leg, window.until).position,
                                               lobi_curve_from(ledge->leg, window.from).position);
        if (lobi_length(displacement) <= ledge->lift) {
            break;
        }
        const double middle = 0.5 * (window.from + window.until);
        *(has_surface_below(ledge, middle, depth) ? &window.from : &window.until) = middle;
    }
    return window;
}

/* Returns when the ball leaves the surface, which starts to drop at time `sinking` and is `lift` lower at `gone`. If it
 * drops faster than the ball falls, it is a ledge, and the ball leaves at `sinking`. Otherwise it is a gentle curve,
 * which the ball follows by dropping `lift` at `gone`. */
static double time_leaving_ledge(const ledge_search *ledge, lobi_window window, double press)
{
    const double gone = bisect_ledge(ledge, window, ledge->lift).until;
    const double depth = ledge->lift / 64;
    const double from = has_surface_below(ledge, window.from, depth)
                            ? window.from
                            : lobi_max(2 * window.from - gone, ledge->leg->window.from);
    const double sinking = bisect_ledge(ledge, (lobi_window){from, gone}, depth).until;
    return 0.5 * press * (gone - sinking) * (gone - sinking) < ledge->lift ? sinking : gone;
}

double lobi_ledge_time(lobi_probe *probe, const lobi_surface *surface, const lobi_leg *leg, double press)
{
    LOBI_ASSERT(surface->supports);
    const lobi_vec start = leg->curve.position;
    const double hover = surface->owner >= 0 ? lobi_solid_gap(&probe->world->solids[surface->owner], start,
                                                              probe->radius, leg->window.from)
                                             : lobi_max(lobi_height_over(surface, start, leg->window.from), 0);
    const ledge_search ledge = {probe, surface, leg, hover, lobi_support_lift(probe, start)};
    /* A leg assumes that its surface accelerates steadily. A solid with drag does not, so probe even a ball at rest. */
    const double drag = surface->owner >= 0 ? (double)probe->world->solids[surface->owner].body.physics.drag : 0;
    const bool is_fading = drag > 0 && !lobi_is_zero(surface->acceleration);
    lobi_window window = {leg->window.from, leg->window.from};
    for (int32_t i = 0; surface->owner != LOBI_GROUND && i < MAX_PROBES && window.until < leg->window.until; ++i) {
        const lobi_curve here = lobi_curve_from(leg, window.until);
        const double travelled = probe->travelled + lobi_length(lobi_sub(here.position, start));
        const double min_spacing = i < CLOSE_PROBES && probe->radius > 0 ? 0 : PROBE_SPACING * travelled;
        const double spacing = lobi_max(lobi_max(2 * probe->radius, min_spacing), ledge.lift + LOBI_MIN_LENGTH);
        const lobi_vec relative = lobi_add_scaled(lobi_sub(here.velocity, surface->velocity), surface->acceleration,
                                                  surface->time - window.until);
        const double speed = lobi_length(relative) +
                             lobi_sqrt(spacing * lobi_length(lobi_sub(lobi_bend(&here), surface->acceleration))) +
                             (is_fading ? spacing * drag : 0);
        if (speed == 0 || !lobi_fits_float(here.position)) {
            break;
        }
        window = (lobi_window){window.until, lobi_min(window.until + spacing / speed, leg->window.until)};
        if (!has_surface_below(&ledge, window.until, ledge.lift)) {
            return probe->status == LOB_OK ? time_leaving_ledge(&ledge, window, is_fading ? LOBI_FLOAT_MAX : press)
                                           : window.from;
        }
    }
    return LOBI_NEVER;
}
