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

foreach name : [
  'calls',
  'header',
  'queries',
  'threads',
  'times',
]
  test('collector-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [support_dep, threads]),
    depends: [users, zoetrope_cli],
    env: test_env,
    protocol: 'tap',
    suite: 'collector',
    timeout: 180,
  )
endforeach

# These reach parts that the library does not export.
internals = libzoetrope.extract_all_objects(recursive: false)
foreach name : ['clock', 'history', 'replay', 'signature']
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
