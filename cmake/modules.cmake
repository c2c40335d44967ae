# The modules, and how each is compiled.

# Lowest floor first. tests/structure holds the floors and enforces them.
set(TAFONI_GAME_MODULES
    platform core asset geometry relief rock plant terrain planet fill pile scatter landing belt stream recipe product)
set(TAFONI_IO_MODULES gis io render output)
set(TAFONI_MODULES ${TAFONI_GAME_MODULES})
if(TAFONI_IO)
    list(APPEND TAFONI_MODULES ${TAFONI_IO_MODULES})
endif()

# Compiles a target by the project's rules. With TAFONI_UNITY its sources are one translation unit, so system
# headers are parsed and templates instantiated once, and names in unnamed namespaces must be unique in it.
function(tafoni_compile target)
    tafoni_compiler_options(${target})
    tafoni_simd_targets(${target})
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(${target} PRIVATE fmt::fmt)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${TAFONI_UNITY} UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    # Clang's static analyser looks into included source files only if the unit's name has this word.
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP UnifiedSource)
endfunction()

# tafoni_module(NAME [KERNELS file...] [PUBLIC library...] [PRIVATE library...]) adds the target tafoni_NAME, from
# every source file below the current folder. KERNELS are those that Highway compiles for each instruction set.
function(tafoni_module name)
    cmake_parse_arguments(arg "" "" "KERNELS;PUBLIC;PRIVATE" ${ARGN})
    set(target tafoni_${name})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    add_library(${target} STATIC ${sources})
    tafoni_compile(${target})
    set_source_files_properties(${arg_KERNELS} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    # So that it can go into a shared library or a plug-in.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_NAME module_${name})
    target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# Keeps the current module's files that match these patterns out of this build.
function(tafoni_leave_out)
    file(GLOB files ${ARGN})
    set_source_files_properties(${files} PROPERTIES HEADER_FILE_ONLY ON)
endfunction()
