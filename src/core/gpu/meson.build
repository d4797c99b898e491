epoxy = dependency('epoxy')
libdl = dependency('dl')

libtracker = static_library('zoetrope-tracker',
  'device-clock.c',
  'placer.c',
  'tracker.c',
  include_directories: layers,
  gnu_symbol_visibility: 'hidden',
)

libzoetrope_gl = shared_library('zoetrope-gl',
  'gl/gl.c',
  include_directories: layers,
  link_with: libtracker,
  dependencies: [zoetrope_dep, epoxy, libdl],
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
  install_rpath: installed_rpath,
)

zoetrope_gl_dep = declare_dependency(link_with: libzoetrope_gl, include_directories: 'gl', dependencies: zoetrope_dep)

install_headers('gl/zoetrope-gl.h')
pkgconfig.generate(libzoetrope_gl, description: 'Times OpenGL work for Zoetrope', requires: libzoetrope)
