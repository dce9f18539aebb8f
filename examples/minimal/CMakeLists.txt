cmake_minimum_required(VERSION 3.16)
project(minimal C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(VANTAGE REQUIRED IMPORTED_TARGET vantage-lua vantage-sdl2)

add_executable(minimal main.c)
target_link_libraries(minimal PkgConfig::VANTAGE)
