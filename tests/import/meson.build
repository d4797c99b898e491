import_fixtures = static_library('import-fixtures', 'traces.c', dependencies: support_dep)

foreach name : [
  'cases',
  'container',
  'events',
  'inputs',
  'model',
  'numbers',
  'shapes',
]
  test('import-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), link_with: import_fixtures, dependencies: support_dep),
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
