/* A game that has nothing but lob's headers. It is valid C and C++, and must spot NaN under -ffast-math too. */
#include <lob/core.h>

#include <stdlib.h>
#include <string.h>

int main(void)
{
    lob_collider runner;
    memset(&runner, 0, sizeof runner);
    runner.body.position = lob_v3(30, 0, 0);
    runner.body.velocity = lob_v3(0, 0, 5);
    runner.shape = lob_capsule(lob_v3(0, 0.5f, 0), 0.4f);
    lob_projectile bullet;
    memset(&bullet, 0, sizeof bullet);
    bullet.body.velocity = lob_intercept(bullet.body.position, 40, runner.body.position, runner.body.velocity).velocity;
    const lob_status hit = lob_impact(&bullet, &runner, LOB_FOREVER).status;

    runner.body.velocity.y = strtof("nan", NULL);
    const lob_status impact = lob_impact(&bullet, &runner, 1).status;
    const lob_status lead = lob_intercept(bullet.body.position, 40, runner.body.position, runner.body.velocity).status;
    return hit == LOB_OK && impact == LOB_NOT_FINITE && lead == LOB_NOT_FINITE ? 0 : 1;
}
