# Programs that use the header as a strict user would. test-header finds them beside itself.
strict = ['-Wall', '-Wextra', '-Wpedantic', '-Werror']
users = []
foreach language, source : {'c': 'user.c', 'cpp': 'user.cpp'}
  foreach variant, flags : {'': [], '-disabled': ['-DZOE_DISABLE']}
    users += executable('user-' + language + variant, source,
      c_args: strict + flags + '-U_GNU_SOURCE',
      cpp_args: strict + flags,
      override_options: ['c_std=c11', 'cpp_std=c++11'],
      dependencies: flags.length() == 0 ? zoetrope_dep : zoetrope_dep.partial_dependency(includes: true),
    )
  endforeach
endforeach

tests = {
  'calls': [],
  'crossings': [],
  'details': [],
  'fibers': [],
  'header': [],
  'hidden': [],
  'queries': [],
  'rests': [],
  'threads': [],
  'times': [],
  'waits': [],
}

# Sanitizers have a malloc() of their own, and do not follow a switch of stacks.
if get_option('b_sanitize') == 'none'
  switcher = executable('switcher', 'switcher.c', collector_sources,
    c_args: ['-O2', '-flto'],
    link_args: ['-O2', '-flto'],
    include_directories: layers,
    link_with: libwire,
    dependencies: [zoetrope_dep.partial_dependency(includes: true), threads],
  )
  tests += {'fibers': switcher, 'malloc': libzoetrope_malloc}
endif

foreach name, arguments : tests
  test('collector-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [support_dep, threads]),
    args: arguments,
    depends: [users, zoetrope_cli],
    env: test_env,
    protocol: 'tap',
    suite: 'collector',
    timeout: 180,
  )
endforeach

# These reach parts that the library does not export.
internals = libzoetrope.extract_all_objects(recursive: false)
foreach name : ['clock', 'history', 'repeats', 'replay', 'signature']
  test('collector-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name),
      objects: internals,
      include_directories: layers,
      link_with: libwire,
      dependencies: [dependency('glib-2.0'), threads],
    ),
    env: test_env,
    protocol: 'tap',
    suite: 'collector',
  )
endforeach
