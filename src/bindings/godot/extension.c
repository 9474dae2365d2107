/* The GDExtension's entry: it registers the class Lob, with a static method for each function of the API. */
#include "call.h"

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

/* Godot's PROPERTY_USAGE_DEFAULT, and its PROPERTY_USAGE_NIL_IS_VARIANT. */
enum { USUAL_USAGE = 6, ANY_TYPE = 1 << 17 };

static GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars load_help;

static GDExtensionVariantType result_type(const function_info *f)
{
    switch (f->result->kind) {
    case KIND_RECORD: return TYPE(DICTIONARY);
    case KIND_FLOAT: return TYPE(FLOAT);
    case KIND_TEXT: return TYPE(STRING);
    default: return TYPE(INT);
    }
}

static void call_with_variants(void *function, GDExtensionClassInstancePtr self,
                               const GDExtensionConstVariantPtr *given, GDExtensionInt count,
                               GDExtensionVariantPtr result, GDExtensionCallError *error)
{
    const function_info *f = *(const function_info **)function;
    (void)self;
    *error = (GDExtensionCallError){count > f->count ? GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS : GDEXTENSION_CALL_OK,
                                    0, f->count};
    if (count <= f->count) {
        drop(result);
        *(variant *)result = call_function(f, (const variant *const *)given, (int32_t)count);
    }
}

/* Every parameter is declared as a Variant, so only the result differs from the other kind of call. */
static void call_with_pointers(void *function, GDExtensionClassInstancePtr self, const GDExtensionConstTypePtr *given,
                               GDExtensionTypePtr result)
{
    const function_info *f = *(const function_info **)function;
    const GDExtensionVariantType type = result_type(f);
    variant made = call_function(f, (const variant *const *)given, f->count);
    (void)self;
    if (type == TYPE(DICTIONARY) || type == TYPE(STRING)) {
        drop_builtin(type, result);
    }
    unwrap(type, &made, result);
    drop(&made);
}

static builtin string_name(const char *text)
{
    builtin name;
    godot.string_name_new_with_latin1_chars(&name, text, false);
    return name;
}

static void register_method(const builtin *lob, const function_info **slot)
{
    const function_info *f = *slot;
    builtin empty = {{NULL}};
    builtin names[MAX_ARGUMENTS + 1] = {string_name(f->name)};
    GDExtensionPropertyInfo parameters[MAX_ARGUMENTS];
    GDExtensionPropertyInfo result = {result_type(f), &empty, &empty, 0, &empty, USUAL_USAGE};
    GDExtensionClassMethodArgumentMetadata metadata[MAX_ARGUMENTS] = {GDEXTENSION_METHOD_ARGUMENT_METADATA_NONE};
    variant null = {{0}};
    GDExtensionVariantPtr defaults[MAX_ARGUMENTS];
    uint32_t default_count = 0;
    for (int32_t i = 0; i < f->count; ++i) {
        names[i + 1] = string_name(f->parameters[i].name);
        parameters[i] = (GDExtensionPropertyInfo){TYPE(NIL), &names[i + 1], &empty, 0, &empty, USUAL_USAGE | ANY_TYPE};
        defaults[i] = &null;
        default_count = f->parameters[i].is_optional ? default_count + 1 : 0;
    }
    const GDExtensionClassMethodInfo method = {names,
                                               (void *)slot,
                                               call_with_variants,
                                               call_with_pointers,
                                               GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_STATIC,
                                               true,
                                               &result,
                                               GDEXTENSION_METHOD_ARGUMENT_METADATA_NONE,
                                               (uint32_t)f->count,
                                               parameters,
                                               metadata,
                                               default_count,
                                               defaults};
    godot.classdb_register_extension_class_method(godot.library, lob, &method);
    for (int32_t i = 0; i <= f->count; ++i) {
        drop_builtin(TYPE(STRING_NAME), &names[i]);
    }
}

static void register_constant(const builtin *lob, const constant_info *constant)
{
    builtin enumeration = string_name(constant->enumeration);
    builtin name = string_name(constant->name);
    godot.classdb_register_extension_class_integer_constant(godot.library, lob, &enumeration, &name, constant->value,
                                                            false);
    drop_builtin(TYPE(STRING_NAME), &enumeration);
    drop_builtin(TYPE(STRING_NAME), &name);
}

static void start(void *unused, GDExtensionInitializationLevel level)
{
    static const function_info
        *slots[MAX_FUNCTIONS]; /* Godot wants each method's data as a pointer that is not const */
    (void)unused;
    if (level == GDEXTENSION_INITIALIZATION_EDITOR && load_help != NULL) {
        load_help(api_help);
    }
    if (level != GDEXTENSION_INITIALIZATION_SCENE) {
        return;
    }
#define MAKE_NAME(name) godot.names.name = new_name(#name);
    EACH_OWN_NAME(MAKE_NAME)
    for (int32_t i = 0; i < api_value_count; ++i) {
        *api_values[i].key = new_name(api_values[i].name);
    }
    builtin lob = string_name("Lob");
    builtin parent = string_name("Object");
    const GDExtensionClassCreationInfo4 info = {.is_abstract = true, .is_exposed = true};
    godot.classdb_register_extension_class4(godot.library, &lob, &parent, &info);
    for (int32_t i = 0; i < api_function_count; ++i) {
        slots[i] = &api_functions[i];
        register_method(&lob, &slots[i]);
    }
    for (int32_t i = 0; i < api_constant_count; ++i) {
        register_constant(&lob, &api_constants[i]);
    }
    drop_builtin(TYPE(STRING_NAME), &lob);
    drop_builtin(TYPE(STRING_NAME), &parent);
}

static void stop(void *unused, GDExtensionInitializationLevel level)
{
    (void)unused;
    if (level != GDEXTENSION_INITIALIZATION_SCENE) {
        return;
    }
    builtin lob = string_name("Lob");
    godot.classdb_unregister_extension_class(godot.library, &lob);
    drop_builtin(TYPE(STRING_NAME), &lob);
#define DROP_NAME(name) drop(&godot.names.name);
    EACH_OWN_NAME(DROP_NAME)
    for (int32_t i = 0; i < api_value_count; ++i) {
        drop(api_values[i].key);
    }
}

EXPORTED GDExtensionBool lob_godot_entry(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library,
                                         GDExtensionInitialization *initialization);

GDExtensionBool lob_godot_entry(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library,
                                GDExtensionInitialization *initialization)
{
    *initialization = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL, start, stop};
    load_help = (GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars)(void (*)(void))find(
        "editor_help_load_xml_from_utf8_chars");
    return load_godot(find, library);
}
