/* Times contenders side by side, and prints their ratios. */
#ifndef TESTS_BENCH_H
#define TESTS_BENCH_H

#include "random.h"
#include "wide.h"

#include <lob/lob.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <string>
#include <vector>

/* Enough different inputs that no branch predictor learns them, and few enough to stay in cache. */
constexpr size_t INPUTS = 4096;

struct contender {
    std::string name;
    size_t calls; /* in one run */
    std::function<void()> run;
};

/* Makes the compiler produce the whole value. */
template <typename T> inline void keep(const T &value) { __asm__ volatile("" : : "r"(&value) : "memory"); }

template <typename Input, typename Query>
contender over(const std::string &name, const std::vector<Input> &inputs, Query query)
{
    return {name, inputs.size(), [&inputs, query] {
                for (const Input &input : inputs) {
                    keep(query(input));
                }
            }};
}

/* Nanoseconds a call: the median of rounds in which the contenders take turns, so that all meet the same machine. */
inline std::vector<double> race(const std::vector<contender> &field, size_t rounds)
{
    std::vector<std::vector<double>> times(field.size());
    for (size_t round = 0; round < rounds; ++round) {
        for (size_t i = 0; i < field.size(); ++i) {
            const auto start = std::chrono::steady_clock::now();
            field[i].run();
            const std::chrono::duration<double, std::nano> taken = std::chrono::steady_clock::now() - start;
            times[i].push_back(taken.count() / static_cast<double>(field[i].calls));
        }
    }
    std::vector<double> medians;
    for (size_t i = 0; i < field.size(); ++i) {
        std::sort(times[i].begin(), times[i].end());
        medians.push_back(times[i][rounds / 2]);
        const bool long_run = medians[i] >= 1e5;
        std::printf("  %-58s %10.1f %s\n", field[i].name.c_str(), medians[i] / (long_run ? 1e3 : 1),
                    long_run ? "us" : "ns");
    }
    return medians;
}

inline void report(const std::string &what, double ratio) { std::printf("  > %-56s %10.2fx\n", what.c_str(), ratio); }

/* A race in which the contenders answer differently measures nothing. */
inline void require(bool condition, const char *what)
{
    if (!condition) {
        std::fprintf(stderr, "benchmark is void: %s\n", what);
        std::exit(1);
    }
}

/* The first time at which |offset + velocity t + acceleration t^2 / 2| = radius + growth t, by GSL; or -1. */
double gsl_first_root(lob_vec3 offset, lob_vec3 velocity, lob_vec3 acceleration, double radius, double growth);

/* lob_impact on shots that pass close to a moving sphere: the unit for larger queries. */
contender near_shots();

/* lob_aim's low arc at a moving target: the unit for larger aiming queries. */
contender low_arcs();

void bench_intercept();
void bench_impact();
void bench_aim();
void bench_batch();
void bench_engage();
void bench_odds();
void bench_scan();
void bench_paths();
void bench_steer();
void bench_vehicles();

#endif
