/* Shoots at simulated targets, and counts what then hits. */
#include "behaviours.h"
#include "check.h"
#include "flight.h"
#include "oracle.h"

#include <lob/lob.h>

enum { MOST_SNAPSHOTS = 256, ROOM = LOB_FORECAST_MAX_LEGS, NO_LEAD = 0, LINEAR = 1, FORECAST = 2, LEADS = 3 };

static const lob_vec3 gravity = {0, -9.81f, 0};
static const real shot_speed = 25;
static const real target_radius = 0.5L;

typedef struct sensor {
    float rate, span, noise;
    float metre, second; /* the game's units */
} sensor;

static const sensor usual = {30, 2.5f, 0.03f, 1, 1};

static real gaussian(rng *source)
{
    const real radius = sqrtl(-2 * logl(uniform(source, 1e-9, 1)));
    return radius * cosl(uniform(source, 0, 6.2831853));
}

static int32_t observe(rng *source, const track *target, const sensor *eye, lob_waypoint *snapshots)
{
    const int32_t count = (int32_t)(eye->span * eye->rate) + 1;
    for (int32_t i = 0; i < count; ++i) {
        const real time = ((real)(i + 1 - count) - (i + 1 < count ? uniform(source, -0.2, 0.2) : 0)) / (real)eye->rate;
        wide noise = {gaussian(source), 0, 0};
        noise.y = gaussian(source);
        noise.z = gaussian(source);
        snapshots[i] = (lob_waypoint){(float)(time * eye->second),
                                      narrow(times(plus(on_track(target, time), noise, eye->noise), eye->metre))};
    }
    return count;
}

/* Fires straight at the path's first point that the shot can reach in time, and follows it past the real target. */
static bool hits(const lob_leg *legs, int32_t count, const sensor *eye, wide muzzle, const track *target)
{
    wide point = {0, 0, 0};
    for (int32_t step = 0; step < 1250; ++step) {
        const real time = 0.002L * step;
        point = times(on_legs(legs, count, time * eye->second), 1 / (real)eye->metre);
        if (distance(point, muzzle) <= shot_speed * time) {
            break;
        }
    }
    const wide velocity = times(unit(minus(point, muzzle)), shot_speed);
    bool hit = false;
    for (int32_t step = 0; step < 625 && !hit; ++step) {
        const real time = 0.004L * step;
        hit = distance(plus(muzzle, velocity, time), on_track(target, time)) <= target_radius;
    }
    return hit;
}

/* Percentages. The linear lead is a line through the last quarter of a second. */
static void shoot_at(behaviour kind, const sensor *eye, int32_t shots, real *rates)
{
    rng source = {130 + (uint64_t)kind};
    static track target;
    rates[NO_LEAD] = rates[LINEAR] = rates[FORECAST] = 0;
    for (int32_t i = 0; i < shots; ++i) {
        make_track(&source, kind, &target);
        const lob_vec3 range = of_length_between(&source, 10, 25, true);
        const wide muzzle = {range.x, 0, range.y};
        lob_waypoint snapshots[MOST_SNAPSHOTS];
        const int32_t count = observe(&source, &target, eye, snapshots);
        const int32_t recent = (int32_t)(eye->rate / 4) + 1;
        lob_leg legs[ROOM] = {{.body.position = snapshots[count - 1].position}};
        rates[NO_LEAD] += hits(legs, 1, eye, muzzle, &target) * 100.0L / shots;
        legs[0].body = lob_estimate(snapshots + count - recent, recent, LOB_FIT_LINEAR).body;
        rates[LINEAR] += hits(legs, 1, eye, muzzle, &target) * 100.0L / shots;
        const lob_list path = lob_forecast(snapshots, count, scaled(gravity, eye->metre / eye->second / eye->second),
                                           2.5f * eye->second, legs, ROOM);
        assert_true(path.status == LOB_OK && path.count == path.total);
        rates[FORECAST] += hits(legs, path.count, eye, muzzle, &target) * 100.0L / shots;
    }
}

static void judge(const sensor *eye, int32_t shots, real foreseen, real chance)
{
    bool good = true;
    for (behaviour kind = STEADY; kind < BEHAVIOURS; ++kind) {
        real rates[LEADS];
        shoot_at(kind, eye, shots, rates);
        print_message("%-16s no lead %3.0Lf%%, linear %3.0Lf%%, forecast %3.0Lf%%\n", behaviour_names[kind],
                      rates[NO_LEAD], rates[LINEAR], rates[FORECAST]);
        good = good && rates[FORECAST] >= fmaxl(rates[NO_LEAD], rates[LINEAR]) - 5 - chance;
        good = good && (kind > WEAVING || rates[FORECAST] >= foreseen - chance);
    }
    assert_true(good);
}

