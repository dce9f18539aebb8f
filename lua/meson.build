library_files = files('console.lua', 'directors.lua', 'mix.lua', 'sequence.lua', 'tasks.lua')
