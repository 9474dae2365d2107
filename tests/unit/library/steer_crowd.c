/* Bullet hell: 20 agents among 3,000 bullets for 10 s, in 2D. The controller and the hit test are the test's own. */
#include "check.h"

#include <lob/lob.h>

enum { BULLETS = 3000, AGENTS = 20, WARM_UP = 30, FRAMES = 600 };

static const float dt = 1.0f / 60;
static const float edge = 30;

typedef struct storm {
    lob_projectile bullets[BULLETS];
    uint32_t ids[BULLETS];
    lob_agent agents[AGENTS];
    lob_mind minds[AGENTS];
    int32_t hits;
} storm;

static void start_storm(storm *s)
{
    rng source = {160};
    memset(s, 0, sizeof *s);
    for (uint32_t i = 0; i < BULLETS; ++i) {
        const lob_vec3 place = in_cube(&source, edge);
        s->bullets[i] = (lob_projectile){
            .body = {.position = {place.x, place.y, 0}, .velocity = of_length_between(&source, 2, 8, true)},
            .radius = 0.05f};
        s->ids[i] = i;
    }
    for (int32_t i = 0; i < AGENTS; ++i) {
        s->agents[i] =
            (lob_agent){.self = {.body.position = of_length_between(&source, 0, 10, true), .shape = lob_sphere(0.15f)},
                        .up = {0, 0, 1},
                        .speed = 6,
                        .acceleration = 50,
                        .margin = 0.03f};
    }
}

/* The bullets that enter the agent during this frame. */
static int32_t bullets_entering(const storm *s, const lob_body *agent)
{
    int32_t count = 0;
    for (const lob_projectile *b = s->bullets; b < s->bullets + BULLETS; ++b) {
        if (fabsf(b->body.position.x - agent->position.x) < 1 && fabsf(b->body.position.y - agent->position.y) < 1) {
            const wide offset = minus(widen(b->body.position), widen(agent->position));
            const wide way = times(minus(widen(b->body.velocity), widen(agent->velocity)), dt);
            const real nearest = length(plus(offset, way, fminl(fmaxl(-dot(offset, way) / dot(way, way), 0), 1)));
            count += length(offset) > 0.2L && nearest <= 0.2L;
        }
    }
    return count;
}

static void move_bullets(storm *s)
{
    for (int32_t i = 0; i < BULLETS; ++i) {
        lob_vec3 *place = &s->bullets[i].body.position;
        *place = shifted(*place, s->bullets[i].body.velocity, dt);
        if (fabsf(place->x) > edge || fabsf(place->y) > edge) {
            *place = lob_v3(remainderf(place->x, 2 * edge), remainderf(place->y, 2 * edge), 0);
            s->ids[i] += BULLETS;
        }
    }
}

static int32_t hits_taken(bool dodges)
{
    static storm s;
    static char memory[BULLETS * 66 + 2048];
    start_storm(&s);
    for (int32_t frame = -WARM_UP; frame < FRAMES; ++frame) {
        lob_scan scan = {0};
        lob_scan_build(&scan, memory, sizeof memory, s.bullets, dodges ? BULLETS : 0, 0.6f);
        for (int32_t i = 0; i < AGENTS; ++i) {
            lob_body *body = &s.agents[i].self.body;
            const lob_steering order = lob_steer(&s.agents[i], &s.minds[i], &scan, s.ids, NULL, dt);
            const wide gap = minus(widen(order.velocity), widen(body->velocity));
            body->velocity = narrow(plus(widen(body->velocity), gap, fminl(50 * dt / (length(gap) + 1e-30L), 1)));
            const int32_t hits = bullets_entering(&s, body);
            s.hits += frame >= 0 ? hits : 0; /* some bullets start at point-blank */
            assert_true(!dodges || hits == 0 || order.status == LOB_TRAPPED);
            body->position = shifted(body->position, body->velocity, dt);
        }
        move_bullets(&s);
    }
    return s.hits;
}

TEST(it_takes_at_most_one_hit_in_a_hundred)
{
    const int32_t idle = hits_taken(false);
    const int32_t dodging = hits_taken(true);
    print_message("hits without dodging: %d; with lob_steer: %d\n", idle, dodging);
    assert_true(idle > 200 && 100 * dodging <= idle);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_takes_at_most_one_hit_in_a_hundred),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
