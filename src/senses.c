#include "library.h"

#include "elementary.h"

/* A memory's age counts frames since it was last asked about, from 1. Zero marks an empty place. */
enum { ASKED_THIS_FRAME = 1, ASKED_LAST_FRAME = 2 };

static lob_status check_senses(const lob_senses *senses)
{
    if (senses == NULL) {
        return LOB_BAD_ARGUMENT;
    }
    if (!lob_detail_all_finite(senses, offsetof(lob_senses, range)) || !lob_detail_finite(senses->reaction)) {
        return LOB_NOT_FINITE;
    }
    if (senses->field_of_view > 6.3f) { /* more than a whole turn, however that was rounded: degrees, no doubt */
        return LOB_BAD_ARGUMENT;
    }
    return senses->field_of_view < 0 || senses->reaction < 0 ? LOB_NEGATIVE : lob_detail_check_limit(senses->range);
}

lob_status lob_sees(const lob_senses *senses, lob_vec3 point)
{
    const lob_status status = lob_detail_both(check_senses(senses), lob_detail_check_finite(&point, sizeof point));
    if (status < 0) {
        return status;
    }
    const lob_detail_vec offset = lob_detail_sub(lob_detail_widen(point), lob_detail_widen(senses->position));
    const lob_detail_vec facing = lob_detail_widen(senses->facing);
    const double distance = lob_detail_length(offset);
    const double half_angle = 0.5 * (double)senses->field_of_view;
    if (senses->range < LOB_FOREVER && distance > (double)senses->range) {
        return LOB_NONE;
    }
    if (half_angle >= LOB_DETAIL_PI) {
        return LOB_OK;
    }
    const double least = lob_detail_turn_by(half_angle).cosine - LOB_DETAIL_TINY(48);
    return lob_detail_dot(offset, facing) >= least * distance * lob_detail_length(facing) ? LOB_OK : LOB_NONE;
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
    const lob_status seen = lob_detail_both(lob_detail_check_array(memory, capacity), lob_sees(senses, position));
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
    const lob_status status = lob_detail_both(lob_detail_check_array(memory, capacity), lob_detail_check_limit(dt));
    for (int32_t i = 0; status == LOB_OK && i < capacity; ++i) {
        memory[i].age += memory[i].age != 0 && memory[i].age != UINT32_MAX ? 1U : 0U;
        memory[i].delay = memory[i].delay > dt ? memory[i].delay - dt : 0;
    }
    return status;
}
