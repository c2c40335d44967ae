# What the C++ build knows of compilers, processors and linkers. src/platform is the same for the code.

# Applies the project's floating-point rules and warnings to a target.
function(tafoni_compiler_options target)
    if(MSVC)
        target_compile_options(${target} PRIVATE /bigobj /fp:precise /utf-8 /Zc:preprocessor /W3 $<$<BOOL:${TAFONI_WERROR}>:/WX>)
        return()
    endif()
    target_compile_options(${target} PRIVATE
        # Same bits everywhere: no fused or reordered arithmetic, whatever flags a parent project sets.
        -fno-fast-math -ffp-contract=off
        # Let sqrt be one instruction, and a loop's choices be vector blends. Neither changes a value.
        -fno-math-errno -fno-trapping-math
        # A loop of `simd_for` that stays scalar is only slower.
        $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-pass-failed>
        # Lets position-independent code be inlined.
        $<$<NOT:$<PLATFORM_ID:Darwin,Emscripten>>:-fno-semantic-interposition>
        # On Windows g++ assumes that an inline function spares the registers that its own copy does, although the
        # linker may keep another unit's. Results then come out wrong.
        $<$<AND:$<CXX_COMPILER_ID:GNU>,$<PLATFORM_ID:Windows>>:-fno-ipa-ra>
        -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor
        # Designated initialisers leave members out on purpose.
        -Wno-missing-field-initializers
        # g++ 12 raises the first two falsely inside std::variant and std::string, and the third wherever a
        # source file is included, as in a unity build.
        $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized -Wno-restrict -Wno-subobject-linkage>
        $<$<BOOL:${TAFONI_WERROR}>:-Werror>)
endfunction()

# Chooses the instruction sets that Highway compiles each kernel for.
function(tafoni_simd_targets target)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
        # Kernels keep vectors in structs, which SVE's, having no fixed size, cannot be in.
        set(disabled "(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
    elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        # One for each vector width. Later versions of Highway add variants that only cost build time.
        set(disabled "(~(HWY_AVX3|HWY_AVX2|HWY_SSE4|HWY_EMU128|HWY_SCALAR))")
    else()
        return()
    endif()
    target_compile_definitions(${target} PRIVATE "HWY_DISABLED_TARGETS=${disabled}")
endfunction()

# Lowers the optimisation level of a target that has no hot loop, which builds it sooner.
function(tafoni_optimise_lightly target)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug,>>:-O1>)
    endif()
endfunction()

set(TAFONI_NO_OPTIMISATION $<IF:$<CXX_COMPILER_ID:MSVC>,/Od,-O0>)
# For code that uses the types of a library which is loaded at run time: that check would link their type information.
set(TAFONI_NO_VPTR_CHECK $<$<CXX_COMPILER_ID:Clang,GNU>:-fno-sanitize=vptr>)

# Sets `variable` to the name by which the system loads an imported library, such as libgdal.so.32.
function(tafoni_runtime_name variable target)
    get_target_property(path ${target} LOCATION)
    cmake_path(GET path FILENAME name)
    string(REGEX REPLACE "(\\.so\\.[0-9]+).*" "\\1" name ${name})
    set(${variable} ${name} PARENT_SCOPE)
endfunction()

# Makes a shared library export the C API alone, so that its C++ cannot clash with a host's.
function(tafoni_export_c_api target)
    target_compile_definitions(${target} PRIVATE TAFONI_BUILDING_C_API)
    if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
        set(script ${PROJECT_SOURCE_DIR}/src/platform/exports.map)
        set_target_properties(${target} PROPERTIES LINK_DEPENDS ${script})
        target_link_options(${target} PRIVATE LINKER:--version-script=${script})
    elseif(MINGW)
        # From which MSVC's lib.exe makes an import library of its own.
        target_link_options(${target} PRIVATE LINKER:--output-def,${PROJECT_BINARY_DIR}/lib/tafoni.def)
    endif()
endfunction()

# Makes a plug-in export one function alone. Its name begins as those of the C API do.
function(tafoni_export_entry target name)
    if(WIN32)
        file(CONFIGURE OUTPUT ${target}.def CONTENT "EXPORTS\n${name}\n")
        target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${target}.def)
    elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
        target_link_options(${target} PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/src/platform/exports.map)
    endif()
endfunction()

# Names a program, and gives it what Windows needs.
function(tafoni_program target name)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name})
    if(MSVC)
        target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src/platform/windows/program.manifest)
        target_link_options(${target} PRIVATE setargv.obj /STACK:8388608)
    elseif(WIN32)
        # Apart, since windres cannot take the definitions that the C++ has.
        add_library(${target}_manifest OBJECT ${PROJECT_SOURCE_DIR}/src/platform/windows/program.rc)
        target_link_libraries(${target} PRIVATE ${target}_manifest)
        # The stack that other systems give.
        target_link_options(${target} PRIVATE LINKER:--stack,8388608)
    endif()
endfunction()

# Links a target as a JavaScript module and its .wasm file, for web/src/c/module.ts.
# Further arguments name more of Emscripten's runtime to export.
function(tafoni_link_for_web target)
    string(JOIN , methods FS HEAPU8 addFunction ${ARGN})
    target_link_options(${target} PRIVATE --no-entry -Wno-version-check -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker
        -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -sALLOW_TABLE_GROWTH -sFORCE_FILESYSTEM -sDYNAMIC_EXECUTION=0
        -sEXPORTED_FUNCTIONS=_malloc,_free -sEXPORTED_RUNTIME_METHODS=${methods})
endfunction()
