cmake_minimum_required(VERSION 3.16)
project(game C)
add_subdirectory(vantage) # a copy of build/dist/source
add_executable(game main.c)
target_link_libraries(game PRIVATE vantage::core)
