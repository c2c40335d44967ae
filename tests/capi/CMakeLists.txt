tafoni_tests(capi tafoni::c tafoni::io)
target_compile_definitions(capi_tests PRIVATE TAFONI_LIBRARY="$<TARGET_FILE:tafoni_c>")
