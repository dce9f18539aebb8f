cmake_minimum_required(VERSION 3.16)
project(minimal C)

find_package(vantage REQUIRED)
find_package(SDL2 REQUIRED)

add_executable(minimal main.c)
target_link_libraries(minimal vantage::lua vantage::sdl2 SDL2::SDL2)
