subdir('wire')
subdir('collector')
subdir('gpu')

core_dependencies = [dependency('gio-unix-2.0', version: '>= 2.74'), dependency('json-glib-1.0'), dependency('libzstd'), libm]
core_dep = declare_dependency(include_directories: layers, dependencies: core_dependencies)
