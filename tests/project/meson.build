root = meson.project_source_root()

profiling_libraries = [libzoetrope]
foreach name : gpu_back_ends.keys()
  profiling_libraries += get_variable('libzoetrope_' + name)
endforeach

project_tests = {
  'layers': [root / 'src'],
  'names': [root / 'src'],
  'run': [root / 'run', zoetrope_demo],
}
if sanitizers == 'none'
  project_tests += {'symbols': profiling_libraries}
endif

foreach name, arguments : project_tests
  test('project-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: support_dep),
    args: arguments,
    env: test_env,
    protocol: 'tap',
    timeout: 300,
  )
endforeach

# The rest use every part, from programs and builds that have no sanitizer's runtime.
if not (has_gir and has_python and has_vulkan) or sanitizers != 'none'
  subdir_done()
endif

# The tests build these two themselves. This is so that the linter knows how.
executable('game', 'game/game.c',
  dependencies: [zoetrope_gl_dep, zoetrope_vulkan_dep, zoetrope_cuda_dep, zoetrope_gpu_dep],
  build_by_default: false,
)
executable('tracy', 'game/tracy.c',
  dependencies: zoetrope_dep,
  include_directories: tracy_compat_includes,
  build_by_default: false,
)
scene = executable('scene', 'game/scene.c', dependencies: zoetrope_gpu_dep)

core_folder = meson.project_build_root() / 'src/core'
everything = [
  profiling_libraries, libzoetrope_malloc, libzoetrope_static, zoetrope_gir, zoetrope_app, zoetrope_cli,
  zoetrope_demo, python_package, generated_manual, desktop_file, metainfo_file,
]

script_env = test_env + {'LIBGL_ALWAYS_SOFTWARE': '1', 'PYTHONDONTWRITEBYTECODE': '1'}
scripts = {
  'embedded': {'depends': [profiling_libraries, zoetrope_cli]},
  'installed': {'depends': everything},
  'manual': {'depends': [everything, scene, mock_cuda, mock_client]},
  'sandbox': {'depends': [zoetrope_cli, zoetrope_demo]},
  'scripting': {
    'depends': [zoetrope_gir, zoetrope_cli, zoetrope_demo],
    'env': {'GI_TYPELIB_PATH': core_folder, 'LD_LIBRARY_PATH': core_folder},
  },
}

foreach name, script : scripts
  test('project-' + name, python,
    args: files(name + '.py'),
    depends: script['depends'],
    env: script_env + script.get('env', {}),
    protocol: 'tap',
    timeout: 900,
  )
endforeach

# These build the whole project several times, which is too slow for every change.
run_target('release-check', command: [python, files('release.py')], env: script_env)
