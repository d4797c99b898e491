libsupport = static_library('test-support',
  'captures.c',
  'child.c',
  'compose.c',
  'setup.c',
  dependencies: [core_dep, zoetrope_dep],
)

support_dep = declare_dependency(link_with: libsupport, include_directories: '.', dependencies: [core_dep, zoetrope_dep])
