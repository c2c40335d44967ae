tafoni_tests(capi SOURCES ground_test.cpp result_test.cpp LIBRARIES tafoni::c tafoni::io)
target_compile_definitions(capi_tests PRIVATE TAFONI_LIBRARY="$<TARGET_FILE:tafoni_c>")
