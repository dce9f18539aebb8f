library_files = files('console.lua',  'tasks.lua')
install_subdir('types', install_dir: get_option('datadir') / 'vantage')
install_subdir('../scripts', install_dir: get_option('datadir') / 'vantage')
