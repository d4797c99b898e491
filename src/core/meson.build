subdir('wire')
subdir('collector')
subdir('gpu')
subdir('tracy')
subdir('store')
subdir('io')
subdir('report')
subdir('analysis')
subdir('self')

core_dependencies = [
  dependency('gio-unix-2.0', version: '>= 2.74'),
  dependency('json-glib-1.0'),
  dependency('libzstd'),
  libm,
]

libzoetrope_core = shared_library('zoetrope-core',
  store_sources,
  io_sources,
  report_sources,
  analysis_sources,
  self_sources,
  include_directories: layers,
  link_with: libwire,
  dependencies: core_dependencies,
  # Nothing overrides its functions, so calls between them can be direct and inlined.
  c_args: '-fno-semantic-interposition',
  link_args: '-Wl,-Bsymbolic-functions',
  version: meson.project_version(),
  install: true,
)

core_dep = declare_dependency(
  link_with: [libzoetrope_core, libwire],
  include_directories: layers,
  dependencies: core_dependencies,
)

install_headers(
  'io/discovery.h',
  'io/error.h',
  'io/export/export.h',
  'io/output.h',
  'io/session.h',
  'report/counters.h',
  'report/frame-report.h',
  'report/frame-times.h',
  'report/locks.h',
  'report/messages.h',
  'report/nodes.h',
  'report/scope.h',
  'report/series.h',
  'report/stats.h',
  'report/style.h',
  'report/tree.h',
  'self/collection.h',
  'self/flat.h',
  'self/monitor.h',
  'self/reporter.h',
  'store/capture.h',
  'store/find.h',
  'store/flows.h',
  'store/frame-store.h',
  'store/plot.h',
  'store/reframe.h',
  'store/sample.h',
  'store/track.h',
  'store/walk.h',
  'store/zone.h',
  'wire/bytes.h',
  'wire/detail.h',
  'wire/fact.h',
  'wire/site.h',
  subdir: 'zoetrope-core',
  preserve_path: true,
)
pkgconfig.generate(libzoetrope_core,
  description: 'Reads Zoetrope captures and makes reports',
  subdirs: 'zoetrope-core',
  requires: 'gio-2.0',
)
