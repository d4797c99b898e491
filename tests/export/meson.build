sampler = static_library('sampler', 'describe.c', 'random-capture.c', dependencies: fixtures_dep)

foreach name : [
  'chrome',
  'formats',
  'output',
  'round-trip',
]
  test('export-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name),
      include_directories: '../cli',
      link_with: sampler,
      dependencies: fixtures_dep,
    ),
    depends: zoetrope_cli,
    env: test_env + {'ZOETROPE_CLI': zoetrope_cli.full_path()},
    protocol: 'tap',
    suite: 'export',
    timeout: 180,
  )
endforeach
