# As a game would build them: with the public headers and tafoni::tafoni, and nothing else.
foreach(example IN ITEMS game_loop mine_asteroid)
    add_executable(${example} ${example}.cpp)
    target_link_libraries(${example} PRIVATE tafoni::tafoni)
endforeach()

add_test(NAME examples.game_loop COMMAND game_loop)
add_test(NAME examples.mine_asteroid COMMAND mine_asteroid)
set_tests_properties(examples.game_loop PROPERTIES PASS_REGULAR_EXPRESSION "frame 119: [1-9][0-9]* pieces, [1-9][0-9]+ stones")
set_tests_properties(examples.mine_asteroid PROPERTIES PASS_REGULAR_EXPRESSION "12 fragments hold 100.0%")
