add_subdirectory(bots)
add_subdirectory(sim)
