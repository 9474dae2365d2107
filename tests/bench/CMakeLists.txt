file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(bench ${sources} back_ends.c ../support/barrages.c ../support/field.c ../support/level.c
    ../support/oracle.c ../support/pilot.c ../support/range.c ../support/rival.c ../support/skirmish.c)
target_link_libraries(bench PRIVATE lob::lob PkgConfig::GSL PkgConfig::BOX2D PkgConfig::BULLET Threads::Threads)
