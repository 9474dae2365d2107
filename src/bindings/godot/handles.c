/* Minds and scans, whose insides a script never reads. Each is a Dictionary with the key "opaque". */
#include "call.h"

#include <stdlib.h>
#include <string.h>

bool read_mind(call_state *call, const variant *value, lob_mind *mind)
{
    if (type_of(value) != TYPE(DICTIONARY)) {
        return fail_type(call, value, "a Dictionary");
    }
    variant bytes = get_key(value, &godot.names.opaque);
    const bool has_bytes = type_of(&bytes) == TYPE(PACKED_BYTE_ARRAY) && size_of(&bytes) == sizeof *mind;
    if (has_bytes) {
        builtin array;
        unwrap(TYPE(PACKED_BYTE_ARRAY), &bytes, &array);
        memcpy(mind, godot.packed_byte_array_operator_index_const(&array, 0), sizeof *mind);
        drop_builtin(TYPE(PACKED_BYTE_ARRAY), &array);
    }
    drop(&bytes);
    return has_bytes || size_of(value) == 0 || fail(call, "must be %s", "{} at first, and then as Lob.steer left it");
}

/* The bytes are new each time, so that a copy of the Dictionary keeps the mind that it had. */
void write_mind(const variant *dictionary, const lob_mind *mind)
{
    variant bytes = construct(TYPE(PACKED_BYTE_ARRAY), NULL);
    const variant size = wrap_int(sizeof *mind);
    variant outcome = {{0}};
    builtin array;
    call_method(&bytes, &godot.names.resize, &size, 1, &outcome);
    unwrap(TYPE(PACKED_BYTE_ARRAY), &bytes, &array);
    drop(&bytes);
    memcpy(godot.packed_byte_array_operator_index(&array, 0), mind, sizeof *mind);
    set_key(dictionary, &godot.names.opaque, wrap(TYPE(PACKED_BYTE_ARRAY), &array));
    drop_builtin(TYPE(PACKED_BYTE_ARRAY), &array);
}

static void do_nothing(void *scan, const GDExtensionConstVariantPtr *arguments, GDExtensionInt count,
                       GDExtensionVariantPtr result, GDExtensionCallError *error)
{
    (void)scan, (void)arguments, (void)count, (void)result;
    error->error = GDEXTENSION_CALL_OK;
}

/* A custom Callable owns the memory: Godot counts its references, and no script can forge one. */
static variant owner_of(lob_scan *scan)
{
    GDExtensionCallableCustomInfo2 info = {scan, godot.library, .call_func = do_nothing, .free_func = free};
    builtin callable;
    godot.callable_custom_create2(&callable, &info);
    const variant owner = wrap(TYPE(CALLABLE), &callable);
    drop_builtin(TYPE(CALLABLE), &callable);
    return owner;
}

lob_status build_scan(list_of_records projectiles, float horizon, variant *result)
{
    const size_t copy_size = (size_t)projectiles.count * sizeof(lob_projectile);
    const size_t size = lob_scan_size(projectiles.count);
    lob_scan *scan = malloc(sizeof *scan + copy_size + size);
    if (scan == NULL) {
        return LOB_NO_ROOM;
    }
    lob_projectile *copy = memcpy(scan + 1, projectiles.items, copy_size);
    const lob_status status = lob_scan_build(scan, copy + projectiles.count, size, copy, projectiles.count, horizon);
    if (status < 0) {
        free(scan);
        return status;
    }
    *result = construct(TYPE(DICTIONARY), NULL);
    set_key(result, &godot.names.status, wrap_int(status));
    set_key(result, &godot.names.count, wrap_int(scan->count));
    set_key(result, &godot.names.skipped, wrap_int(scan->skipped));
    set_key(result, &godot.names.opaque, owner_of(scan));
    return status;
}

bool read_scan(call_state *call, const variant *value, void **scan)
{
    const variant owner = type_of(value) == TYPE(DICTIONARY) ? get_key(value, &godot.names.opaque) : (variant){{0}};
    if (type_of(&owner) == TYPE(CALLABLE)) {
        builtin callable;
        unwrap(TYPE(CALLABLE), &owner, &callable);
        *scan = godot.callable_custom_get_userdata(&callable, godot.library);
        drop_builtin(TYPE(CALLABLE), &callable);
    }
    return allocate(call, 0, owner) != NULL && (*scan != NULL || fail_type(call, value, "a result of Lob.scan_build"));
}
