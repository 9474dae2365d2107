set(CMAKE_C_STANDARD 99)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_compile_definitions(LOB_LINK_CORE)

add_library(example_support STATIC
    support/flags.c support/numbers.c support/picture.c support/scene_flags.c support/svg.c)
target_include_directories(example_support PUBLIC support)
target_link_libraries(example_support PUBLIC lob::lob)

foreach(example intercept impact dodge duel aim predict swarm)
    add_executable(${example} ${example}.c)
    target_link_libraries(${example} PRIVATE example_support)
endforeach()
add_executable(figures figures/aiming.c figures/dodges.c figures/flights.c figures/main.c figures/vehicles.c)
target_link_libraries(figures PRIVATE example_support)

find_package(SDL2 CONFIG QUIET)
find_path(CHIPMUNK_INCLUDE_DIR chipmunk/chipmunk.h)
find_library(CHIPMUNK_LIBRARY chipmunk)
find_library(SDL2_GFX_LIBRARY SDL2_gfx)
find_library(SDL2_TTF_LIBRARY SDL2_ttf)
find_file(LOB_ARENA_FONT DejaVuSans.ttf PATH_SUFFIXES share/fonts/truetype/dejavu share/fonts/TTF
    DOC "The TrueType font of the arena demo")
if(TARGET SDL2::SDL2 AND SDL2_GFX_LIBRARY AND SDL2_TTF_LIBRARY AND LOB_ARENA_FONT
        AND CHIPMUNK_INCLUDE_DIR AND CHIPMUNK_LIBRARY)
    add_executable(arena
        arena/ai.c arena/canvas.c arena/describe.c arena/draw.c arena/main.c arena/script.c arena/world.c)
    target_compile_definitions(arena PRIVATE ARENA_FONT="${LOB_ARENA_FONT}")
    target_include_directories(arena SYSTEM PRIVATE ${CHIPMUNK_INCLUDE_DIR})
    target_link_libraries(arena PRIVATE lob::lob SDL2::SDL2 ${SDL2_GFX_LIBRARY} ${SDL2_TTF_LIBRARY} ${CHIPMUNK_LIBRARY})
else()
    message(STATUS "lob: the arena demo is left out; it needs libchipmunk-dev, libsdl2-gfx-dev, libsdl2-ttf-dev, "
        "and a font in LOB_ARENA_FONT (fonts-dejavu-core)")
endif()