TEST(it_hits_what_can_be_foreseen_and_is_no_worse_on_the_rest)
{
    judge(&usual, scenes(200), 90, 30 / sqrtl(scenes(200)));
}

TEST(the_same_at_other_rates_and_without_noise)
{
    const sensor eyes[] = {{20, 3, 0.03f, 1, 1}, {60, 3, 0.03f, 1, 1}, {10, 3, 0, 1, 1}};
    for (int32_t i = 0; i < COUNT_OF(eyes); ++i) {
        print_message("%g snapshots a second for %g s, with %g m of noise\n", eyes[i].rate, eyes[i].span,
                      eyes[i].noise);
        judge(&eyes[i], scenes(60), 90, 60 / sqrtl(scenes(60)));
    }
}

TEST(it_works_in_any_units)
{
    const sensor scaled_eye = {30, 2.5f, 0.03f, 1.0f / 1024, 1024};
    const sensor other_eye = {30, 2.5f, 0.03f, 100, 1.0f / 60};
    for (behaviour kind = STEADY; kind <= CORNERS; ++kind) {
        real rates[3][LEADS];
        shoot_at(kind, &usual, 30, rates[0]);
        shoot_at(kind, &scaled_eye, 30, rates[1]);
        shoot_at(kind, &other_eye, 30, rates[2]);
        assert_near(rates[1][FORECAST], rates[0][FORECAST], 0);
        assert_near(rates[2][FORECAST], rates[0][FORECAST], 4);
    }
}

/* How often the error after a second is within the median that the uncertainty gives; and the mean uncertainty. */
static real share_within_median(behaviour kind, const sensor *eye, real *mean)
{
    rng source = {320};
    int32_t within = 0;
    *mean = 0;
    for (int32_t i = 0; i < scenes(100); ++i) {
        static track target;
        lob_waypoint snapshots[MOST_SNAPSHOTS];
        lob_leg legs[ROOM];
        make_track(&source, kind, &target);
        const int32_t count = observe(&source, &target, eye, snapshots);
        const lob_vec3 pull = scaled(gravity, eye->metre);
        const real uncertainty = lob_forecast_uncertainty(snapshots, count, pull) / (real)eye->metre;
        const wide foreseen = on_legs(legs, lob_forecast(snapshots, count, pull, 2, legs, ROOM).count, 1);
        within += distance(times(foreseen, 1 / (real)eye->metre), on_track(&target, 1)) <= uncertainty;
        *mean += uncertainty / scenes(100);
    }
    return (real)within / scenes(100);
}

TEST(the_uncertainty_is_small_for_a_rule_and_about_the_median_error_for_the_rest)
{
    const sensor exact = {30, 3, 0, 1, 1};
    const behaviour rules[] = {STEADY, SPEEDING, TURNING, WEAVING, ORBITING};
    const behaviour people[] = {RANDOM_WEAVING, WANDERING, STOP_AND_GO};
    real mean;
    real in_inches;
    for (int32_t i = 0; i < COUNT_OF(rules); ++i) {
        share_within_median(rules[i], &exact, &mean);
        print_message("%-16s %.3Lf m; ", behaviour_names[rules[i]], mean);
        assert_at_most(mean, rules[i] == STEADY || rules[i] == ORBITING ? 0.02 : 0.75);
        share_within_median(rules[i], &usual, &mean);
        print_message("with noise %.3Lf m\n", mean);
        assert_at_most(mean, rules[i] == STEADY ? 0.1 : 1.5);
    }
    for (int32_t i = 0; i < COUNT_OF(people); ++i) {
        const real share = share_within_median(people[i], &usual, &mean);
        print_message("%-16s %.3Lf m, which %.0Lf%% of errors are within\n", behaviour_names[people[i]], mean,
                      100 * share);
        assert_true(share > 0.25L && share < 0.85L);
        share_within_median(people[i], &(sensor){30, 2.5f, 0.03f, 40, 1}, &in_inches);
        assert_near(in_inches, mean, 0.02 * mean);
    }
}

