install(DIRECTORY ${SOURCE}/include/ TYPE INCLUDE)
file(CONFIGURE OUTPUT RapidJSONConfig.cmake CONTENT "")
install(FILES ${PROJECT_BINARY_DIR}/RapidJSONConfig.cmake DESTINATION lib/cmake/RapidJSON)
