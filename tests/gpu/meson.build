foreach name : ['placer', 'tracker']
  test('gpu-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), 'fake-gpu.c',
      link_with: libtracker,
      link_args: '-Wl,--wrap=zoe_now,--wrap=zoe_queue_close',
      dependencies: support_dep,
    ),
    env: test_env,
    protocol: 'tap',
    timeout: 120,
  )
endforeach

test('gpu-gl',
  executable('test-gl', 'test-gl.c', dependencies: [support_dep, zoetrope_gl_dep, epoxy]),
  env: test_env,
  protocol: 'tap',
  timeout: 120,
)

# Built here with the project's flags, and by the test with stricter ones.
executable('header-user', 'header-user.c', dependencies: zoetrope_gl_dep)

test('gpu-header',
  executable('test-header', 'test-header.c', dependencies: support_dep),
  args: [
    meson.project_source_root() / 'src/core/gpu/gl',
    meson.project_source_root() / 'src/core/collector',
    meson.project_build_root() / 'src/core/gpu',
    meson.project_build_root() / 'src/core/collector',
    meson.current_source_dir() / 'header-user.c',
  ],
  depends: libzoetrope_gl,
  env: test_env,
  protocol: 'tap',
  timeout: 120,
)
