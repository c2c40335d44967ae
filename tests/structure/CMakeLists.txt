tafoni_tests(structure)

# Previews may vary between systems. Nothing else may.
set(exact_libraries ${TAFONI_MODULES})
list(REMOVE_ITEM exact_libraries render)
list(TRANSFORM exact_libraries REPLACE "(.+)" "$<TARGET_FILE:tafoni_\\1>")
list(JOIN exact_libraries "," exact_libraries)
target_compile_definitions(structure_tests PRIVATE
    TAFONI_EXACT_LIBRARIES="${exact_libraries}" TAFONI_LIBM_USER="$<TARGET_FILE:core_tests>")
