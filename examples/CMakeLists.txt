# As a game would build them: with the public headers and tafoni::tafoni, and nothing else.
foreach(example IN ITEMS game_loop mine_asteroid)
    add_executable(${example} ${example}.cpp)
    target_link_libraries(${example} PRIVATE tafoni::tafoni)
endforeach()

add_test(NAME examples.game_loop COMMAND game_loop)
add_test(NAME examples.mine_asteroid COMMAND mine_asteroid)
set_tests_properties(examples.game_loop PROPERTIES PASS_REGULAR_EXPRESSION "frame 119: [1-9][0-9]* pieces, [1-9][0-9]+ stones")
set_tests_properties(examples.mine_asteroid PROPERTIES PASS_REGULAR_EXPRESSION "12 fragments hold 100.0%")

if(NOT TARGET tafoni::c)
    return()
endif()
enable_language(C)
add_executable(from_c from_c.c)
target_link_libraries(from_c PRIVATE tafoni::c)
target_compile_options(from_c PRIVATE -Wall -Wextra -pedantic-errors)
# Linked as the library was, so that it gets any sanitizer's runtime.
set_target_properties(from_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
add_test(NAME examples.from_c COMMAND from_c rock rock.glb pixels 0 triangles 200)
set_tests_properties(examples.from_c PROPERTIES PASS_REGULAR_EXPRESSION "1 nodes with [12][0-9][0-9] triangles")
