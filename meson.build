project('vantage', 'c', version: '0.1.0', meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=release', 'b_ndebug=if-release', 'default_library=both'])

cc = meson.get_compiler('c')
fs = import('fs')
pkgconfig = import('pkgconfig')
python = find_program('python3')
libm = cc.find_library('m', required: false)

# Fused multiply-add would make results differ between machines, and recordings with them.
add_project_arguments(cc.get_supported_arguments('-ffp-contract=off', '-fno-math-errno', '-Wno-unused-parameter',
  '-Wno-missing-field-initializers'), language: 'c')
strict = cc.get_supported_arguments('-Wconversion')
if host_machine.system() == 'windows'
  strict += cc.get_supported_arguments('-Wno-float-conversion') # mingw's own isfinite and signbit trip it
endif
uses_maps = host_machine.system() == 'linux'
exports = uses_maps ? ['-Wl,--version-script=' + meson.current_source_dir() / 'tools/exports.map'] : []
# A static library that is marked for export would make a Windows host export it too. Unmarked, mingw exports it all.
marks_exports = host_machine.system() != 'windows' or get_option('default_library') == 'shared'
library_args = strict + (marks_exports ? ['-DVTG_EXPORT'] : [])
soversion = '0'
name_maker = [python, files('tools/private_names.py'), '@OUTPUT@', '@INPUT@']
embed = [python, files('tools/embed.py'), '@OUTPUT@', '@INPUT@']

subdir('src')
if get_option('lua')
  subdir('lua')
  subdir('bindings')
endif
if get_option('sdl2')
  subdir('src/sdl')
endif
has_program = get_option('program') and get_option('lua') and get_option('sdl2')
if has_program
  subdir('src/app')
endif
if not meson.is_subproject()
  subdir('tests')
endif
