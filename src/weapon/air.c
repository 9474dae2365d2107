/* Let E = e^(drag x the way through the air), the `slowing`, and f its integral over time, the `clock`. Then the
 * velocity is (launch + gravity f) / E, and E^2 has a closed form in f. Time and position are integrals over f whose
 * nodes do not wait for each other, and the Jacobian comes with them. */
#include "flight.h"

#include "../math/elementary.h"

enum { NODES = 8, MAX_PANELS = 48 };

/* The closed form divides by gravity. One that changes the velocity by this fraction stands in for a weaker one. */
#define FAINTEST_GRAVITY LOBI_TINY(26)

/* A panel lasts at most this long over the stiffness, so that the integrands' poles stay far from it. */
#define LONGEST_PANEL 1.0

/* What is left of the time is taken by a Taylor series once it is this short, both over the stiffness and of the
 * flight. */
#define LONGEST_REST 0.02

/* Gauss-Radau's rule, whose last node is the panel's end. */
static const double radau_nodes[NODES] = {
    0.0224793864387126, 0.1146790531609043, 0.2657898227845895, 0.4528463736694446,
    0.6473752828868304, 0.8197593082631076, 0.9437374394630779, 1};
static const double radau_weights[NODES] = {
    0.0572544073721309, 0.1248239506649331, 0.1735073978172510, 0.1957860837262468,
    0.1882587726945593, 0.1520653103233927, 0.0926790774014897, 0.015625};

/* The launch, in the upright plane that holds it. */
typedef struct air_plane {
    double drag, gravity;
    double horizontal2, rise, speed; /* its horizontal speed squared, its upward speed, and its whole speed */
} air_plane;

/* An integral, and its derivatives by horizontal2 / 2 and by the rise. */
typedef struct air_integral {
    double value, by_horizontal, by_rise;
} air_integral;

typedef struct air_progress {
    double clock, slowing, speed; /* the speed is times the slowing */
    air_integral time, coast, fall;
} air_progress;

LOBI_INLINE double speed_at_clock(const air_plane *plane, double clock)
{
    const double rise = plane->rise - plane->gravity * clock;
    return lobi_sqrt(plane->horizontal2 + rise * rise);
}

/* What the integrands are made of, at each node of a panel. */
typedef struct air_nodes {
    double clock[NODES], speed[NODES], slowing[NODES];
    double weight[NODES];                        /* the rule's, over the squared slowing */
    double by_horizontal[NODES], by_rise[NODES]; /* the derivatives of the slowing's logarithm */
} air_nodes;

/* No node waits for another, and nothing branches, so the compiler can take several at once. */
static void evaluate_nodes(const air_plane plane, double start, double length, air_nodes *restrict n)
{
    const double ratio = plane.drag / plane.gravity;
    /* rise + speed is horizontal2 / (speed - rise), which does not cancel on the way down. */
    const double first = plane.rise < 0 ? plane.horizontal2 / (plane.speed - plane.rise) : plane.rise + plane.speed;
    double logs[NODES];
    for (int32_t i = 0; i < NODES; ++i) {
        n->clock[i] = start + length * radau_nodes[i];
        const double rise = plane.rise - plane.gravity * n->clock[i];
        n->speed[i] = sqrt(plane.horizontal2 + rise * rise);
        const double sum = n->speed[i] + fabs(rise);
        const double rising = 0.5 + copysign(0.5, rise);
        logs[i] =
            lobi_log_of_ratio(first * (rising + (1 - rising) * sum), rising * sum + (1 - rising) * plane.horizontal2);
    }
    for (int32_t i = 0; i < NODES; ++i) {
        const double rise = plane.rise - plane.gravity * n->clock[i];
        const double slowing2 =
            1 + ratio * (plane.rise * plane.speed - rise * n->speed[i] + plane.horizontal2 * logs[i]);
        const double kept2 = 1 / slowing2;
        n->slowing[i] = sqrt(slowing2);
        n->weight[i] = length * radau_weights[i] * kept2;
        n->by_horizontal[i] = ratio * logs[i] * kept2;
        n->by_rise[i] = ratio * (plane.speed - n->speed[i]) * kept2;
    }
}

