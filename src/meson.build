# Includes name their layer, as in "store/capture.h".
layers = include_directories('.', 'core')
libm = cc.find_library('m')

subdir('core')
subdir('render')
subdir('cli')
subdir('demo')
subdir('ui')
subdir('python')
