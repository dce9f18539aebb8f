add_languages('cpp', native: false)
embree = cc.find_library(cc.has_header('embree4/rtcore.h') ? 'embree4' : 'embree3')
executable('bench', 'bench.c', 'crowds.c', 'growth.c', 'peers.cpp', 'replays.c', 'routes.c', 'layers.c', 'scale.c', 'work.c', c_args: posix,
  override_options: 'cpp_std=c++17',
  dependencies: [levels_dep, vantage_lua_dep, dependency('bullet', include_type: 'system'), embree])
