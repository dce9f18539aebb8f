built_in_scripts = custom_target(input: files('../../scripts/default.lua', '../../scripts/starter.lua'),
  output: 'built_in_scripts.h', command: embed)
built_in_shaders = custom_target(input: files('render/shaders/lit.vert', 'render/shaders/lit.frag', 'render/shaders/sky.vert', 'render/shaders/sky.frag'),
  output: 'built_in_shaders.h', command: embed)
stb = dependency('stb', include_type: 'system').partial_dependency(compile_args: true, includes: true)
# Its JPEG writer shifts bits off the top of an int.
pictures = static_library('pictures', 'render/stb.c', dependencies: stb, c_args: cc.get_supported_arguments('-fwrapv'))
posix = ['-D_XOPEN_SOURCE=700']

# Tests and benchmarks play on these levels too.
levels = static_library('levels', 'level/body.c', 'level/clearance.c', 'level/floors.c', 'level/level.c',
  'level/playground.c', 'level/shapes.c', 'level/spawn.c', 'base/support.c',
  c_args: strict + posix, dependencies: [vantage_dep, dependency('assimp', include_type: 'system')])
levels_dep = declare_dependency(link_with: levels, include_directories: '.', dependencies: vantage_dep)

imgui = dependency('imgui', required: get_option('inspector'), include_type: 'system')
if imgui.found() and add_languages('cpp', native: false, required: get_option('inspector'))
  panel = static_library('panel', 'render/panel.cpp', '../inspector/vantage_inspector.cpp', cpp_args: strict,
    include_directories: '../inspector', override_options: 'cpp_std=c++11',
    dependencies: [vantage_lua_dep, sdl2, imgui, dependency('epoxy')])
else
  panel = static_library('panel', 'render/no_panel.c', dependencies: [vantage_dep, sdl2])
endif

program = executable('vantage', built_in_scripts, built_in_shaders,
  'base/options.c', 'base/output_file.c', 'base/overrides.c', 'level/tiles.c',
  'game/autopilot.c', 'game/flatland.c', 'game/footwork.c', 'game/game.c', 'game/provenance.c', 'game/relay.c',
  'game/session.c', 'game/trial.c',
  'report/charts.c', 'report/outputs.c', 'report/page.c', 'report/reasons.c', 'report/report.c', 'report/rows.c',
  'report/study.c', 'report/survey_page.c', 'report/trace_file.c',
  'render/console.c', 'render/gl.c', 'render/hud.c', 'render/models.c', 'render/flat_overlay.c', 'render/picture.c',
  'render/scenery.c',
  'import/accessors.c', 'import/animations.c', 'import/baking.c', 'import/gltf.c', 'import/lua_text.c',
  'commands/check_command.c', 'commands/controls.c', 'commands/import_command.c', 'commands/looping.c',
  'commands/main.c',
  'commands/replay_command.c', 'commands/run_command.c', 'commands/survey_command.c', 'commands/view_command.c',
  c_args: strict + posix, dependencies: [levels_dep, vantage_lua_dep, vantage_sdl2_dep, cglm, stb, dependency('epoxy'),
    dependency('libcjson', include_type: 'system'), cc.find_library('resolv')],
  link_with: [panel, pictures], install_rpath: '$ORIGIN/..' / get_option('libdir'), install: true)
