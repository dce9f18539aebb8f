# With Vantage installed, or with subprojects/vantage.wrap pointing at its repository.
project('minimal', 'c', default_options: ['c_std=c11'])

options = ['program=false']
executable('minimal', 'main.c', dependencies: [
  dependency('vantage-lua', fallback: 'vantage', default_options: options),
  dependency('vantage-sdl2', fallback: 'vantage', default_options: options),
])
