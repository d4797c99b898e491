import_fixtures = static_library('import-fixtures', 'traces.c', dependencies: fixtures_dep)

foreach name : [
  'cases',
  'container',
  'events',
  'flight-limits',
  'inputs',
  'model',
  'numbers',
  'shapes',
]
  test('import-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), link_with: import_fixtures, dependencies: fixtures_dep),
    depends: zoetrope_cli,
    env: test_env + {
      'ZOETROPE_CLI': zoetrope_cli.full_path(),
      'ZOETROPE_SHARED': meson.project_source_root() / '..' / 'shared',
    },
    protocol: 'tap',
    suite: 'import',
    timeout: 300,
  )
endforeach

foreach name, arguments : {'scanner': [], 'plain-scanner': ['-U__SSE2__']}
  test('import-' + name,
    executable('test-' + name, 'test-scanner.c', c_args: arguments, dependencies: core_dep),
    protocol: 'tap',
    suite: 'import',
  )
endforeach
