pkg_check_modules(GSL REQUIRED IMPORTED_TARGET gsl)

add_executable(bench main.cpp aim.cpp back_ends.c gsl.cpp impact.cpp intercept.cpp scan.cpp trees.cpp)
target_link_libraries(bench PRIVATE lob::lob PkgConfig::GSL PkgConfig::BOX2D PkgConfig::BULLET Threads::Threads)
