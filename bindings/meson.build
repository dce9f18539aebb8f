lua = dependency('lua5.4', 'lua-5.4', 'lua54', 'lua', version: ['>=5.4', '<5.5'])
lua_headers = lua.partial_dependency(compile_args: true, includes: true)

binding_names = custom_target(input: files('lua/host.h', 'lua/lexer.h', 'lua/platform.h', 'lua/script.h', 'lua/source.h',
  'lua/vm.h'), output: 'binding_names.h', command: name_maker)
lua_sources = custom_target(input: library_files, output: 'lua_sources.h', command: embed)
binding_sources = files('lua/callbacks.c', 'lua/files.c', 'lua/host.c', 'lua/keep.c', 'lua/lexer.c', 'lua/library.c',
  'lua/limits.c', 'lua/literals.c', 'lua/lua_classes.c', 'lua/lua_collision.c', 'lua/lua_draw.c', 'lua/lua_input.c',
  'lua/lua_listing.c', 'lua/lua_methods.c', 'lua/lua_objects.c', 'lua/lua_shot.c', 'lua/lua_updates.c',
  'lua/lua_values.c', 'lua/lua_views.c', 'lua/lua_world.c', 'lua/marshal.c', 'lua/origins.c', 'lua/platform.c',
  'lua/rewrite.c', 'lua/sandbox.c', 'lua/saving.c', 'lua/script.c', 'lua/state.c', 'lua/vm.c')

bindings = library('vantage-lua', binding_sources, binding_names, lua_sources,
  c_args: library_args, link_args: exports, dependencies: [vantage_dep, lua], gnu_symbol_visibility: 'hidden',
  install_rpath: '$ORIGIN', version: meson.project_version(), soversion: soversion, install: true)
vantage_lua_dep = declare_dependency(link_with: bindings, dependencies: vantage_dep)
meson.override_dependency('vantage-lua', vantage_lua_dep)
pkgconfig.generate(name: 'vantage-lua', description: 'Lua personalities for Vantage', requires: 'vantage',
  libraries: ['-L${libdir}', '-lvantage-lua'], requires_private: lua)

# The module holds the core too, so that it is one file. Linked to liblua it would run a second Lua, which only
# Windows needs.
module_dir = get_option('lua_module_dir') == '' ? 'lib/lua/5.4' : get_option('lua_module_dir')
module_source = files('lua/module.c')
module = shared_module('vantage', module_source, binding_names,
  objects: [core.extract_all_objects(recursive: false), bindings.extract_all_objects(recursive: false)],
  c_args: library_args, include_directories: public_headers, name_prefix: '',
  dependencies: [host_machine.system() == 'windows' ? lua : lua_headers, libm],
  link_args: uses_maps ? ['-Wl,--version-script=' + meson.current_source_dir() / 'lua/module.map'] : [],
  gnu_symbol_visibility: 'hidden', install: true, install_dir: module_dir)
