foreach name : ['read', 'reports', 'sources']
  test('cli-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: fixtures_dep),
    depends: zoetrope_cli,
    env: test_env + {'ZOETROPE_CLI': zoetrope_cli.full_path()},
    protocol: 'tap',
    suite: 'cli',
    timeout: 180,
  )
endforeach
