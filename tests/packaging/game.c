/* A game that aims and dodges, however it came by lob. */
#include <lob/lob.h>

#include <stdbool.h>

int main(void)
{
    const lob_launcher cannon = {
        .speed = 30, .acceleration = {0, -9.81f, 0}, .physics = lob_physics_godot(1.0f / 60, 0.1f)};
    lob_collider runner = {.body = {.position = {25, 0, 0}, .velocity = {0, 0, 4}}, .shape = lob_sphere(0.5f)};
    const lob_shot shot = lob_aim(&cannon, &runner.body);
    const lob_projectile shell = lob_shot_projectile(&cannon, &shot);
    const lob_sidestep step = lob_dodge(&shell, &runner, lob_v3(0, 1, 0), 5);
    runner.body.position.x += step.direction.x * step.distance;
    runner.body.position.z += step.direction.z * step.distance;
    const bool dodged = step.status == LOB_OK && lob_impact(&shell, &runner, 5).status == LOB_NONE;
    return shot.status == LOB_OK && dodged && lob_version() == LOB_VERSION ? 0 : 1;
}
