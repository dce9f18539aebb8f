root = meson.project_source_root()

if get_option('fuzz')
  foreach parser : ['pose', 'state', 'save', 'recording']
    executable('fuzz-' + parser, 'fuzz/fuzz.c', c_args: '-DPARSER="@0@"'.format(parser),
      link_args: '-fsanitize=fuzzer', dependencies: vantage_lua_dep)
  endforeach
  executable('fuzz-rewrite', 'fuzz/fuzz_rewrite.c', link_args: '-fsanitize=fuzzer', dependencies: [vantage_lua_dep, lua])
  executable('fuzz-gltf', 'fuzz/fuzz_gltf.c', '../src/app/base/support.c', '../src/app/import/accessors.c',
    '../src/app/import/animations.c', '../src/app/import/baking.c', '../src/app/import/gltf.c',
    '../src/app/import/lua_text.c',
    c_args: '-D_XOPEN_SOURCE=700', link_args: '-fsanitize=fuzzer', include_directories: '../src/app',
    dependencies: [vantage_dep, dependency('libcjson'), cc.find_library('resolv')])
endif

if has_program
  soak = executable('soak', 'soak/checks.c', 'soak/draws.c', 'soak/soak.c', dependencies: levels_dep)
endif

if get_option('bench')
  subdir('bench')
endif

criterion = dependency('criterion', required: get_option('tests'), include_type: 'system')
if not criterion.found() or not get_option('lua')
  subdir_done()
endif

test('threads', executable('threads', 'threads.c', dependencies: [vantage_lua_dep, dependency('threads')]), workdir: root)

runner = executable('lua-runner', 'lua/runner.c', dependencies: lua)
lua_environment = {'LUA_CPATH': fs.parent(module.full_path()) / '?.so'}
foreach name : ['2d', 'aiming', 'bodies', 'boom', 'cameras', 'cinema', 'containment', 'continuity', 'directors', 'docs',
                'explain', 'extends',
                'following', 'frame_rate', 'frame_rate_walls', 'handover', 'input', 'layers',
                'loans', 'lock', 'methods', 'objects', 'orbit', 'pairs',
                'patches', 'pictures', 'properties', 'reload', 'replays', 'rewrite', 'rooms', 'routes', 'shake', 'stages', 'storage', 'switching',
                'views']
  test('lua ' + name, runner, args: ['tests/lua/run.lua', 'tests/lua/test_@0@.lua'.format(name)],
    env: lua_environment, depends: module, workdir: root, timeout: 600)
endforeach

if not has_program
  subdir_done()
endif

core_tests = executable('core-tests', 'core/test_api.c', 'core/test_directors.c', 'core/test_foreign.c', 'core/test_host_sweeps.c',
  'core/test_drawing.c', 'core/test_flawed_sweeps.c', 'core/test_large_worlds.c', 'core/test_memory.c',
  'core/test_methods.c', 'core/test_random_calls.c',
  'core/test_host_space.c', 'core/test_recordings.c', 'core/test_twins.c',
  'core/test_scripts.c', 'core/test_sdl.c', 'core/test_spaces.c', 'core/test_sweep.c',
  dependencies: [criterion, levels_dep, vantage_lua_dep, vantage_sdl2_dep, lua])
test('core', core_tests, workdir: root, timeout: 900)
test('soak', soak, args: '60000', timeout: 600)

foreach name : ['commands', 'import', 'levels', 'outputs', 'pages', 'replay', 'screenshots', 'tuning', 'window']
  test('program ' + name, runner, args: ['tests/lua/run.lua', 'tests/program/test_@0@.lua'.format(name)],
    env: lua_environment + {'VANTAGE': program.full_path()}, depends: [module, program], workdir: root, timeout: 900,
    is_parallel: name != 'window')
endforeach
