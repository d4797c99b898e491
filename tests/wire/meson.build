foreach name : ['checksum', 'index', 'packer', 'record']
  test('wire-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name),
      include_directories: layers,
      link_with: libwire,
      dependencies: [dependency('glib-2.0'), dependency('libzstd')],
    ),
    env: test_env,
    protocol: 'tap',
    suite: 'wire',
  )
endforeach
