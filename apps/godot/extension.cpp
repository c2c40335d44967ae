// Registers `Generation` with Godot, as the class TafoniNative.
#include "godot/generation.h"
#include "platform/plug_in.h"

namespace tafoni::godot {
namespace {

struct Method {
    const char* name;
    Variant (Generation::*function)(Generation::Arguments);
};

constexpr auto methods = std::to_array<Method>({
    {"open", &Generation::open},
    {"text", &Generation::text},
    {"describe", &Generation::describe},
    {"presets", &Generation::presets},
    {"give_way", &Generation::give_way},
    {"set_memory", &Generation::set_memory},
    {"cancel", &Generation::cancel},
    {"make", &Generation::make},
    {"facts", &Generation::facts},
    {"layer", &Generation::layer},
    {"parts", &Generation::parts},
    {"break_mesh", &Generation::break_mesh},
    {"ground_info", &Generation::ground_info},
    {"sample", &Generation::sample},
    {"survey", &Generation::survey},
    {"stones", &Generation::stones},
    {"model", &Generation::model},
    {"textures", &Generation::textures},
    {"start_stream", &Generation::start_stream},
    {"stop_stream", &Generation::stop_stream},
    {"update", &Generation::update},
    {"batch_stones", &Generation::batch_stones},
    {"cast_ray", &Generation::cast_ray},
});

constexpr const char* class_name = "TafoniNative";
constexpr const char* base_name = "RefCounted";

void call_method(void* method, GDExtensionClassInstancePtr instance, const GDExtensionConstVariantPtr* given,
                 GDExtensionInt count, GDExtensionVariantPtr returned, GDExtensionCallError* error) {
    Variant result;
    try {
        std::vector<Variant> arguments;
        for (const void* argument : std::span(given, count))
            arguments.push_back(*static_cast<const Variant*>(argument));
        result =
            (static_cast<Generation*>(instance)->*static_cast<const Method*>(method)->function)(arguments);
    } catch (const std::exception& failure) {
        result = Variant::dictionary({{"error", failure.what()}});
    }
    error->error = GDEXTENSION_CALL_OK;
    TAFONI_GODOT(variant_new_copy, VariantNewCopy, returned, &result);
}

GDExtensionObjectPtr create_instance(void* /*class_data*/, GDExtensionBool /*notifies*/) {
    static const Name base(base_name);
    static const Name own(class_name);
    GDExtensionObjectPtr object = TAFONI_GODOT(classdb_construct_object2, ClassdbConstructObject2, &base);
    TAFONI_GODOT(object_set_instance, ObjectSetInstance, object, &own, new Generation());
    return object;
}

void free_instance(void* /*class_data*/, GDExtensionClassInstancePtr instance) {
    delete static_cast<Generation*>(instance);
}

void register_method(GDExtensionClassLibraryPtr library, const Name& owner, const Method& method) {
    Name name(method.name);
    Name nothing("");
    std::uintptr_t no_text = 0;  // An empty String.
    GDExtensionPropertyInfo returned = {GDEXTENSION_VARIANT_TYPE_DICTIONARY, &nothing, &nothing, 0, &no_text};
    const GDExtensionClassMethodInfo info = {
        .name = &name,
        .method_userdata = const_cast<Method*>(&method),
        .call_func = call_method,
        .method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG,
        .has_return_value = 1,
        .return_value_info = &returned};
    TAFONI_GODOT(classdb_register_extension_class_method, ClassdbRegisterExtensionClassMethod, library,
                 &owner, &info);
}

void initialize(void* library, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    const Name own(class_name);
    const Name base(base_name);
    const GDExtensionClassCreationInfo5 info = {
        .is_exposed = 1, .create_instance_func = create_instance, .free_instance_func = free_instance};
    TAFONI_GODOT(classdb_register_extension_class5, ClassdbRegisterExtensionClass5, library, &own, &base,
                 &info);
    for (const Method& method : methods) register_method(library, own, method);
}

void deinitialize(void* library, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    const Name own(class_name);
    TAFONI_GODOT(classdb_unregister_extension_class, ClassdbUnregisterExtensionClass, library, &own);
}

}  // namespace
}  // namespace tafoni::godot

/// The entry that tafoni.gdextension names.
extern "C" GDExtensionBool tafoni_godot_start(GDExtensionInterfaceGetProcAddress get_address,
                                              GDExtensionClassLibraryPtr library,
                                              GDExtensionInitialization* initialization) {
    // That text lies in the C library, which has the threads.
    tafoni::platform::keep_library_loaded(tafoni_version());
    tafoni::godot::connect_engine(get_address);
    *initialization = {GDEXTENSION_INITIALIZATION_SCENE, library, tafoni::godot::initialize,
                       tafoni::godot::deinitialize};
    return 1;
}
