/* The part of GDExtension that the binding uses, and Godot's Variant. */
#ifndef LOB_GODOT_VARIANTS_H
#define LOB_GODOT_VARIANTS_H

#include <gdextension_interface.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Room for a Variant in a single-precision Godot. Zeroed, it is null. Any other must be dropped. */
typedef struct variant {
    uint64_t words[3];
} variant;

/* Room for a String, a StringName, a Callable or a packed array. */
typedef struct builtin {
    void *words[2];
} builtin;

#define EACH_GODOT_FUNCTION(X)                                                                                         \
    X(CallableCustomCreate2, callable_custom_create2)                                                                  \
    X(CallableCustomGetUserData, callable_custom_get_userdata)                                                         \
    X(ClassdbRegisterExtensionClass4, classdb_register_extension_class4)                                               \
    X(ClassdbRegisterExtensionClassIntegerConstant, classdb_register_extension_class_integer_constant)                 \
    X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)                                    \
    X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)                                             \
    X(GetVariantFromTypeConstructor, get_variant_from_type_constructor)                                                \
    X(GetVariantToTypeConstructor, get_variant_to_type_constructor)                                                    \
    X(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)                                                  \
    X(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const)                                       \
    X(PackedInt32ArrayOperatorIndexConst, packed_int32_array_operator_index_const)                                     \
    X(PrintError, print_error)                                                                                         \
    X(StringNameNewWithLatin1Chars, string_name_new_with_latin1_chars)                                                 \
    X(StringNewWithUtf8Chars, string_new_with_utf8_chars)                                                              \
    X(StringToUtf8Chars, string_to_utf8_chars)                                                                         \
    X(VariantCall, variant_call)                                                                                       \
    X(VariantConstruct, variant_construct)                                                                             \
    X(VariantDestroy, variant_destroy)                                                                                 \
    X(VariantGetIndexed, variant_get_indexed)                                                                          \
    X(VariantGetKeyed, variant_get_keyed)                                                                              \
    X(VariantGetPtrDestructor, variant_get_ptr_destructor)                                                             \
    X(VariantGetType, variant_get_type)                                                                                \
    X(VariantGetTypeName, variant_get_type_name)                                                                       \
    X(VariantIterInit, variant_iter_init)                                                                              \
    X(VariantIterNext, variant_iter_next)                                                                              \
    X(VariantSetKeyed, variant_set_keyed)                                                                              \
    X(VariantStringify, variant_stringify)

/* The keys and methods that are not in the tables. */
#define EACH_OWN_NAME(X)                                                                                               \
    X(append) X(call) X(count) X(error) X(fraction) X(normal) X(opaque) X(resize) X(size) X(skipped) X(status)

/* It is filled once, at start-up, and only read from then on. So any thread may call lob. */
typedef struct godot_interface {
#define DECLARE_FUNCTION(Type, name) GDExtensionInterface##Type name;
    EACH_GODOT_FUNCTION(DECLARE_FUNCTION)
    GDExtensionClassLibraryPtr library;
    GDExtensionVariantFromTypeConstructorFunc wrap[GDEXTENSION_VARIANT_TYPE_VARIANT_MAX];
    GDExtensionTypeFromVariantConstructorFunc unwrap[GDEXTENSION_VARIANT_TYPE_VARIANT_MAX];
    struct {
#define DECLARE_NAME(name) variant name;
        EACH_OWN_NAME(DECLARE_NAME)
    } names;
} godot_interface;

extern godot_interface godot;

#define TYPE(name) GDEXTENSION_VARIANT_TYPE_##name

/* Returns false if this Godot lacks a function. */
bool load_godot(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

static inline GDExtensionVariantType type_of(const variant *value) { return godot.variant_get_type(value); }

static inline void drop(variant *value) { godot.variant_destroy(value); }

static inline void drop_builtin(GDExtensionVariantType type, builtin *value)
{
    godot.variant_get_ptr_destructor(type)(value);
}

/* Makes a Variant that holds a copy of a value of this type. */
variant wrap(GDExtensionVariantType type, const void *value);

/* Copies the value out of a Variant, which must have this type. */
void unwrap(GDExtensionVariantType type, const variant *value, void *copy);

static inline variant wrap_int(int64_t value) { return wrap(TYPE(INT), &value); }

static inline variant wrap_float(double value) { return wrap(TYPE(FLOAT), &value); }

/* Makes an empty value of a type; or, with `from`, converts that. */
variant construct(GDExtensionVariantType type, const variant *from);

variant new_name(const char *text);

variant new_string(const char *text);

/* Identifies the StringName or the Dictionary in a Variant. Equal StringNames are one object. */
const void *identity_of(const variant *value);

/* Returns null for a key that is missing. */
variant get_key(const variant *dictionary, const variant *key);

/* Drops `value` afterwards. */
void set_key(const variant *dictionary, const variant *key, variant value);

/* Returns false if the call failed. `result` is set either way. */
bool call_method(const variant *self, const variant *method, const variant *arguments, int32_t count, variant *result);

/* Of any kind of array. */
int64_t size_of(const variant *array);

/* Writes a value as print() would, or else the name of its type. Long text is cut. */
void describe(const variant *value, bool as_type, char *text, size_t size);

#endif
