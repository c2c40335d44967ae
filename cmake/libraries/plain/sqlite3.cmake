# SQLite's own build joins its sources into one file, with tools that run on this machine. It has a folder to itself,
# since it also writes a sqlite3.pc, for /usr/local.
set(joined ${PROJECT_BINARY_DIR}/amalgamation)
file(MAKE_DIRECTORY ${joined})
add_custom_command(OUTPUT ${joined}/sqlite3.c ${joined}/sqlite3.h WORKING_DIRECTORY ${joined}
    COMMAND sh ${SOURCE}/configure --quiet COMMAND make sqlite3.c)
archive(sqlite3 sqlite3)
target_sources(sqlite3 PRIVATE ${joined}/sqlite3.c)
target_compile_definitions(sqlite3 PRIVATE SQLITE_ENABLE_COLUMN_METADATA SQLITE_ENABLE_RTREE SQLITE_OMIT_LOAD_EXTENSION)
install(FILES ${joined}/sqlite3.h TYPE INCLUDE)
