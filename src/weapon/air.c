/* A flight under gravity and quadratic drag, by Gauss-Radau quadrature.
 *
 * Let the `slowing` E be e^(drag x the distance flown), and the `clock` f be the integral of E over time. Then the
 * velocity is (launch velocity + gravity f) / E, and E^2 has a closed form in f. Time and position are integrals over f
 * whose nodes are independent of each other, and the Jacobian comes from the same nodes. */
#include "flight.h"

#include "../math/elementary.h"

enum { NODES = 8, MAX_PANELS = 48 }; /* a flight that needs more panels is taken to be at terminal velocity */

/* The closed form divides by gravity, so weak gravity is raised until it changes the velocity by this fraction. */
#define AIR_MIN_GRAVITY LOBI_TINY(26)

/* A panel (one quadrature interval) lasts at most this long, in units of 1 / stiffness, where the stiffness is drag x
 * speed. That keeps it far from the integrands' poles. */
#define LONGEST_PANEL 1.0

/* A Taylor series covers the remaining time once that is below this fraction of both the flight and 1 / stiffness. */
#define LONGEST_TAYLOR_STEP 0.02

/* Gauss-Radau's rule, whose last node is the panel's end. */
static const double radau_nodes[NODES] = {
    0.0224793864387126, 0.1146790531609043, 0.2657898227845895, 0.4528463736694446,
    0.6473752828868304, 0.8197593082631076, 0.9437374394630779, 1};
static const double radau_weights[NODES] = {
    0.0572544073721309, 0.1248239506649331, 0.1735073978172510, 0.1957860837262468,
    0.1882587726945593, 0.1520653103233927, 0.0926790774014897, 0.015625};

/* The launch, in the vertical plane that contains it. */
typedef struct air_plane {
    double drag, gravity;
    double horizontal2, rise, speed; /* its horizontal speed squared, its upward speed, and its whole speed */
} air_plane;

/* An integral, and its derivatives with respect to horizontal2 / 2 and to the rise. */
typedef struct air_integral {
    double value, by_horizontal, by_rise;
} air_integral;

/* The flight so far. The position is launch velocity x coast + gravity x fall. */
typedef struct air_progress {
    double clock, slowing, speed; /* `speed` is the shot's speed times the slowing */
    air_integral time, coast, fall;
} air_progress;

LOBI_INLINE double speed_at_clock(const air_plane *plane, double clock)
{
    const double rise = plane->rise - plane->gravity * clock;
    return lobi_sqrt(plane->horizontal2 + rise * rise);
}

/* The terms of the integrands, at each node of a panel. */
typedef struct air_nodes {
    double clock[NODES], speed[NODES], slowing[NODES];
    double weight[NODES];                        /* the quadrature weight, divided by the squared slowing */
    double by_horizontal[NODES], by_rise[NODES]; /* the derivatives of the slowing's logarithm */
} air_nodes;

/* The nodes are independent and the loops do not branch, so that the compiler can vectorise them. */
static void evaluate_nodes(const air_plane plane, double start, double length, air_nodes *restrict n)
{
    const double ratio = plane.drag / plane.gravity;
    /* For a downward launch, rise + speed is computed as horizontal2 / (speed - rise), which does not cancel. */
    const double first = plane.rise < 0 ? plane.horizontal2 / (plane.speed - plane.rise) : plane.rise + plane.speed;
    double logs[NODES];
    for (int32_t i = 0; i < NODES; ++i) {
        n->clock[i] = start + length * radau_nodes[i];
        const double rise = plane.rise - plane.gravity * n->clock[i];
        n->speed[i] = sqrt(plane.horizontal2 + rise * rise);
        const double sum = n->speed[i] + fabs(rise);
        const double rising = 0.5 + copysign(0.5, rise); /* 1 on the way up, 0 on the way down */
        logs[i] =
            lobi_log_of_ratio(first * (rising + (1 - rising) * sum), rising * sum + (1 - rising) * plane.horizontal2);
    }
    for (int32_t i = 0; i < NODES; ++i) {
        const double rise = plane.rise - plane.gravity * n->clock[i];
        const double slowing2 =
            1 + ratio * (plane.rise * plane.speed - rise * n->speed[i] + plane.horizontal2 * logs[i]);
        const double per_slowing2 = 1 / slowing2;
        n->slowing[i] = sqrt(slowing2);
        n->weight[i] = length * radau_weights[i] * per_slowing2;
        n->by_horizontal[i] = ratio * logs[i] * per_slowing2;
        n->by_rise[i] = ratio * (plane.speed - n->speed[i]) * per_slowing2;
    }
}

/* Adds one panel's sum of weight x factor to an integral. That integrand goes as slowing^-power, which gives its
 * derivatives. A NULL `factor` means 1. */
LOBI_INLINE void add_integral(air_integral *sum, const air_nodes *n, const double *factor, double power)
{
    air_integral part = {0, 0, 0};
    for (int32_t i = 0; i < NODES; ++i) {
        const double value = factor != NULL ? n->weight[i] * factor[i] : n->weight[i];
        part = (air_integral){part.value + value, part.by_horizontal + value * n->by_horizontal[i],
                              part.by_rise + value * n->by_rise[i]};
    }
    *sum = (air_integral){sum->value + part.value, sum->by_horizontal - power * part.by_horizontal,
                          sum->by_rise - power * part.by_rise};
}

