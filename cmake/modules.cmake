# The modules, and how each is compiled.

# Lowest floor first. tests/structure holds the floors and enforces them.
set(TAFONI_GAME_MODULES core asset geometry relief fill rock terrain planet pile scatter landing belt stream recipe)
set(TAFONI_IO_MODULES gis io render output)
set(TAFONI_MODULES ${TAFONI_GAME_MODULES})
if(TAFONI_IO)
    list(APPEND TAFONI_MODULES ${TAFONI_IO_MODULES})
endif()

# With TAFONI_PRECOMPILE, the target's sources share one reading of the system headers named after it.
function(tafoni_precompile target)
    if(TAFONI_PRECOMPILE)
        list(TRANSFORM ARGN REPLACE ".+" "$<$<COMPILE_LANGUAGE:CXX>:<\\0$<ANGLE-R>>" OUTPUT_VARIABLE headers)
        target_precompile_headers(${target} PRIVATE ${headers})
    endif()
endfunction()

# Compiles a target by the project's rules.
function(tafoni_compile target)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_compile_options(${target} PRIVATE
        # Same bits everywhere: no fused or reordered arithmetic, whatever flags a parent project sets.
        -fno-fast-math -ffp-contract=off
        # Lets sqrt be one instruction.
        -fno-math-errno
        -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor
        # Designated initialisers leave members out on purpose.
        -Wno-missing-field-initializers
        # g++ 12 raises these falsely inside std::variant and std::string.
        $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized -Wno-restrict>
        $<$<BOOL:${TAFONI_WERROR}>:-Werror>)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
        # Kernels keep vectors in structs, which SVE's, having no fixed size, cannot be in.
        target_compile_definitions(${target} PRIVATE
            "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
    endif()
    target_link_libraries(${target} PRIVATE fmt::fmt)
    tafoni_precompile(${target} algorithm any array cmath filesystem functional map memory mutex numeric optional span
        stop_token string variant vector fmt/format.h glm/geometric.hpp glm/gtc/quaternion.hpp)
endfunction()

# tafoni_module(NAME SOURCES file... [PUBLIC library...] [PRIVATE library...]) adds the target tafoni_NAME.
function(tafoni_module name)
    cmake_parse_arguments(arg "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
    set(target tafoni_${name})
    add_library(${target} STATIC ${arg_SOURCES})
    tafoni_compile(${target})
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    # So that it can go into a shared library or a plug-in, at no cost in inlining.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_NAME module_${name})
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()
