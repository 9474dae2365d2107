if(BUILD_SHARED_LIBS)
    message(FATAL_ERROR "The tests look inside the static library; tests/packaging/run checks the shared one")
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ODE REQUIRED IMPORTED_TARGET ode)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

pkg_check_modules(BOX2D REQUIRED IMPORTED_TARGET box2d)
pkg_check_modules(BULLET REQUIRED IMPORTED_TARGET bullet)

set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 11)
add_compile_options(-Wall -Wextra)
include_directories(support)

add_subdirectory(bench)

# GCC's SLP vectoriser can drop a double -> float -> double rounding, which spoils an oracle.
add_compile_options(-fno-tree-slp-vectorize)

# A second library, with sanitizers and a contact search that counts its steps.
set(sanitize -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
lob_add_library(lob_checked STATIC)
target_sources(lob_checked PRIVATE support/steps.c)
target_compile_definitions(lob_checked PUBLIC LOBI_COUNT_STEPS)
target_compile_options(lob_checked PUBLIC ${sanitize} -g -O1)
target_link_options(lob_checked PUBLIC ${sanitize})

add_library(oracles STATIC support/oracle.c)
target_link_libraries(oracles PUBLIC lob::core)
add_library(stepper STATIC support/stepper.c)
target_link_libraries(stepper PUBLIC lob::core)

function(lob_add_test name source)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE ${ARGN} PkgConfig::CMOCKA)
    add_test(NAME ${name} COMMAND ${name})
endfunction()

foreach(suite quadratic intercept body impact_cases impact_properties)
    lob_add_test(${suite}_inline unit/core/${suite}.c oracles)
    lob_add_test(${suite}_exported unit/core/${suite}.c oracles lob::lob)
    target_compile_definitions(${suite}_exported PRIVATE LOB_LINK_CORE)
    lob_add_test(${suite}_sanitized unit/core/${suite}.c oracles lob_checked)
endforeach()

file(GLOB suites CONFIGURE_DEPENDS unit/library/*.c)
foreach(source ${suites})
    get_filename_component(suite ${source} NAME_WE)
    lob_add_test(${suite}_release ${source} oracles stepper lob::lob)
    lob_add_test(${suite}_sanitized ${source} oracles stepper lob_checked)
    set_property(SOURCE ${source} PROPERTY COMPILE_DEFINITIONS
        LOB_LINK_CORE TRACES_FILE="${CMAKE_CURRENT_SOURCE_DIR}/data/engine-traces.csv")
endforeach()

lob_add_test(real_engines engines/real_engines.cpp
    lob::lob PkgConfig::BOX2D PkgConfig::BULLET PkgConfig::ODE ${CHIPMUNK_LIBRARY})
target_sources(real_engines PRIVATE engines/box2d.cpp engines/bullet.cpp engines/chipmunk.cpp engines/ode.cpp)

lob_add_library(lob_threaded STATIC)
target_compile_options(lob_threaded PUBLIC -fsanitize=thread -g -O1)
target_link_options(lob_threaded PUBLIC -fsanitize=thread)
lob_add_test(threads threads.c lob_threaded Threads::Threads)

lob_add_test(numbers examples/numbers.c example_support)
add_test(NAME examples COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/examples/run $<TARGET_FILE_DIR:duel>)
add_test(NAME arena COMMAND arena --script)
add_test(NAME headers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/headers)
add_test(NAME manual COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual $<TARGET_FILE:lob>)
