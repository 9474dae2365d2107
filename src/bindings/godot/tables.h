/* The API as tables, by which Godot's values are copied to C and back. The generator fills them from the headers. */
#ifndef LOB_GODOT_TABLES_H
#define LOB_GODOT_TABLES_H

#include "variants.h"

#include <lob/lob.h>

enum { MAX_ARGUMENTS = 6, MAX_FUNCTIONS = 128 };

typedef enum value_kind {
    KIND_FLOAT,
    KIND_INT,
    KIND_UNSIGNED,
    KIND_FLAG,
    KIND_VECTOR,
    KIND_EXTENTS, /* a vector that keeps its z in a 2D result */
    KIND_ROTATION,
    KIND_ROOTS, /* two floats, after their count */
    KIND_TEXT,
    KIND_RECORD,
    KIND_PHYSICS, /* a record that many bodies share */
    KIND_POINTER, /* to one record, or NULL */
    KIND_LIST,    /* a list_of_records */
    KIND_IDS,     /* the same, of integers */
    KIND_SWEEP,   /* a function pointer, and then its context */
    KIND_FORCE,
    KIND_MIND,
    KIND_SCAN
} value_kind;

/* Every array of the API is a pointer that is followed by its count. */
typedef struct list_of_records {
    void *items;
    int32_t count;
} list_of_records;

/* A field, a parameter or a result. */
typedef struct value_info {
    const char *name;
    value_kind kind;
    size_t offset;
    const struct record_info *record;
    bool is_optional; /* a parameter that may be null */
    variant *key;     /* the name as a StringName, made at start-up */
} value_info;

typedef struct record_info {
    const char *name;
    size_t size;
    const value_info *fields;
    int32_t count;
    bool starts_with_status;
} record_info;

/* A float or a vector that a call changes in the record that it was given. `path` leads to it through the fields. */
typedef struct change_info {
    const value_info *path[3];
} change_info;

/* One argument as C wants it. A record is passed by its address, in `list.items`. */
typedef union argument {
    float number;
    int32_t integer;
    uint32_t bits;
    lob_vec3 vector;
    lob_quat rotation;
    list_of_records list;
} argument;

typedef struct function_info {
    const char *name;
    /* `out` is the array that it fills, if any. */
    void (*call)(const argument *arguments, list_of_records out, void *result);
    const value_info *parameters;
    int32_t count;
    const value_info *result;
    const value_info *out;      /* names that array in the result; or NULL */
    const change_info *changes; /* to the first parameter */
    int32_t change_count;
} function_info;

typedef struct constant_info {
    const char *enumeration, *name;
    int32_t value;
} constant_info;

extern const function_info api_functions[];
extern const constant_info api_constants[];
extern const value_info api_values[];
extern const int32_t api_function_count, api_constant_count, api_value_count;
extern const char api_help[]; /* the class reference, in Godot's XML */

#endif
