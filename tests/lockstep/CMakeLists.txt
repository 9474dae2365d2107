# A game that takes lob in as a subproject, so that its own flags reach lob's sources.
cmake_minimum_required(VERSION 3.16...3.25)
project(lockstep C)

add_subdirectory(../.. lob)
add_executable(hash hash.c ../support/tour.c)
target_include_directories(hash PRIVATE ../support)
set_source_files_properties(../support/tour.c PROPERTIES COMPILE_DEFINITIONS LOB_LINK_CORE)
target_link_libraries(hash PRIVATE lob::lob)
