archive(z zlib *.c)
headers(. zconf.h zlib.h)
target_compile_definitions(z PRIVATE HAVE_UNISTD_H)
# Assimp needs this part too.
set(include_folder minizip)
archive(minizip minizip contrib/minizip/ioapi.c contrib/minizip/unzip.c)
headers(minizip contrib/minizip/ioapi.h contrib/minizip/unzip.h)
