# Python cannot load a library that was built with a sanitizer.
if("${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_RELEASE}" MATCHES "-fsanitize")
    return()
endif()

find_program(TAFONI_PYTEST NAMES pytest-3 pytest REQUIRED)
set(environment PYTHONPATH=${PROJECT_SOURCE_DIR}/python PYTHONDONTWRITEBYTECODE=1
    TAFONI_LIBRARY=$<TARGET_FILE:tafoni_c> TAFONI_PROGRAMS=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
foreach(name IN ITEMS abi bake recipes results same_bits)
    add_test(NAME python.${name} COMMAND ${TAFONI_PYTEST} -q ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
    set_tests_properties(python.${name} PROPERTIES ENVIRONMENT "${environment}")
endforeach()
