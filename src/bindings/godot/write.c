/* Copies C's results to Godot. */
#include "call.h"

static void append(const variant *array, variant item)
{
    variant nothing = {{0}};
    call_method(array, &godot.names.append, &item, 1, &nothing);
    drop(&item);
}

static variant write_record(const call_state *call, const record_info *record, const char *from)
{
    const variant dictionary = construct(TYPE(DICTIONARY), NULL);
    for (const value_info *field = record->fields; field < record->fields + record->count; ++field) {
        set_key(&dictionary, field->key, write_value(call, field, from + field->offset));
    }
    return dictionary;
}

variant write_records(const call_state *call, const record_info *record, list_of_records list)
{
    const variant array = construct(TYPE(ARRAY), NULL);
    for (int32_t i = 0; i < list.count; ++i) {
        append(&array, write_record(call, record, (const char *)list.items + (size_t)i * record->size));
    }
    return array;
}

static variant write_roots(const float *roots, int32_t count)
{
    const variant array = construct(TYPE(ARRAY), NULL);
    for (int32_t i = 0; i < count; ++i) {
        append(&array, wrap_float((double)roots[i]));
    }
    return array;
}

variant write_value(const call_state *call, const value_info *info, const void *from)
{
    switch (info->kind) {
    case KIND_FLOAT: return wrap_float((double)*(const float *)from);
    case KIND_UNSIGNED: return wrap_int(*(const uint32_t *)from);
    case KIND_FLAG: return wrap(TYPE(BOOL), &(GDExtensionBool){*(const int32_t *)from != 0});
    case KIND_VECTOR: return wrap(call->is_2d ? TYPE(VECTOR2) : TYPE(VECTOR3), from);
    case KIND_EXTENTS: return wrap(TYPE(VECTOR3), from);
    case KIND_ROTATION: return wrap(TYPE(QUATERNION), from);
    case KIND_ROOTS: return write_roots(from, ((const int32_t *)from)[-1]);
    case KIND_TEXT: return new_string(*(const char *const *)from != NULL ? *(const char *const *)from : "");
    case KIND_PHYSICS:
    case KIND_RECORD: return write_record(call, info->record, from);
    default: return wrap_int(*(const int32_t *)from);
    }
}

static void write_at(const call_state *call, const value_info *const *path, const variant *dictionary, const char *from)
{
    const value_info *field = *path;
    if (field->kind != KIND_RECORD) {
        set_key(dictionary, field->key, write_value(call, field, from + field->offset));
        return;
    }
    variant inner = get_key(dictionary, field->key);
    if (type_of(&inner) != TYPE(DICTIONARY)) {
        drop(&inner);
        inner = construct(TYPE(DICTIONARY), NULL);
    }
    write_at(call, path + 1, &inner, from + field->offset);
    set_key(dictionary, field->key, inner);
}

void write_change(const call_state *call, const change_info *change, const variant *dictionary, const void *from)
{
    write_at(call, change->path, dictionary, from);
}
