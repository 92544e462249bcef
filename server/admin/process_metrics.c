/* process_metrics.c: what the kernel knows of this process, under the names that every Prometheus
 * client uses. */
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "admin/exposition.h"

static void expose_entries(Exposition *page, const char *name, const char *help, const char *path)
{
    DIR *folder = opendir(path);
    if (!folder)
        return;
    uint32_t count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));)
        count += entry->d_name[0] != '.';
    closedir(folder);
    expose_value(page, name, help, count);
}

static void expose_memory(Exposition *page)
{
    FILE *file = fopen("/proc/self/statm", "re");
    if (!file)
        return;
    char line[128];
    if (fgets(line, sizeof line, file)) {
        double page_bytes = (double)sysconf(_SC_PAGESIZE);
        char *rest;
        expose_value(page, "process_virtual_memory_bytes", "Virtual memory size.",
                     strtod(line, &rest) * page_bytes);
        expose_value(page, "process_resident_memory_bytes", "Resident memory size.",
                     strtod(rest, NULL) * page_bytes);
    }
    fclose(file);
}

void expose_process(Exposition *page, uint64_t started_at_unix_ms)
{
    struct timespec used;
    if (clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used) == 0)
        expose_value(page, "process_cpu_seconds_total", "User and system CPU time, of all threads.",
                     (double)used.tv_sec + (double)used.tv_nsec / 1e9);
    expose_memory(page);
    expose_entries(page, "process_open_fds", "Open file descriptors.", "/proc/self/fd");
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0)
        expose_value(page, "process_max_fds", "The limit on open file descriptors.",
                     (double)limit.rlim_cur);
    expose_entries(page, "process_threads", "Threads.", "/proc/self/task");
    expose_value(page, "process_start_time_seconds", "When the server started, in Unix time.",
                 (double)started_at_unix_ms / 1000);
}
