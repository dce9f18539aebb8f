built_in_scripts = custom_target(input: files('../../scripts/default.lua', '../../scripts/starter.lua'),
  output: 'built_in_scripts.h', command: embed)
built_in_shaders = custom_target(input: files('shaders/lit.vert', 'shaders/lit.frag', 'shaders/sky.vert', 'shaders/sky.frag'),
  output: 'built_in_shaders.h', command: embed)
stb = dependency('stb', include_type: 'system').partial_dependency(compile_args: true, includes: true)
posix = ['-D_XOPEN_SOURCE=700']

# Tests and benchmarks play on these levels too.
levels = static_library('levels', 'body.c', 'clearance.c', 'level.c', 'playground.c', 'shapes.c', 'spawn.c', 'support.c',
  c_args: strict + posix, dependencies: [vantage_dep, dependency('assimp', include_type: 'system')])
levels_dep = declare_dependency(link_with: levels, include_directories: '.', dependencies: vantage_dep)

program = executable('vantage', built_in_scripts, built_in_shaders,
  'autopilot.c', 'charts.c', 'check.c', 'console.c', 'controls.c', 'flatland.c', 'game.c', 'gl.c', 'hud.c', 'looping.c',
  'main.c', 'models.c', 'options.c', 'outputs.c', 'overlay.c', 'picture.c', 'replay.c', 'report.c', 'run.c', 'scenery.c',
  'session.c', 'stb.c', 'study.c', 'trace.c', 'view.c',
  c_args: strict + posix, dependencies: [levels_dep, vantage_lua_dep, vantage_sdl2_dep, cglm, stb, dependency('epoxy')],
  install_rpath: '$ORIGIN/..' / get_option('libdir'), install: true)
