#include "call.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* An array for results starts with room for any predicted path, and grows to this at most. */
enum { FIRST_CAPACITY = LOB_PREDICT_MAX_LEGS + 1, MAX_CAPACITY = 1 << 20 };

typedef struct allocation {
    struct allocation *next;
    variant kept;
} allocation;

/* Room for any function's result. */
typedef union any_result {
    lob_list list;
    lob_choice largest;
    const char *text;
} any_result;

bool fail(call_state *call, const char *message, const char *detail)
{
    const char *gap = strstr(message, "%s");
    if (call->error[0] == '\0') {
        snprintf(call->error, sizeof call->error, "%.*s%s%s", (int)(gap - message), message, detail, gap + 2);
    }
    return false;
}

bool fail_type(call_state *call, const variant *value, const char *expected)
{
    char type[32];
    char text[128];
    describe(value, true, type, sizeof type);
    snprintf(text, sizeof text, "%s, not %s", expected, type_of(value) == TYPE(NIL) ? "null" : type);
    return fail(call, "must be %s", text);
}

bool fail_within(call_state *call, const char *step)
{
    char path[2 * sizeof call->where];
    snprintf(path, sizeof path, "%s%s%s", step, call->where[0] == '\0' || call->where[0] == '[' ? "" : ".",
             call->where);
    memcpy(call->where, path, sizeof call->where - 1);
    return false;
}

void *allocate(call_state *call, size_t size, variant kept)
{
    allocation *block = calloc(1, sizeof *block + size);
    if (block == NULL) {
        drop(&kept);
        fail(call, "there is %s", "no memory for it");
        return NULL;
    }
    *block = (allocation){call->allocations, kept};
    call->allocations = block;
    return block + 1;
}

static void free_allocations(call_state *call)
{
    while (call->allocations != NULL) {
        allocation *block = call->allocations;
        call->allocations = block->next;
        drop(&block->kept);
        free(block);
    }
}

/* Checks and defaults that span two arguments. */
static bool complete_argument(call_state *call, const value_info *parameter, argument *a)
{
    if (parameter->kind == KIND_IDS) { /* they follow their scan */
        const lob_scan *scan = a[-1].list.items;
        const bool has_none = a->list.count == 0;
        a->list.items = has_none ? NULL : a->list.items;
        return scan == NULL || has_none || a->list.count >= scan->count ||
               fail(call, "ids is %s", "shorter than the scan");
    }
    const bool is_world = parameter->kind == KIND_POINTER && strcmp(parameter->record->name, "world") == 0;
    if (is_world && call->is_2d) {
        a->list.items = a->list.items != NULL ? a->list.items : allocate(call, sizeof(lob_world), (variant){{0}});
        if (a->list.items == NULL) {
            return false;
        }
        ((lob_world *)a->list.items)->plane_normal = lob_v3(0, 0, 1);
    }
    return true;
}

static bool read_arguments(call_state *call, const function_info *f, const variant *const *given, int32_t count,
                           argument *arguments)
{
    static const variant null = {{0}};
    for (int32_t i = 0; i < f->count; ++i) {
        const value_info *parameter = &f->parameters[i];
        const variant *value = i < count ? given[i] : &null;
        const bool is_left_out = parameter->is_optional && type_of(value) == TYPE(NIL);
        if (!is_left_out && !read_value(call, parameter, value, &arguments[i])) {
            return fail_within(call, parameter->name);
        }
    }
    for (int32_t i = 0; i < f->count; ++i) {
        if (!complete_argument(call, &f->parameters[i], &arguments[i])) {
            return false;
        }
    }
    return true;
}

/* Calls a function that fills an array, and again if that was too short. Returns the items that it wrote. */
static list_of_records call_for_list(call_state *call, const function_info *f, const argument *arguments,
                                     any_result *result)
{
    list_of_records out = {NULL, FIRST_CAPACITY};
    for (int32_t tries = 0; tries < 2; ++tries, out.count = result->list.total) {
        out.items =
            out.count <= MAX_CAPACITY ? allocate(call, (size_t)out.count * f->out->record->size, (variant){{0}}) : NULL;
        if (out.items == NULL) {
            fail(call, "the result would have %s", "too many items");
            break;
        }
        f->call(arguments, out, result);
        if (result->list.total <= out.count) {
            return (list_of_records){out.items, result->list.count};
        }
    }
    return (list_of_records){NULL, 0};
}

static bool has_status(const function_info *f)
{
    return f->result->kind == KIND_RECORD ? f->result->record->starts_with_status
                                          : strcmp(f->result->name, "status") == 0;
}

static void write_changes(const call_state *call, const function_info *f, const variant *const *given,
                          const argument *arguments)
{
    for (int32_t i = 0; i < f->change_count; ++i) {
        write_change(call, &f->changes[i], given[0], arguments[0].list.items);
    }
    if (strcmp(f->name, "steer") == 0) {
        write_mind(given[1], arguments[1].list.items);
    }
}

static variant write_result(const call_state *call, const function_info *f, const any_result *result,
                            list_of_records out)
{
    const variant written = write_value(call, f->result, result);
    if (f->out != NULL) {
        set_key(&written, f->out->key, write_records(call, f->out->record, out));
    }
    return written;
}

/* Prints the call's error, and returns a result that has the usual keys and a bad status. */
static variant refuse(const call_state *call, const function_info *f, lob_status status)
{
    char message[sizeof call->where + sizeof call->error + 64];
    snprintf(message, sizeof message, "Lob.%s: %s%s%s.", f->name, call->where, call->where[0] != '\0' ? " " : "",
             call->error);
    godot.print_error(message, f->name, "lob", 0, false);
    any_result result;
    memset(&result, 0, sizeof result);
    result.list.status = has_status(f) ? status : 0;
    const bool is_record = f->result->kind == KIND_RECORD;
    const variant written = is_record && !has_status(f) ? construct(TYPE(DICTIONARY), NULL)
                                                        : write_result(call, f, &result, (list_of_records){NULL, 0});
    if (is_record) {
        set_key(&written, &godot.names.status, wrap_int(status));
        set_key(&written, &godot.names.error, new_string(message));
    }
    return written;
}

static variant call_with(call_state *call, const function_info *f, const variant *const *given,
                         const argument *arguments)
{
    any_result result;
    list_of_records out = {NULL, 0};
    memset(&result, 0, sizeof result);
    if (f->call == NULL) {
        variant scan = {{0}};
        const lob_status status = build_scan(arguments[0].list, arguments[1].number, &scan);
        return status >= 0 || fail(call, "%s", lob_status_text(status)) ? scan : refuse(call, f, status);
    }
    if (f->out != NULL) {
        out = call_for_list(call, f, arguments, &result);
    } else {
        f->call(arguments, out, &result);
    }
    const bool is_refused = has_status(f) && result.list.status < 0 && strcmp(f->name, "body_check") != 0;
    if (is_refused || call->error[0] != '\0') {
        fail(call, "%s", lob_status_text(result.list.status));
        return refuse(call, f, is_refused ? result.list.status : LOB_NO_ROOM);
    }
    write_changes(call, f, given, arguments);
    return write_result(call, f, &result, out);
}

variant call_function(const function_info *function, const variant *const *given, int32_t count)
{
    call_state call = {.allocations = NULL};
    argument arguments[MAX_ARGUMENTS];
    memset(arguments, 0, sizeof arguments);
    const variant result = read_arguments(&call, function, given, count, arguments)
                               ? call_with(&call, function, given, arguments)
                               : refuse(&call, function, LOB_BAD_ARGUMENT);
    free_allocations(&call);
    return result;
}
