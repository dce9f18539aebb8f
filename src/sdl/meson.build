sdl2 = dependency('sdl2', version: '>=2.0.18', include_type: 'system')
sdl_input = library('vantage-sdl2', 'events.c',
  c_args: library_args, link_args: exports, dependencies: [vantage_dep, sdl2], gnu_symbol_visibility: 'hidden',
  install_rpath: '$ORIGIN', version: meson.project_version(), soversion: soversion, install: true)
vantage_sdl2_dep = declare_dependency(link_with: sdl_input, dependencies: [vantage_dep, sdl2])
meson.override_dependency('vantage-sdl2', vantage_sdl2_dep)
pkgconfig.generate(name: 'vantage-sdl2', description: 'SDL2 input for Vantage', requires: ['vantage', 'sdl2'],
  libraries: ['-L${libdir}', '-lvantage-sdl2'])
