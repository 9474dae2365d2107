/* Copies Godot's values to C. A null or a missing key is zero, and anything else that does not fit is an error. */
#include "call.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static bool read_number(call_state *call, const variant *value, double *number)
{
    const GDExtensionVariantType type = type_of(value);
    if (type == TYPE(FLOAT)) {
        unwrap(type, value, number);
    } else if (type == TYPE(INT)) {
        int64_t integer = 0;
        unwrap(type, value, &integer);
        *number = (double)integer;
    } else {
        return fail_type(call, value, "a number");
    }
    return !isnan(*number) || fail(call, "is %s", "NAN");
}

static bool read_float(call_state *call, const variant *value, float *to)
{
    double number = 0;
    const bool is_good = read_number(call, value, &number);
    *to = fabs(number) > (double)LOB_FOREVER ? (number > 0 ? INFINITY : -INFINITY) : (float)number;
    return is_good;
}

/* A seed or a set of bits keeps its low 32 bits. */
static bool read_integer(call_state *call, value_kind kind, const variant *value, uint32_t *to)
{
    const GDExtensionVariantType type = type_of(value);
    int64_t integer = 0;
    if (type == TYPE(BOOL) && kind == KIND_FLAG) {
        GDExtensionBool flag = false;
        unwrap(type, value, &flag);
        integer = flag;
    } else if (type == TYPE(INT)) {
        unwrap(type, value, &integer);
    } else {
        return fail_type(call, value, kind == KIND_FLAG ? "a bool" : "an int");
    }
    *to = kind == KIND_FLAG ? integer != 0 : (uint32_t)integer;
    return kind != KIND_INT || (integer >= INT32_MIN && integer <= INT32_MAX) || fail(call, "is %s", "too large");
}

static bool read_vector(call_state *call, const variant *value, lob_vec3 *to)
{
    const GDExtensionVariantType type = type_of(value);
    if (type == TYPE(VECTOR2I) || type == TYPE(VECTOR3I)) {
        const variant real = construct(type == TYPE(VECTOR2I) ? TYPE(VECTOR2) : TYPE(VECTOR3), value);
        unwrap(type_of(&real), &real, to);
    } else if (type == TYPE(VECTOR2) || type == TYPE(VECTOR3)) {
        unwrap(type, value, to);
    } else {
        return fail_type(call, value, "a Vector3 or a Vector2");
    }
    call->is_2d = call->is_2d || type == TYPE(VECTOR2) || type == TYPE(VECTOR2I);
    return (isfinite(to->x) && isfinite(to->y) && isfinite(to->z)) || fail(call, "is %s", "not finite");
}

static bool fail_key(call_state *call, const record_info *record, const variant *key)
{
    char name[64];
    char text[sizeof call->error];
    describe(key, false, name, sizeof name);
    size_t length = (size_t)snprintf(text, sizeof text, "\"%s\". A %s has", name, record->name);
    for (int32_t i = 0; i < record->count && length < sizeof text; ++i) {
        length +=
            (size_t)snprintf(text + length, sizeof text - length, "%s %s", i > 0 ? "," : "", record->fields[i].name);
    }
    return fail(call, "has no key %s", text);
}

/* A key may be a StringName, as in {speed = 1}, or a String. */
static const value_info *find_field(const record_info *record, const variant *key)
{
    const GDExtensionVariantType type = type_of(key);
    variant name = type == TYPE(STRING) ? construct(TYPE(STRING_NAME), key) : (variant){{0}};
    const void *identity = type == TYPE(STRING_NAME) ? identity_of(key) : identity_of(&name);
    const value_info *found = NULL;
    for (int32_t i = 0; i < record->count && found == NULL; ++i) {
        found = identity_of(record->fields[i].key) == identity ? &record->fields[i] : NULL;
    }
    drop(&name);
    return found;
}

static bool read_record(call_state *call, const record_info *record, const variant *dictionary, char *to)
{
    if (type_of(dictionary) != TYPE(DICTIONARY)) {
        return fail_type(call, dictionary, "a Dictionary");
    }
    variant key = {{0}};
    GDExtensionBool is_valid = false;
    bool is_good = true;
    for (bool has_key = godot.variant_iter_init(dictionary, &key, &is_valid); has_key && is_good;
         has_key = godot.variant_iter_next(dictionary, &key, &is_valid)) {
        const value_info *field = find_field(record, &key);
        variant value = get_key(dictionary, &key);
        is_good = field == NULL ? fail_key(call, record, &key)
                                : type_of(&value) == TYPE(NIL) || read_value(call, field, &value, to + field->offset) ||
                                      fail_within(call, field->name);
        drop(&value);
    }
    drop(&key);
    return is_good;
}

/* The shots of one gun can share one Dictionary of physics, which is then read only once. */
static bool read_physics(call_state *call, const record_info *record, const variant *value, lob_physics *to)
{
    if (type_of(value) != TYPE(DICTIONARY) || identity_of(value) != call->physics_source) {
        memset(&call->physics, 0, sizeof call->physics);
        if (!read_record(call, record, value, (char *)&call->physics)) {
            return false;
        }
        call->physics_source = identity_of(value);
    }
    *to = call->physics;
    return true;
}

