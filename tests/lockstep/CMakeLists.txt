# A game that takes lob in as a subproject, so that its own flags reach lob's sources; or that compiles src/lob.c.
cmake_minimum_required(VERSION 3.16...3.25)
project(lockstep C)

add_subdirectory(../.. lob)
file(GLOB tour CONFIGURE_DEPENDS ../tour/*.c)
add_executable(hash hash.c ${tour})
target_include_directories(hash PRIVATE ../support ../tour ../../build/generated)
if(ONE_FILE)
    target_sources(hash PRIVATE ../../src/lob.c)
    target_link_libraries(hash PRIVATE lob::core)
else()
    target_link_libraries(hash PRIVATE lob::lob)
endif()
