subdir('linking')

example = executable('example', meson.project_source_root() / 'src/core/self/example.c', dependencies: [core_dep, zoetrope_dep])

foreach name : [
  'collections',
  'descriptors',
  'exit',
  'facts',
  'flight',
  'flight-files',
  'fork',
  'hitches',
  'host',
  'kills',
  'linking',
  'monitor',
  'output',
  'peers',
  'record',
  'record-extras',
  'retention',
  'scale',
  'settings',
  'switches',
]
  test('control-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), include_directories: ['../cli', '../collector'], dependencies: [fixtures_dep, threads]),
    depends: [example, linked, zoetrope_cli],
    env: test_env + {'ZOETROPE_CLI': zoetrope_cli.full_path()},
    protocol: 'tap',
    suite: 'control',
    timeout: 180,
  )
endforeach
