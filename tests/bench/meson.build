add_languages('cpp', native: false)
executable('bench', 'bench.c', 'growth.c', 'peers.cpp', 'work.c', c_args: posix, override_options: 'cpp_std=c++17',
  dependencies: [levels_dep, vantage_lua_dep, dependency('bullet', include_type: 'system'), cc.find_library('embree3')])
