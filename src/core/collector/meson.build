subdir('control')
subdir('encoding')

collector_sources = control_sources + encoding_sources + files(
  'arena.c',
  'background.c',
  'categories.c',
  'clock.c',
  'decisions.c',
  'details.c',
  'encoder.c',
  'events.c',
  'fibers.c',
  'graph.c',
  'history.c',
  'instants.c',
  'lifetime.c',
  'places.c',
  'platform-linux.c',
  'pool.c',
  'queue.c',
  'replay.c',
  'service.c',
  'signature.c',
  'sites.c',
  'slots.c',
  'switches.c',
  'thread-name.c',
  'thread.c',
  'waits.c',
  'writer.c',
  'zones.c',
)

# Its threads and thread-exit hook outlive a plug-in that brought it in, and they run while dlopen() still
# holds the lock that binding a symbol late may need.
stay_loaded = ['-Wl,-z,nodelete', '-Wl,-z,now']

libzoetrope = shared_library('zoetrope',
  collector_sources,
  include_directories: layers,
  link_with: libwire,
  dependencies: threads,
  gnu_symbol_visibility: 'hidden',
  link_args: stay_loaded,
  version: meson.project_version(),
  install: installs_libraries,
)

zoetrope_dep = declare_dependency(link_with: libzoetrope, include_directories: ['.', '../tracy/feed'])

libzoetrope_malloc = shared_module('zoetrope-malloc',
  'preload/malloc.c',
  include_directories: layers,
  dependencies: [zoetrope_dep, libdl],
  c_args: '-fno-builtin',
  link_args: stay_loaded,
  gnu_symbol_visibility: 'hidden',
  install_rpath: '$ORIGIN',
  install: installs_libraries,
)

# Where a process has several copies, the loader sends each call to the first that has it. They share no
# hidden state, so each must have every call: the archive is one object, and a program exports its copy.
whole_collector = custom_target(
  input: [libzoetrope.extract_all_objects(recursive: false), libwire.extract_all_objects(recursive: false)],
  output: 'zoetrope.o',
  command: [cc.cmd_array(), '-r', '-nostdlib', '-o', '@OUTPUT@', '@INPUT@'],
)
static_link_args = stay_loaded + '-Wl,--export-dynamic-symbol=zoe_*'

libzoetrope_static = static_library('zoetrope', whole_collector, install: installs_libraries)

zoetrope_static_dep = declare_dependency(
  link_with: libzoetrope_static,
  link_args: static_link_args,
  include_directories: '.',
  dependencies: threads,
)

meson.override_dependency('zoetrope', zoetrope_dep, static: false)
meson.override_dependency('zoetrope', zoetrope_static_dep, static: true)

collector_headers = files(
  'zoetrope.h',
  'zoetrope-control.h',
  'zoetrope-events.h',
  'zoetrope-graph.h',
  'zoetrope-inline.h',
  'zoetrope-waits.h',
  'zoetrope-zones.h',
)
if installs_libraries
  install_headers(collector_headers)
  pkgconfig.generate(libzoetrope,
    description: 'Marks the zones and frames of a program for Zoetrope',
    libraries_private: static_link_args,
    variables: {'malloc_preload': '${libdir}/libzoetrope-malloc.so'},
  )
endif
