#include "stepper.h"

engine any_engine(rng *source, float dt, double drag)
{
    engine model = {.kind = (engine_kind)random_below(source, LOOP + 1), .dt = dt, .substeps = 1};
    model.order = random_below(source, 6);
    if (model.kind == BOX2D_V3 || model.kind == JOLT || model.kind == RAPIER) {
        model.substeps = 1 + random_below(source, 8);
    }
    const float rate = one_in(source, 4) ? 0 : uniform(source, 0, drag);
    switch (model.kind) {
    case BULLET: model.damping = 1 - expf(-rate); break;
    case CHIPMUNK: model.damping = expf(-rate); break;
    case ODE: model.damping = rate * dt; break;
    case LOOP: model.damping = expf(-rate * dt); break;
    default: model.damping = rate;
    }
    return model;
}

lob_physics physics_of(const engine *model)
{
    switch (model->kind) {
    case PHYSX: return lob_physics_physx(model->dt, model->damping);
    case BOX2D_V2: return lob_physics_box2d_v2(model->dt, model->damping);
    case BOX2D_V3: return lob_physics_box2d_v3(model->dt, model->substeps, model->damping);
    case GODOT: return lob_physics_godot(model->dt, model->damping);
    case JOLT: return lob_physics_jolt(model->dt, model->substeps, model->damping);
    case BULLET: return lob_physics_bullet(model->dt, model->damping);
    case CHIPMUNK: return lob_physics_chipmunk(model->dt, model->damping);
    case ODE: return lob_physics_ode(model->dt, model->damping);
    case RAPIER: return lob_physics_rapier(model->dt, model->substeps, model->damping);
    default: return lob_physics_loop(model->dt, model->order, model->damping);
    }
}

stepped start_stepping(const lob_body *body)
{
    return (stepped){widen(body->position), widen(body->velocity), widen(body->acceleration)};
}

/* `order` spells the operations: Accelerate, Damp, Move. */
static void apply(stepped *body, const char *order, real step, real factor)
{
    for (; *order != '\0'; ++order) {
        if (*order == 'A') {
            body->velocity = plus(body->velocity, body->acceleration, step);
        } else if (*order == 'D') {
            body->velocity = times(body->velocity, factor);
        } else {
            body->position = plus(body->position, body->velocity, step);
        }
    }
}

void step_once(const engine *model, stepped *body)
{
    static const char *const loops[] = {"ADM", "DAM", "AMD", "DMA", "MAD", "MDA"};
    const real h = (real)model->dt / model->substeps;
    const real c = model->damping;
    for (int32_t i = 0; i < model->substeps; ++i) {
        switch (model->kind) {
        case PHYSX:
        case JOLT: apply(body, "ADM", h, 1 - c * h); break;
        case BOX2D_V2: apply(body, "ADM", h, 1 / (1 + c * h)); break;
        case BOX2D_V3: apply(body, "DAM", h, 1 / (1 + c * h)); break;
        case GODOT: apply(body, "DAM", h, 1 - c * h); break;
        case BULLET: apply(body, "DAM", h, pow((double)(1 - c), (double)h)); break;
        case CHIPMUNK: apply(body, "MDA", h, pow((double)c, (double)h)); break;
        case ODE: apply(body, "AMD", h, 1 - c); break;
        case RAPIER: apply(body, i + 1 < model->substeps ? "AM" : "AMD", h, 1 / (1 + c * model->dt)); break;
        default: apply(body, loops[model->order], h, c);
        }
    }
}

wide stepped_position(const engine *model, const lob_body *body, real time)
{
    const int32_t ticks = (int32_t)(time / model->dt);
    stepped state = start_stepping(body);
    for (int32_t i = 0; i < ticks; ++i) {
        step_once(model, &state);
    }
    const wide before = state.position;
    step_once(model, &state);
    return plus(before, minus(state.position, before), time / model->dt - ticks);
}
