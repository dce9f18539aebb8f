soak = executable('soak', 'soak/soak.c', dependencies: levels_dep)
