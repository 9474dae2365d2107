#include "bench.h"

#include <cstring>

int main(int argc, char **argv)
{
    const struct {
        const char *name;
        void (*run)();
    } parts[] = {{"intercept", bench_intercept}, {"impact", bench_impact}, {"aim", bench_aim},
                 {"batch", bench_batch},         {"engage", bench_engage}, {"odds", bench_odds},
                 {"scan", bench_scan},           {"paths", bench_paths},   {"steer", bench_steer},
                 {"vehicles", bench_vehicles}};
    bool known = false;
    for (const auto &part : parts) {
        if (argc < 2 || std::strcmp(argv[1], part.name) == 0) {
            std::printf("%s\n", part.name);
            part.run();
            known = true;
        }
    }
    if (!known) {
        std::fputs("usage: bench [PART], where the parts are:\n", stderr);
        for (const auto &part : parts) {
            std::fprintf(stderr, "  %s\n", part.name);
        }
    }
    return known ? 0 : 2;
}
