# Each suite runs against the library as it ships, and once more under sanitizers. The core's also run inline.
add_library(oracles STATIC ../support/oracle.c)
target_link_libraries(oracles PUBLIC lob::core)
add_library(simulations STATIC ../support/barrages.c ../support/behaviours.c ../support/bot.c ../support/bouncer.c
    ../support/character.c
    ../support/field.c ../support/flight.c ../support/gunner.c ../support/level.c ../support/pilot.c
    ../support/powered.c ../support/range.c ../support/rival.c ../support/skirmish.c ../support/squad.c ../support/stepper.c)
target_link_libraries(simulations PUBLIC oracles)

set(sanitize -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
lob_check_sanitizer(LOB_HAS_ASAN "${sanitize}")
lob_suite_needs(sanitized sanitized "AddressSanitizer and UBSan" LOB_HAS_ASAN)
if(sanitized)
    lob_add_library(lob_checked STATIC)
    target_sources(lob_checked PRIVATE ../support/steps.c)
    target_compile_definitions(lob_checked PUBLIC LOBI_COUNT_STEPS LOBI_ASSERTS)
    target_compile_options(lob_checked PRIVATE -UNDEBUG)
    target_compile_options(lob_checked PUBLIC ${sanitize} -g -O1)
    target_link_options(lob_checked PUBLIC ${sanitize})
endif()

file(GLOB suites CONFIGURE_DEPENDS core/*.c)
foreach(source ${suites})
    get_filename_component(suite ${source} NAME_WE)
    lob_add_test(${suite}_inline ${source} oracles)
    lob_add_test(${suite}_exported ${source} oracles lob::lob)
    target_compile_definitions(${suite}_exported PRIVATE LOB_LINK_CORE)
    if(sanitized)
        lob_add_test(${suite}_sanitized ${source} oracles lob_checked)
    endif()
endforeach()

file(GLOB suites CONFIGURE_DEPENDS library/*.c)
foreach(source ${suites})
    get_filename_component(suite ${source} NAME_WE)
    set_property(SOURCE ${source} PROPERTY COMPILE_DEFINITIONS
        LOB_LINK_CORE TRACES_FILE="${lob_SOURCE_DIR}/tests/data/engine-traces.csv")
    lob_add_test(${suite}_release ${source} simulations lob::lob)
    if(sanitized)
        lob_add_test(${suite}_sanitized ${source} simulations lob_checked)
    endif()
endforeach()

# The long suites spend their time in the oracles. A quarter of their scenes shows the sanitizers as much of lob.
if(sanitized)
    set_tests_properties(engage_turrets_sanitized engage_tanks_sanitized steer_drills_sanitized
        odds_sanitized
        PROPERTIES ENVIRONMENT LOB_TEST_SCALE=0.25)
endif()

# The complete search for an arc must find alone all that the quick one does.
lob_add_test(engage_air_without_newton_release "library/engage_air.c;../support/no_newton.c" simulations lob::lob)
