threads = dependency('threads')

libzoetrope = shared_library('zoetrope',
  'address.c',
  'arena.c',
  'background.c',
  'clock.c',
  'decisions.c',
  'descriptor.c',
  'encoder.c',
  'environment.c',
  'events.c',
  'feed.c',
  'file-sink.c',
  'history.c',
  'lifetime.c',
  'listener.c',
  'output-file.c',
  'platform-linux.c',
  'pool.c',
  'queue.c',
  'replay.c',
  'scheduling.c',
  'server.c',
  'service.c',
  'signature.c',
  'sites.c',
  'slots.c',
  'switches.c',
  'thread-name.c',
  'thread.c',
  'zones.c',
  include_directories: layers,
  link_with: libwire,
  dependencies: threads,
  gnu_symbol_visibility: 'hidden',
  # Its threads and thread-exit hook outlive a plug-in that brought it in, and they run while dlopen() still
  # holds the lock that binding a symbol late may need.
  link_args: ['-Wl,-z,nodelete', '-Wl,-z,now'],
  version: meson.project_version(),
  install: true,
)

zoetrope_dep = declare_dependency(link_with: libzoetrope, include_directories: '.')

install_headers('zoetrope.h')
pkgconfig.generate(libzoetrope, description: 'Marks the zones and frames of a program for Zoetrope')
