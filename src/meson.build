# Includes name their layer, as in "store/capture.h".
layers = include_directories('.', 'core')

subdir('core')
if has_cli or has_app
  subdir('render')
endif
if has_cli
  subdir('cli')
endif
if has_demo
  subdir('demo')
endif
if has_app
  subdir('ui')
endif
subdir('python')
