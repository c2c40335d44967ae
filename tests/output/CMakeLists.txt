tafoni_tests(output tafoni::io)

tafoni_python_tests(output PROGRAMS_ONLY folders interruptions choices agreement level maps seeds)
tafoni_python_tests(output plants pictures viewing guide)

# The tests in Python load it into the command line. A sanitizer's runtime cannot be loaded so.
add_library(tripwire MODULE tripwire.cpp)
tafoni_compile(tripwire)
target_compile_options(tripwire PRIVATE -fno-sanitize=all)
target_link_options(tripwire PRIVATE -fno-sanitize=all)
target_link_libraries(tripwire PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(tripwire PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
