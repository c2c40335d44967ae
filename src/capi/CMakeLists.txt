file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
if(TAFONI_IO)
    list(REMOVE_ITEM sources no_files.cpp)
else()
    list(REMOVE_ITEM sources files.cpp)
    list(APPEND sources ../output/target_schema.cpp)
endif()
add_library(tafoni_c SHARED ${sources})
add_library(tafoni::c ALIAS tafoni_c)
tafoni_compile(tafoni_c)
target_include_directories(tafoni_c PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_definitions(tafoni_c PRIVATE TAFONI_VERSION="${PROJECT_VERSION}")
target_link_libraries(tafoni_c PRIVATE $<IF:$<BOOL:${TAFONI_IO}>,tafoni::io,tafoni::tafoni>)
tafoni_optimise_lightly(tafoni_c)
tafoni_export_c_api(tafoni_c)

# No release breaks the ABI, so the library's own number stays 1.
set_target_properties(tafoni_c PROPERTIES OUTPUT_NAME tafoni EXPORT_NAME c SOVERSION 1
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
if(WIN32)
    # MinGW would put "lib" before it.
    set_target_properties(tafoni_c PROPERTIES PREFIX "")
endif()
