/* Holds the named file open, as an engine or a paint program would, until its standard input ends. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char** argv) {
    FILE* file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file) return EXIT_FAILURE;
    puts("held");
    fflush(stdout);
    getchar();
    return fclose(file);
}
