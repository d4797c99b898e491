libfixtures = static_library('test-fixtures', 'fixtures.c', dependencies: support_dep)
fixtures_dep = declare_dependency(link_with: [libfixtures, libwire], include_directories: '.', dependencies: support_dep)

foreach name : ['compaction', 'composer', 'connect', 'files', 'forget', 'limits', 'live', 'sample', 'session', 'surroundings']
  test('io-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), include_directories: '../cli', dependencies: [fixtures_dep, libm]),
    depends: zoetrope_cli,
    env: test_env + {'ZOETROPE_CLI': zoetrope_cli.full_path()},
    protocol: 'tap',
    suite: 'io',
    timeout: 180,
  )
endforeach
