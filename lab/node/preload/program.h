/* Tells the preloaded libraries which program they are in. */
#pragma once
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <unistd.h>

static int is_under_valgrind(void)
{
    const char *preloaded = getenv("LD_PRELOAD");
    return preloaded && strstr(preloaded, "vgpreload");
}

/* `path` must be zeroed. valgrind 3.24 gives the link's text with the length of its own path. */
static void find_program(char *path, size_t size)
{
    if (is_under_valgrind())
        snprintf(path, size, "%s", (const char *)getauxval(AT_EXECFN));
    else
        readlink("/proc/self/exe", path, size - 1);
}

/* The patterns are the shell's, with spaces between. They are taken apart in place. */
static int matches_any(const char *text, char *patterns)
{
    const char *pattern;
    while ((pattern = strsep(&patterns, " ")))
        if (fnmatch(pattern, text, 0) == 0)
            return 1;
    return 0;
}

/* A user's own program is no tool, whatever its name. */
static int is_tool(const char *name, const char *path)
{
    struct stat program;
    return matches_any(name, (char[]){TOOLS}) && stat(path, &program) == 0 && program.st_uid == 0;
}
