libfixtures = static_library('test-fixtures', 'fixtures.c', dependencies: support_dep)
fixtures_dep = declare_dependency(link_with: [libfixtures, libwire], include_directories: '.', dependencies: support_dep)

foreach name : ['compaction', 'composer', 'connect', 'files', 'forget', 'live', 'sample']
  test('io-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [fixtures_dep, libm]),
    env: test_env,
    protocol: 'tap',
    suite: 'io',
    timeout: 180,
  )
endforeach
