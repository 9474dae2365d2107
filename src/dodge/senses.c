#include "senses.h"

#include "../math/elementary.h"

/* More than the error of lob's cosine, so that a point on the cone's edge is seen. */
#define COSINE_ERROR LOBI_TINY(48)

/* A memory's age counts frames since it was last asked about, from 1. Zero marks an empty place. */
enum { ASKED_THIS_FRAME = 1, ASKED_LAST_FRAME = 2 };

static lob_status check_senses(const lob_senses *senses)
{
    if (senses == NULL) {
        return LOB_BAD_ARGUMENT;
    }
    if (!lobi_all_finite(senses, offsetof(lob_senses, range)) || !lobi_finite(senses->reaction)) {
        return LOB_NOT_FINITE;
    }
    if (senses->field_of_view > LOBI_WIDEST_VIEW) {
        return LOB_BAD_ARGUMENT;
    }
    return senses->field_of_view < 0 || senses->reaction < 0 ? LOB_NEGATIVE : lobi_check_limit(senses->range);
}

lob_status lob_sees(const lob_senses *senses, lob_vec3 point)
{
    const lob_status status = lobi_both(check_senses(senses), lobi_check_finite(&point, sizeof point));
    if (status < 0) {
        return status;
    }
    const lobi_vec offset = lobi_sub(lobi_widen(point), lobi_widen(senses->position));
    const lobi_vec facing = lobi_widen(senses->facing);
    const double distance = lobi_length(offset);
    const double half_angle = 0.5 * (double)senses->field_of_view;
    if (senses->range < LOB_FOREVER && distance > (double)senses->range) {
        return LOB_NONE;
    }
    if (half_angle >= LOBI_PI) {
        return LOB_OK;
    }
    const double edge = lobi_sincos_of(half_angle).cosine - COSINE_ERROR;
    return lobi_dot(offset, facing) >= edge * distance * lobi_length(facing) ? LOB_OK : LOB_NONE;
}

/* An empty place, or else the one longest out of use. NULL if all hold live threats. */
static lob_sighting *free_place(lob_sighting *memory, int32_t capacity)
{
    lob_sighting *oldest = NULL;
    for (int32_t i = 0; i < capacity; ++i) {
        if (memory[i].age == 0) {
            return &memory[i];
        }
        if (memory[i].age > (oldest != NULL ? oldest->age : ASKED_LAST_FRAME)) {
            oldest = &memory[i];
        }
    }
    return oldest;
}

lob_awareness lob_notice(const lob_senses *senses, lob_sighting *memory, int32_t capacity, uint32_t id,
                         lob_vec3 position)
{
    const lob_status seen = lobi_both(lobi_check_array(memory, capacity), lob_sees(senses, position));
    for (int32_t i = 0; seen >= 0 && i < capacity; ++i) {
        if (memory[i].age != 0 && memory[i].id == id) {
            memory[i].age = ASKED_THIS_FRAME;
            return (lob_awareness){LOB_OK, memory[i].delay};
        }
    }
    if (seen != LOB_OK) {
        return (lob_awareness){seen, 0};
    }
    lob_sighting *place = free_place(memory, capacity);
    if (place == NULL) {
        return (lob_awareness){LOB_NO_ROOM, 0};
    }
    *place = (lob_sighting){id, ASKED_THIS_FRAME, senses->reaction};
    return (lob_awareness){LOB_OK, place->delay};
}

lob_status lob_sightings_tick(lob_sighting *memory, int32_t capacity, float dt)
{
    const lob_status status = lobi_both(lobi_check_array(memory, capacity), lobi_check_limit(dt));
    for (int32_t i = 0; status == LOB_OK && i < capacity; ++i) {
        memory[i].age += memory[i].age != 0 && memory[i].age != UINT32_MAX ? 1U : 0U;
        memory[i].delay = lobi_count_down(memory[i].delay, dt);
    }
    return status;
}
