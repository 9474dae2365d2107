/* One call from GDScript: its arguments are read into C, lob is called, and the result is written back. */
#ifndef LOB_GODOT_CALL_H
#define LOB_GODOT_CALL_H

#include "tables.h"

typedef struct call_state {
    struct allocation *allocations; /* all freed when the call ends */
    bool is_2d;                     /* it was given a Vector2, so it answers with those */
    lob_physics physics;            /* the last that it read */
    const void *physics_source;     /* the Dictionary that held those */
    char where[192];                /* the path to the bad value, such as ".body.position" */
    char error[640];                /* what is wrong with it; empty if nothing is */
} call_state;

/* The context of a sweep or a force. Its allocation keeps the Callable alive. */
typedef struct callback {
    call_state *call;
    variant callable;
} callback;

/* ---- call.c ---- */

/* `given` has `count` arguments. The rest are null. */
variant call_function(const function_info *function, const variant *const *given, int32_t count);

/* Returns zeroed memory that lasts for the call. It keeps `kept` alive as long, and takes it over. Without memory, it
 * fails the call and returns NULL. */
void *allocate(call_state *call, size_t size, variant kept);

/* Records the call's first error, and returns false. `detail` goes where the message has %s. */
bool fail(call_state *call, const char *message, const char *detail);

/* Fails because a value is not what was expected, such as "a number". */
bool fail_type(call_state *call, const variant *value, const char *expected);

/* Adds a step to the front of the path to the bad value, and returns false. */
bool fail_within(call_state *call, const char *step);

/* ---- read.c ---- */

/* Copies a value to C, into zeroed memory. */
bool read_value(call_state *call, const value_info *info, const variant *value, void *to);

/* ---- write.c ---- */

variant write_value(const call_state *call, const value_info *info, const void *from);

variant write_records(const call_state *call, const record_info *record, list_of_records list);

/* Copies a changed field back into the Dictionary that `from` was read from. */
void write_change(const call_state *call, const change_info *change, const variant *dictionary, const void *from);

/* ---- callbacks.c ---- */

lob_sweep_fn call_games_sweep;
lob_force_fn call_games_force;

/* ---- handles.c ---- */

/* A mind is a Dictionary whose one key holds its bytes. An empty one is a new mind. */
bool read_mind(call_state *call, const variant *value, lob_mind *mind);

void write_mind(const variant *dictionary, const lob_mind *mind);

/* Lob.scan_build. The scan has its own copy of the projectiles, and lives as long as the Dictionary in `result`. */
lob_status build_scan(list_of_records projectiles, float horizon, variant *result);

bool read_scan(call_state *call, const variant *value, void **scan);

#endif
