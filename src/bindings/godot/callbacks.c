/* lob's calls back into GDScript. After an error each answers NaN, which makes lob give up. */
#include "call.h"

#include <math.h>

static const value_info a_float = {.kind = KIND_FLOAT};
static const value_info a_vector = {.kind = KIND_VECTOR};

/* Reads part of a callback's answer. That must not turn a 3D call into a 2D one. */
static bool read_answer(call_state *call, const value_info *info, const variant *value, void *to, const char *name)
{
    const bool is_2d = call->is_2d;
    const bool is_good = read_value(call, info, value, to) || fail_within(call, name);
    call->is_2d = is_2d;
    return is_good;
}

static bool read_hit(call_state *call, const variant *hit, float *fraction, lob_vec3 *normal)
{
    if (type_of(hit) != TYPE(DICTIONARY)) {
        return fail_type(call, hit, "a Dictionary") || fail_within(call, "the sweep's answer");
    }
    variant parts[] = {get_key(hit, &godot.names.fraction), get_key(hit, &godot.names.normal)};
    const bool is_good =
        (type_of(&parts[0]) == TYPE(NIL) && size_of(hit) == 0) ||
        (read_answer(call, &a_float, &parts[0], fraction, "the sweep's fraction") &&
         (type_of(&parts[1]) == TYPE(NIL) || read_answer(call, &a_vector, &parts[1], normal, "the sweep's normal")));
    drop(&parts[0]);
    drop(&parts[1]);
    return is_good;
}

float call_games_sweep(void *context, const lob_sweep *sweep, lob_vec3 *normal)
{
    const callback *game = context;
    const variant arguments[] = {write_value(game->call, &a_vector, &sweep->from),
                                 write_value(game->call, &a_vector, &sweep->to), wrap_float((double)sweep->radius),
                                 wrap_int(sweep->kind)};
    variant hit = {{0}};
    float fraction = 1;
    const bool is_good = game->call->error[0] == '\0' &&
                         (call_method(&game->callable, &godot.names.call, arguments, 4, &hit) ||
                          fail(game->call, "the sweep cannot be called with %s", "(from, to, radius, kind)")) &&
                         read_hit(game->call, &hit, &fraction, normal);
    drop(&hit);
    return is_good ? fraction : NAN;
}

void call_games_force(void *context, float time, const lob_vec3 *position, const lob_vec3 *velocity,
                      lob_vec3 *acceleration)
{
    const callback *game = context;
    const variant arguments[] = {wrap_float((double)time), write_value(game->call, &a_vector, position),
                                 write_value(game->call, &a_vector, velocity)};
    variant answer = {{0}};
    const bool is_good = game->call->error[0] == '\0' &&
                         (call_method(&game->callable, &godot.names.call, arguments, 3, &answer) ||
                          fail(game->call, "the force cannot be called with %s", "(time, position, velocity)")) &&
                         read_answer(game->call, &a_vector, &answer, acceleration, "the force's answer");
    drop(&answer);
    acceleration->x = is_good ? acceleration->x : NAN;
}
