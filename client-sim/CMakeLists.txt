add_subdirectory(bots)
add_subdirectory(load)
add_subdirectory(sim)
add_subdirectory(play)
