libgame = static_library('test-game', 'game.c', dependencies: support_dep)
game_dep = declare_dependency(link_with: libgame, include_directories: '.', dependencies: [support_dep, libm])

foreach name : ['check', 'commands', 'compare', 'explain']
  test('analysis-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name),
      include_directories: '../cli',
      dependencies: [fixtures_dep, game_dep],
    ),
    depends: zoetrope_cli,
    env: test_env + {'ZOETROPE_CLI': zoetrope_cli.full_path()},
    protocol: 'tap',
    suite: 'analysis',
    timeout: 300,
  )
endforeach