/* Adds an integral whose integrand goes with slowing^-power. `factor` may be NULL. */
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

/* How far the clock goes in a time, by a step of Nystrom's method on f'' = drag x speed. A lob that is steeper than
 * about 2 to 1 has a sharp turn in its speed at the apex, so a panel ends there. */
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

/* Until only a short time is left, which may be negative. */
static air_progress integrate_air(const air_plane *plane, double time, int32_t *steps_left)
{
    const double falling = lobi_sqrt(plane->drag * plane->gravity);
    air_progress p = {.slowing = 1, .speed = plane->speed};
    for (int32_t i = 0; i < MAX_PANELS; ++i) {
        const double stiffness = lobi_max(plane->drag * p.speed / p.slowing, falling);
        const double left = time - p.time.value;
        if (i > 0 && fabs(left) * lobi_max(stiffness, 1 / time) <= LONGEST_REST) {
            return p;
        }
        add_panel(plane, panel_length(plane, &p, left * stiffness > LONGEST_PANEL ? LONGEST_PANEL / stiffness : left),
                  &p);
        *steps_left -= LOBI_PANEL_COST;
    }
    return p;
}

/* Moves a flight's end on by a short time. After the last panel a long one is left only at the terminal velocity. */
static void finish_flight(double drag, lobi_vec gravity, double speed, double time, lobi_flight_end *flight)
{
    const lobi_vec velocity = flight->velocity;
    const lobi_vec acceleration = lobi_add_scaled(gravity, velocity, -drag * speed);
    const lobi_vec jerk = lobi_add_scaled(lobi_scale(acceleration, -drag * speed), velocity,
                                          -drag * lobi_dot(velocity, acceleration) / speed);
    const double bent = fabs(time) * drag * speed < 2 * LONGEST_REST ? time : 0;
    flight->position = lobi_add_scaled(lobi_add_scaled(flight->position, velocity, time),
                                       lobi_add_scaled(acceleration, jerk, bent * (1.0 / 3)), 0.5 * bent * bent);
    flight->velocity = lobi_add_scaled(velocity, acceleration, bent);
}

lobi_flight_end lobi_fly_in_air(double drag, lobi_vec gravity, lobi_vec velocity, double time, int32_t *steps_left)
{
    LOBI_ASSERT(drag > 0 && time >= 0);
    if (time == 0) {
        return (lobi_flight_end){.velocity = velocity};
    }
    const double pull = lobi_length(gravity);
    const lobi_vec up = lobi_scale(gravity, -1 / (pull + LOBI_MIN_LENGTH));
    const lobi_vec horizontal = lobi_flatten(velocity, up);
    const double rise = lobi_dot(velocity, up);
    const double scale = lobi_size(velocity) + pull * time + (double)FLT_MIN;
    const double horizontal2 = lobi_square(horizontal) + LOBI_SKIN * LOBI_SKIN * scale * scale;
    const air_plane plane = {drag, lobi_max(pull, FAINTEST_GRAVITY * scale / (time * (1 + drag * scale * time))),
                             horizontal2, rise, lobi_sqrt(horizontal2 + rise * rise)};
    const air_progress p = integrate_air(&plane, time, steps_left);

    const double kept = 1 / p.slowing;
    const lobi_vec last = lobi_scale(lobi_add_scaled(velocity, gravity, p.clock), kept);
    const lobi_matrix terms = {velocity, gravity, lobi_scale(last, -1)};
    const lobi_matrix coast = lobi_diagonal(p.coast.value);
    const lobi_matrix with_horizontal = lobi_add_outer(
        &coast, 1, lobi_times(&terms, lobi_xyz(p.coast.by_horizontal, p.fall.by_horizontal, p.time.by_horizontal)),
        horizontal);
    lobi_flight_end flight = {
        lobi_times(&terms, lobi_xyz(p.coast.value, p.fall.value, 0)), last,
        lobi_add_outer(&with_horizontal, 1,
                       lobi_times(&terms, lobi_xyz(p.coast.by_rise, p.fall.by_rise, p.time.by_rise)), up)};
    finish_flight(drag, gravity, p.speed * kept, time - p.time.value, &flight);
    return flight;
}
