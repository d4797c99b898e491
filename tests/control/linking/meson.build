# The ways in which the collector gets into a process. test-linking finds these below itself.
header_only = zoetrope_dep.partial_dependency(includes: true)
# A plug-in is loaded from another folder, where a path from $ORIGIN would not find the collector.
collector_folder = meson.project_build_root() / 'src/core/collector'
first_build = ['-DBUILD="first"']
second_build = ['-DBUILD="second"', '-DNAMES_AT_RUN_TIME']

other_header = custom_target(
  input: meson.project_source_root() / 'src/core/collector/zoetrope.h',
  output: 'other-version.h',
  command: ['sed', 's/^#define ZOE_HEADER_VERSION .*/#define ZOE_HEADER_VERSION "0"/', '@INPUT@'],
  capture: true,
)

linked = [
  executable('plugin-host', 'plugin-host.c', c_args: '-DZOE_DISABLE', dependencies: [header_only, threads, libdl]),
  executable('static-plugin-host', 'plugin-host.c', dependencies: [zoetrope_static_dep, libdl]),
  shared_module('other-version', 'plugin.c', other_header,
    c_args: first_build + ['-DRUN=run', '-include', other_header.full_path()],
    dependencies: zoetrope_dep,
    build_rpath: collector_folder,
  ),
]

copies = []
foreach name, flags : {'first': first_build, 'second': second_build}
  linked += shared_module(name, 'plugin.c',
    c_args: flags + '-DRUN=run',
    dependencies: zoetrope_dep,
    build_rpath: collector_folder,
  )
  linked += shared_module(name + '-copy', 'plugin.c', c_args: flags + '-DRUN=run', dependencies: zoetrope_static_dep)
  copies += shared_library(name + '-library', 'plugin.c',
    c_args: flags + ['-DRUN=run_' + name],
    dependencies: zoetrope_static_dep,
  )
endforeach
linked += executable('two-libraries', 'two-libraries.c', link_with: copies)

# Sanitizers cannot be linked statically.
if get_option('b_sanitize') == 'none'
  fully_static = ['-static', '-Wl,--no-fatal-warnings'] # libc warns about getaddrinfo()
  linked += executable('static-archive', 'static.c', link_args: fully_static, dependencies: zoetrope_static_dep)
  linked += executable('static-lto', 'static.c', collector_sources,
    c_args: ['-O2', '-flto'],
    link_args: fully_static + ['-O2', '-flto'],
    include_directories: layers,
    link_with: libwire,
    dependencies: [header_only, threads],
  )
endif