static void add_panel(const air_plane *plane, double length, air_progress *p)
{
    air_nodes n;
    evaluate_nodes(*plane, p->clock, length, &n);
    add_integral(&p->time, &n, n.slowing, 1);
    add_integral(&p->coast, &n, NULL, 2);
    add_integral(&p->fall, &n, n.clock, 2);
    p->clock = n.clock[NODES - 1];
    p->slowing = n.slowing[NODES - 1];
    p->speed = n.speed[NODES - 1];
}

/* Returns how far the clock advances in `time`, by one step of Nystrom's method on f'' = drag x speed. The speed of a
 * lob that is steeper than about 2 to 1 has a sharp corner at the apex, so a panel ends there. */
static double panel_length(const air_plane *plane, const air_progress *p, double time)
{
    const double halfway = 0.5 * time * (p->slowing + 0.25 * plane->drag * p->speed * time);
    const double mean_speed = (p->speed + 2 * speed_at_clock(plane, p->clock + halfway)) * (1.0 / 3);
    const double length = time * (p->slowing + 0.5 * plane->drag * mean_speed * time);
    const double rise = plane->rise - plane->gravity * p->clock;
    const double drop = plane->gravity * length;
    const bool passes_apex = rise > LOBI_FLOAT_SLACK * drop && drop > rise;
    return passes_apex && drop * drop > 5 * plane->horizontal2 ? rise / plane->gravity : length;
}

/* Adds panels until they cover nearly `time`. They may overshoot it slightly. */
static air_progress integrate_air(const air_plane *plane, double time, int32_t *steps_left)
{
    const double terminal_stiffness = lobi_sqrt(plane->drag * plane->gravity);
    air_progress p = {.slowing = 1, .speed = plane->speed};
    for (int32_t i = 0; i < MAX_PANELS; ++i) {
        const double stiffness = lobi_max(plane->drag * p.speed / p.slowing, terminal_stiffness);
        const double left = time - p.time.value;
        if (i > 0 && fabs(left) * lobi_max(stiffness, 1 / time) <= LONGEST_TAYLOR_STEP) {
            return p;
        }
        add_panel(plane, panel_length(plane, &p, left * stiffness > LONGEST_PANEL ? LONGEST_PANEL / stiffness : left),
                  &p);
        *steps_left -= LOBI_PANEL_COST;
    }
    return p;
}

/* Flies the `time` that the panels left over, by a Taylor series. If that time is long, the panels ran out and the shot
 * is at terminal velocity, so it flies straight. */
static void finish_flight(double drag, lobi_vec gravity, double speed, double time, lobi_flight_end *flight)
{
    const lobi_vec velocity = flight->velocity;
    const lobi_vec acceleration = lobi_add_scaled(gravity, velocity, -drag * speed);
    const lobi_vec jerk = lobi_add_scaled(lobi_scale(acceleration, -drag * speed), velocity,
                                          -drag * lobi_dot(velocity, acceleration) / speed);
    const double curved = fabs(time) * drag * speed < 2 * LONGEST_TAYLOR_STEP ? time : 0;
    flight->position = lobi_add_scaled(lobi_add_scaled(flight->position, velocity, time),
                                       lobi_add_scaled(acceleration, jerk, curved * (1.0 / 3)), 0.5 * curved * curved);
    flight->velocity = lobi_add_scaled(velocity, acceleration, curved);
}

lobi_flight_end lobi_fly_in_air(double drag, lobi_vec gravity, lobi_vec velocity, double time, int32_t *steps_left)
{
    LOBI_ASSERT(drag > 0 && time >= 0);
    if (time == 0) {
        return (lobi_flight_end){.velocity = velocity};
    }
    const double gravity_size = lobi_length(gravity);
    const lobi_vec up = lobi_scale(gravity, -1 / (gravity_size + LOBI_MIN_LENGTH));
    const lobi_vec horizontal = lobi_perp_part(velocity, up);
    const double rise = lobi_dot(velocity, up);
    const double scale = lobi_l1_norm(velocity) + gravity_size * time + (double)FLT_MIN;
    const double horizontal2 = lobi_length2(horizontal) + LOBI_SKIN * LOBI_SKIN * scale * scale;
    const air_plane plane = {drag, lobi_max(gravity_size, AIR_MIN_GRAVITY * scale / (time * (1 + drag * scale * time))),
                             horizontal2, rise, lobi_sqrt(horizontal2 + rise * rise)};
    const air_progress p = integrate_air(&plane, time, steps_left);

    const double per_slowing = 1 / p.slowing;
    const lobi_vec end_velocity = lobi_scale(lobi_add_scaled(velocity, gravity, p.clock), per_slowing);
    const lobi_matrix terms = {velocity, gravity, lobi_scale(end_velocity, -1)};
    const lobi_matrix coast = lobi_diagonal(p.coast.value);
    const lobi_matrix with_horizontal = lobi_add_outer(
        &coast, 1,
        lobi_matrix_times(&terms, lobi_xyz(p.coast.by_horizontal, p.fall.by_horizontal, p.time.by_horizontal)),
        horizontal);
    lobi_flight_end flight = {
        lobi_matrix_times(&terms, lobi_xyz(p.coast.value, p.fall.value, 0)), end_velocity,
        lobi_add_outer(&with_horizontal, 1,
                       lobi_matrix_times(&terms, lobi_xyz(p.coast.by_rise, p.fall.by_rise, p.time.by_rise)), up)};
    finish_flight(drag, gravity, p.speed * per_slowing, time - p.time.value, &flight);
    return flight;
}