TEST(one_who_has_only_just_been_seen_counts_as_a_person)
{
    const lob_waypoint seen[] = {{-0.1f, {0, 0, 0}}, {0, {0.8f, 0, 0}}};
    assert_in_range(lob_forecast_uncertainty(seen, 2, gravity), 2, 6);
    assert_true(lob_forecast_uncertainty(seen, 1, gravity) == 0 && lob_forecast_uncertainty(NULL, 0, gravity) == 0);
    assert_true(lob_forecast_uncertainty(NULL, 2, gravity) == -1 &&
                lob_forecast_uncertainty(seen, 2, lob_v3(NAN, 0, 0)) == -1);
}

TEST(a_few_snapshots_give_a_line_and_a_flyer_does_not_land)
{
    lob_leg legs[ROOM];
    const lob_waypoint seen[] = {{-0.3f, {0, 1, 0}}, {-0.1f, {9, 9, 9}}, {-0.1f, {1, 1, 0}}};
    assert_vec(lob_path_at(legs, lob_forecast(seen, 1, gravity, 2, legs, ROOM).count, 1).position, 0, 1, 0, 0);
    assert_int_equal(lob_forecast(seen, 3, gravity, LOB_FOREVER, legs, ROOM).status, LOB_OK);
    assert_vec(lob_path_at(legs, lob_forecast(seen, 3, gravity, LOB_FOREVER, legs, ROOM).count, 20).position, 101.5f, 1,
               0, 1e-3);
    assert_vec(lob_path_at(legs, lob_forecast(seen, 3, gravity, 0, legs, ROOM).count, 1).position, 1.5f, 1, 0, 1e-5);
    lob_waypoint falling[30];
    for (int32_t i = 0; i < COUNT_OF(falling); ++i) {
        const float time = (float)i / 30;
        falling[i] = (lob_waypoint){time - 1, {3 * time, -4.905f * time * time, 0}};
    }
    for (int32_t flyer = 0; flyer <= 1; ++flyer) {
        const lob_list path = lob_forecast(falling, 30, scaled(gravity, !flyer), 2, legs, ROOM);
        assert_vec(lob_path_at(legs, path.count, 1).position, 6, -19.62f, 0, 0.02);
        assert_near(legs[path.count - 1].delay + legs[path.count - 1].lifetime, 2, 1e-6);
    }
}

TEST(bad_input_is_named)
{
    lob_leg leg;
    const lob_waypoint backwards[] = {{0, {0, 0, 0}}, {-1, {0, 0, 0}}};
    assert_refused(lob_forecast(NULL, 0, gravity, 1, &leg, 1), LOB_NONE);
    assert_refused(lob_forecast(&(lob_waypoint){.time = 812.5f}, 1, gravity, 1, &leg, 1), LOB_BAD_ARGUMENT);
    assert_refused(lob_forecast(backwards, 2, gravity, 1, &leg, 1), LOB_BAD_ARGUMENT);
    assert_refused(lob_forecast(backwards, 1, lob_v3(NAN, 0, 0), 1, &leg, 1), LOB_NOT_FINITE);
    assert_refused(lob_forecast(backwards, 1, gravity, -1, &leg, 1), LOB_NEGATIVE);
    assert_refused(lob_forecast(backwards, 1, gravity, 1, NULL, 1), LOB_BAD_ARGUMENT);
}

TEST(a_landing_a_crouch_or_a_blink_is_no_new_velocity)
{
    for (int32_t scene = 0; scene < 8; ++scene) {
        lob_waypoint seen[76];
        lob_leg legs[ROOM];
        for (int32_t i = 0; i < COUNT_OF(seen); ++i) {
            const float time = (float)(i - 75) / 30;
            const float aloft = time + 10 / 9.81f + 0.01f * (float)(scene + 1);
            seen[i] = (lob_waypoint){time, {5 * time, scene < 6 ? fmaxf((5 - 4.905f * aloft) * aloft, 0) : 0, 0}};
        }
        const lob_vec3 jump = {scene == 6 ? 20 : 0, scene == 7 ? -0.4f : 0, 0};
        seen[75].position = shifted(seen[75].position, jump, 1);
        const lob_list path = lob_forecast(seen, 76, gravity, 2, legs, ROOM);
        assert_vec(lob_path_at(legs, path.count, 1).position, 5 + jump.x, jump.y, 0, 0.05);
    }
}