static bool read_item(call_state *call, const value_info *info, const variant *array, int32_t index, char *items)
{
    variant item = {{0}};
    GDExtensionBool is_valid = false;
    GDExtensionBool is_outside = false;
    godot.variant_get_indexed(array, index, &item, &is_valid, &is_outside);
    const bool is_good = info->kind == KIND_IDS
                             ? read_integer(call, KIND_UNSIGNED, &item, (uint32_t *)(void *)items + index)
                             : read_record(call, info->record, &item, items + (size_t)index * info->record->size);
    drop(&item);
    if (!is_good) {
        char step[16];
        snprintf(step, sizeof step, "[%d]", (int)index);
        fail_within(call, step);
    }
    return is_good;
}

/* One Dictionary counts as an Array of one. */
static bool read_list(call_state *call, const value_info *info, const variant *value, void *to)
{
    const GDExtensionVariantType type = type_of(value);
    const bool is_one = info->kind == KIND_LIST && type == TYPE(DICTIONARY);
    if (!is_one && type != TYPE(ARRAY) && !(info->kind == KIND_IDS && type == TYPE(PACKED_INT64_ARRAY))) {
        return fail_type(call, value, info->kind == KIND_IDS ? "an array of int" : "an Array");
    }
    const int64_t count = is_one ? 1 : size_of(value);
    if (count > LOB_SCAN_MAX_COUNT) {
        return fail(call, "is %s", "too long");
    }
    const size_t size = info->kind == KIND_IDS ? sizeof(uint32_t) : info->record->size;
    const list_of_records list = {allocate(call, (size_t)count * size, (variant){{0}}), (int32_t)count};
    bool is_good = list.items != NULL;
    for (int32_t i = 0; i < list.count && is_good; ++i) {
        is_good =
            is_one ? read_record(call, info->record, value, list.items) : read_item(call, info, value, i, list.items);
    }
    /* In a record, the next field may follow the count at once. */
    memcpy(to, &list, offsetof(list_of_records, count) + sizeof list.count);
    return is_good;
}

/* A hundred agents pass the same ids, so a packed array of them is read in place. */
static bool borrow_ids(call_state *call, const variant *value, list_of_records *to)
{
    builtin array;
    unwrap(TYPE(PACKED_INT32_ARRAY), value, &array);
    const int64_t count = size_of(value);
    const int32_t *first = count > 0 ? godot.packed_int32_array_operator_index_const(&array, 0) : NULL;
    memcpy(&to->items, &first, sizeof first);
    to->count = count < INT32_MAX ? (int32_t)count : INT32_MAX;
    const bool is_kept = allocate(call, 0, wrap(TYPE(PACKED_INT32_ARRAY), &array)) != NULL;
    drop_builtin(TYPE(PACKED_INT32_ARRAY), &array);
    return is_kept;
}

static bool read_callback(call_state *call, value_kind kind, const variant *value, void *to)
{
    if (type_of(value) != TYPE(CALLABLE)) {
        return fail_type(call, value, "a Callable");
    }
    const variant callable = construct(TYPE(CALLABLE), value);
    callback *context = allocate(call, sizeof *context, callable);
    if (context == NULL) {
        return false;
    }
    *context = (callback){call, callable};
    lob_sweep_fn *sweep = call_games_sweep;
    lob_force_fn *force = call_games_force;
    memcpy(to, kind == KIND_SWEEP ? (const void *)&sweep : (const void *)&force, sizeof sweep);
    *(void **)(void *)((char *)to + sizeof sweep) = context;
    return true;
}

static bool read_pointer(call_state *call, const value_info *info, const variant *value, void **to)
{
    *to = allocate(call, info->kind == KIND_MIND ? sizeof(lob_mind) : info->record->size, (variant){{0}});
    return *to != NULL &&
           (info->kind == KIND_MIND ? read_mind(call, value, *to) : read_record(call, info->record, value, *to));
}

bool read_value(call_state *call, const value_info *info, const variant *value, void *to)
{
    switch (info->kind) {
    case KIND_FLOAT: return read_float(call, value, to);
    case KIND_VECTOR:
    case KIND_EXTENTS: return read_vector(call, value, to);
    case KIND_ROTATION:
        if (type_of(value) != TYPE(QUATERNION)) {
            return fail_type(call, value, "a Quaternion");
        }
        unwrap(TYPE(QUATERNION), value, to);
        return true;
    case KIND_RECORD: return read_record(call, info->record, value, to);
    case KIND_PHYSICS: return read_physics(call, info->record, value, to);
    case KIND_MIND:
    case KIND_POINTER: return read_pointer(call, info, value, to);
    case KIND_LIST: return read_list(call, info, value, to);
    case KIND_IDS:
        return type_of(value) == TYPE(PACKED_INT32_ARRAY) ? borrow_ids(call, value, to)
                                                          : read_list(call, info, value, to);
    case KIND_SWEEP:
    case KIND_FORCE: return read_callback(call, info->kind, value, to);
    case KIND_SCAN: return read_scan(call, value, to);
    default: return read_integer(call, info->kind, value, to);
    }
}
