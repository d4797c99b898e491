libsupport = static_library('test-support',
  'captures.c',
  'child.c',
  'compose.c',
  'setup.c',
  dependencies: [core_dep, zoetrope_dep],
)

support_dep = declare_dependency(link_with: libsupport, include_directories: '.', dependencies: [core_dep, zoetrope_dep])

# See docs/testing.md.
sanitizers = get_option('b_sanitize')
if sanitizers != 'none'
  test_env += {
    'GDK_DEBUG': 'gl-disable', # or a window would load Mesa
    'G_SLICE': 'always-malloc',
    'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
    'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  }
endif
if sanitizers == 'thread'
  glib_order = shared_module('glib-order', 'glib-order.c',
    c_args: '-fno-sanitize=all',
    link_args: '-fno-sanitize=all',
    dependencies: dependency('gobject-2.0'),
  )
  test_env += {
    'LD_PRELOAD': glib_order.full_path(),
    'TSAN_OPTIONS': 'suppressions=' + meson.current_source_dir() / 'races.supp',
  }
endif

# For leaks that have no name to suppress: those of Mesa, once it is unloaded, and of GTK's file dialog.
env_without_leak_check = test_env + {'ASAN_OPTIONS': 'detect_leaks=0'}