TEST(a_hop_that_is_about_to_land_does_not_go_through_the_floor)
{
    for (int32_t rate = 10; rate <= 60; rate += 5) {
        for (int32_t percent = 1; percent < 100; percent += 2) {
            lob_waypoint seen[MOST_SNAPSHOTS];
            lob_leg legs[ROOM];
            for (int32_t i = 0; i <= 3 * rate; ++i) {
                const real time = (real)i / rate - 3;
                const real aloft = fmodl(time + 3 + percent / 100.0L, 1);
                seen[i] = (lob_waypoint){(float)time, narrow((wide){4 * time, 1 + 4.905L * aloft * (1 - aloft), 0})};
            }
            const lob_list path = lob_forecast(seen, 3 * rate + 1, gravity, 2, legs, ROOM);
            for (int32_t step = 0; step <= 100; ++step) {
                assert_at_most(1 - on_legs(legs, path.count, step / 50.0L).y, 1e-5);
            }
        }
    }
}

TEST(a_few_noisy_snapshots_of_a_thrown_ball_show_that_it_falls)
{
    rng source = {133};
    for (int32_t scene = 0; scene < scenes(400); ++scene) {
        lob_waypoint seen[12];
        lob_leg legs[ROOM];
        for (int32_t i = 0; i < COUNT_OF(seen); ++i) {
            const real time = i / 20.0L;
            const real noise = scene > 0 ? 0.05L * gaussian(&source) : 0.03L - 0.06L * (i % 2);
            seen[i] =
                (lob_waypoint){(float)(time - 0.55L), narrow((wide){3 * time, (10 - 4.905L * time) * time + noise, 0})};
        }
        const lob_list path = lob_forecast(seen, COUNT_OF(seen), gravity, 2, legs, ROOM);
        assert_vec(lob_path_at(legs, path.count, 1.49f).position, 6.12f, 0, 0, scene > 0 ? 2 : 0.1);
    }
}

TEST(the_quickest_weave_fits_the_array)
{
    rng source = {134};
    for (int32_t scene = 0; scene < scenes(100); ++scene) {
        const real period = uniform(&source, 0.15, 1);
        lob_waypoint seen[181];
        lob_leg legs[ROOM];
        for (int32_t i = 0; i < COUNT_OF(seen); ++i) {
            const real time = i / 60.0L;
            seen[i] = (lob_waypoint){(float)(time - 3), narrow((wide){sinl(6.283L * time / period), 0, time})};
        }
        const lob_list path =
            lob_forecast(seen, COUNT_OF(seen), gravity, scene % 2 == 0 ? 2.5f : LOB_FOREVER, legs, ROOM);
        assert_true(path.status == LOB_OK && path.count == path.total);
    }
}

/* A replay stamps each snapshot up to 20 ms off, which blurs a speed but not a heading. */
TEST(jitter_in_the_times_does_not_hide_a_turn)
{
    rng source = {135};
    static track target;
    real errors[2] = {0, 0};
    for (int32_t scene = 0; scene < scenes(200); ++scene) {
        lob_waypoint seen[40];
        lob_leg legs[ROOM];
        make_track(&source, scene % 2 == 0 ? FIGURE_OF_EIGHT : SPIRALLING, &target);
        for (int32_t i = 0; i < COUNT_OF(seen); ++i) {
            const real time = (i - 39) / 13.0L;
            seen[i] = (lob_waypoint){(float)time, narrow(on_track(&target, time + uniform(&source, -0.02, 0.02)))};
        }
        const lob_list path = lob_forecast(seen, COUNT_OF(seen), gravity, 1, legs, ROOM);
        const wide linear =
            plus(widen(seen[39].position), minus(widen(seen[39].position), widen(seen[36].position)), 13 / 6.0L);
        errors[0] += distance(on_legs(legs, path.count, 0.5L), on_track(&target, 0.5L));
        errors[1] += distance(linear, on_track(&target, 0.5L));
    }
    assert_at_most(errors[0] / errors[1], 0.8);
}

/* Where one who pauses, or one who shuffles about the origin, is in each of so many frames at 30 Hz. */
static void draw_habit(rng *source, bool pauses, lob_vec3 *places, int32_t count)
{
    const real speed = uniform(source, 2, 6);
    real heading = uniform(source, 0, 6.28);
    wide place = {0, 0, 0};
    bool stands = false;
    for (int32_t i = 0, left = random_below(source, 30); i < count; ++i) {
        if (left-- <= 0) {
            stands = pauses && !stands;
            left = !pauses  ? 3 + random_below(source, 8)
                   : stands ? 2 + random_below(source, 5)
                            : 15 + random_below(source, 30);
            heading =
                pauses ? heading
                       : atan2l(-place.z, -place.x) + uniform(source, -1, 1) * (length(place) > 0.55L ? 0.8L : 3.14L);
        }
        place = plus(place, (wide){cosl(heading), 0, sinl(heading)}, stands ? 0 : speed / 30);
        places[i] = narrow(place);
    }
}

