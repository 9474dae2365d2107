#include "variants.h"

#include <string.h>

godot_interface godot;

bool load_godot(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library)
{
    bool has_all = true;
#define FIND_FUNCTION(Type, name)                                                                                      \
    godot.name = (GDExtensionInterface##Type)(void (*)(void))find(#name);                                              \
    has_all = has_all && godot.name != NULL;
    EACH_GODOT_FUNCTION(FIND_FUNCTION)
    godot.library = library;
    for (int32_t type = TYPE(BOOL); type < TYPE(VARIANT_MAX) && has_all; ++type) {
        godot.wrap[type] = godot.get_variant_from_type_constructor((GDExtensionVariantType)type);
        godot.unwrap[type] = godot.get_variant_to_type_constructor((GDExtensionVariantType)type);
    }
    return has_all;
}

/* Godot's interface lacks `const` where it only reads. */
static void *readable(const void *pointer)
{
    void *same = NULL;
    memcpy(&same, &pointer, sizeof same);
    return same;
}

variant wrap(GDExtensionVariantType type, const void *value)
{
    variant made = {{0}};
    godot.wrap[type](&made, readable(value));
    return made;
}

void unwrap(GDExtensionVariantType type, const variant *value, void *copy)
{
    godot.unwrap[type](copy, readable(value));
}

variant construct(GDExtensionVariantType type, const variant *from)
{
    variant made = {{0}};
    GDExtensionCallError error;
    godot.variant_construct(type, &made, (GDExtensionConstVariantPtr[]){from}, from != NULL, &error);
    return made;
}

variant new_name(const char *text)
{
    builtin name;
    godot.string_name_new_with_latin1_chars(&name, text, false);
    const variant made = wrap(TYPE(STRING_NAME), &name);
    drop_builtin(TYPE(STRING_NAME), &name);
    return made;
}

variant new_string(const char *text)
{
    builtin string;
    godot.string_new_with_utf8_chars(&string, text);
    const variant made = wrap(TYPE(STRING), &string);
    drop_builtin(TYPE(STRING), &string);
    return made;
}

/* A Variant is its type, and then its value. Reading that in place saves a count of references for each key. */
static const void *value_in(const variant *value) { return &value->words[1]; }

const void *identity_of(const variant *value)
{
    const void *identity = NULL;
    memcpy(&identity, value_in(value), sizeof identity);
    return identity;
}

variant get_key(const variant *dictionary, const variant *key)
{
    variant found = {{0}};
    GDExtensionBool is_valid = false;
    godot.variant_get_keyed(dictionary, key, &found, &is_valid);
    return found;
}

void set_key(const variant *dictionary, const variant *key, variant value)
{
    GDExtensionBool is_valid = false;
    godot.variant_set_keyed(readable(dictionary), key, &value, &is_valid);
    drop(&value);
}

bool call_method(const variant *self, const variant *method, const variant *arguments, int32_t count, variant *result)
{
    GDExtensionConstVariantPtr pointers[4] = {NULL};
    for (int32_t i = 0; i < count; ++i) {
        pointers[i] = &arguments[i];
    }
    GDExtensionCallError error = {GDEXTENSION_CALL_OK, 0, 0};
    godot.variant_call(readable(self), value_in(method), pointers, count, result, &error);
    return error.error == GDEXTENSION_CALL_OK;
}

int64_t size_of(const variant *array)
{
    variant result = {{0}};
    int64_t size = 0;
    if (call_method(array, &godot.names.size, NULL, 0, &result)) {
        unwrap(TYPE(INT), &result, &size);
    }
    return size;
}

void describe(const variant *value, bool as_type, char *text, size_t size)
{
    builtin string = {{NULL}};
    if (as_type) {
        godot.variant_get_type_name(type_of(value), &string);
    } else {
        godot.variant_stringify(value, &string);
    }
    const size_t length = (size_t)godot.string_to_utf8_chars(&string, text, (GDExtensionInt)size - 1);
    text[length < size ? length : size - 1] = '\0';
    drop_builtin(TYPE(STRING), &string);
}
