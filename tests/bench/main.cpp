#include "bench.h"

#include <cstring>

int main(int argc, char **argv)
{
    const struct {
        const char *name;
        void (*run)();
    } parts[] = {{"intercept", bench_intercept}, {"impact", bench_impact}, {"aim", bench_aim},
                 {"batch", bench_batch},         {"engage", bench_engage}, {"scan", bench_scan},
                 {"paths", bench_paths},         {"steer", bench_steer}};
    bool known = false;
    for (const auto &part : parts) {
        if (argc < 2 || std::strcmp(argv[1], part.name) == 0) {
            std::printf("%s\n", part.name);
            part.run();
            known = true;
        }
    }
    if (!known) {
        std::fputs("usage: bench [intercept | impact | aim | batch | engage | scan | paths | steer]\n", stderr);
    }
    return known ? 0 : 2;
}