TEST(those_who_pause_or_shuffle_are_hit_as_often_as_by_the_better_plain_lead)
{
    for (int32_t pauses = 0; pauses <= 1; ++pauses) {
        rng source = {283};
        int32_t struck[LEADS] = {0};
        for (int32_t i = 0; i < scenes(1000); ++i) {
            lob_vec3 places[120];
            lob_waypoint seen[90];
            lob_leg legs[ROOM];
            draw_habit(&source, pauses, places, COUNT_OF(places));
            for (int32_t k = 0; k < COUNT_OF(seen); ++k) {
                seen[k] = (lob_waypoint){(float)(k - 89) / 30, places[k]};
            }
            const int32_t count = lob_forecast(seen, COUNT_OF(seen), gravity, 2, legs, ROOM).count;
            const lob_body line = lob_estimate(seen, COUNT_OF(seen), LOB_FIT_LINEAR).body;
            const int32_t frames = 8 + i % 23;
            const wide truth = widen(places[89 + frames]);
            struck[NO_LEAD] += distance(widen(places[89]), truth) <= target_radius;
            struck[LINEAR] +=
                distance(plus(widen(line.position), widen(line.velocity), frames / 30.0L), truth) <= target_radius;
            struck[FORECAST] += distance(on_legs(legs, count, frames / 30.0L), truth) <= target_radius;
        }
        print_message("%-16s no lead %d, a line %d, forecast %d\n", pauses ? "pausing" : "shuffling", struck[NO_LEAD],
                      struck[LINEAR], struck[FORECAST]);
        assert_at_most(0.98 * fmax(struck[NO_LEAD], struck[LINEAR]), struck[FORECAST]);
    }
}

TEST(a_ball_in_its_first_noisy_snapshots_falls_by_the_gravity_given)
{
    rng source = {284};
    int32_t astray = 0;
    for (int32_t i = 0; i < scenes(400); ++i) {
        const lob_body ball = {{0, 1, 0}, {uniform(&source, 3, 15), uniform(&source, 12, 15), 0}, gravity};
        lob_waypoint seen[10];
        lob_leg legs[ROOM];
        for (int32_t k = 0; k < COUNT_OF(seen); ++k) {
            const wide noise = {gaussian(&source), gaussian(&source), 0};
            seen[k] = (lob_waypoint){(float)(k - 9) / 30, narrow(plus(exact_position(&ball, k / 30.0L), noise, 0.05L))};
        }
        const int32_t count = lob_forecast(seen, COUNT_OF(seen), gravity, 3, legs, ROOM).count;
        astray += distance(on_legs(legs, count, 2), exact_position(&ball, 2.3L)) > 2;
    }
    print_message("%d of %d are over 2 m off after 2 s\n", astray, scenes(400));
    assert_at_most(astray, 0.03 * scenes(400));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_hits_what_can_be_foreseen_and_is_no_worse_on_the_rest),
        cmocka_unit_test(the_same_at_other_rates_and_without_noise),
        cmocka_unit_test(it_works_in_any_units),
        cmocka_unit_test(the_uncertainty_is_small_for_a_rule_and_about_the_median_error_for_the_rest),
        cmocka_unit_test(one_who_has_only_just_been_seen_counts_as_a_person),
        cmocka_unit_test(a_few_snapshots_give_a_line_and_a_flyer_does_not_land),
        cmocka_unit_test(bad_input_is_named),
        cmocka_unit_test(a_landing_a_crouch_or_a_blink_is_no_new_velocity),
        cmocka_unit_test(a_hop_that_is_about_to_land_does_not_go_through_the_floor),
        cmocka_unit_test(a_few_noisy_snapshots_of_a_thrown_ball_show_that_it_falls),
        cmocka_unit_test(the_quickest_weave_fits_the_array),
        cmocka_unit_test(jitter_in_the_times_does_not_hide_a_turn),
        cmocka_unit_test(those_who_pause_or_shuffle_are_hit_as_often_as_by_the_better_plain_lead),
        cmocka_unit_test(a_ball_in_its_first_noisy_snapshots_falls_by_the_gravity_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
