subdir('wire')
subdir('collector')
subdir('gpu')
subdir('tracy')
if not has_core
  subdir_done()
endif

subdir('store')
subdir('io')
subdir('report')
subdir('analysis')
subdir('self')
subdir('gir')

libzoetrope_core = shared_library('zoetrope-core',
  store_sources,
  io_sources,
  report_sources,
  analysis_sources,
  self_sources,
  gir_sources,
  include_directories: layers,
  link_with: libwire,
  link_whole: libflight,
  dependencies: [core_dependencies, libm],
  # Nothing overrides its functions, so calls between them can be direct and inlined.
  c_args: '-fno-semantic-interposition',
  link_args: '-Wl,-Bsymbolic-functions',
  version: meson.project_version(),
  install: true,
)

core_dep = declare_dependency(
  link_with: [libzoetrope_core, libwire],
  include_directories: layers,
  dependencies: [core_dependencies, libm],
)

install_headers(
  'io/discovery.h',
  'io/error.h',
  'io/output.h',
  'io/session.h',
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
meson.override_dependency('zoetrope-core', core_dep)

# The scanner runs a program that links the library, and a sanitizer's runtime would not come first in it.
has_gir = has_gir and get_option('b_sanitize') == 'none'
if has_gir
  zoetrope_gir = import('gnome').generate_gir(libzoetrope_core,
    sources: gir_header + gir_sources,
    namespace: 'Zoetrope',
    nsversion: '1.0',
    identifier_prefix: 'ZoeScript',
    symbol_prefix: 'zoe_script',
    includes: 'Gio-2.0',
    export_packages: 'zoetrope-core',
    extra_args: '--quiet',
    fatal_warnings: get_option('werror'),
    install: true,
  )
endif
