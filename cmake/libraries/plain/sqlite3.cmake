# SQLite's own build joins its sources into one file, with tools that run on this machine.
add_custom_command(OUTPUT sqlite3.c sqlite3.h COMMAND sh ${SOURCE}/configure --quiet COMMAND make sqlite3.c)
archive(sqlite3 sqlite3)
target_sources(sqlite3 PRIVATE sqlite3.c)
target_compile_definitions(sqlite3 PRIVATE SQLITE_ENABLE_COLUMN_METADATA SQLITE_ENABLE_RTREE SQLITE_OMIT_LOAD_EXTENSION)
install(FILES ${PROJECT_BINARY_DIR}/sqlite3.h TYPE INCLUDE)
