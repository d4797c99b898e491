mock_cuda = shared_library('cuda', 'mock-cuda.c', dependencies: dependency('glib-2.0'), soversion: 1)
vulkan_loader = dependency('vulkan', required: false)
runs_vulkan = has_vulkan and vulkan_loader.found()

# These have the library's own objects, so that its clock can be replaced.
simulated = {
  'placer': {'sources': 'fake-gpu.c'},
  'tracker': {'sources': 'fake-gpu.c'},
  'any': {'library': 'gpu'},
  'cuda': {'library': 'cuda', 'link_with': mock_cuda},
}
real = {
  'gl': {'sources': 'gl-context.c', 'needs': [zoetrope_gl_dep, epoxy]},
  'gl-contexts': {'sources': 'gl-context.c', 'needs': [zoetrope_gl_dep, epoxy]},
}
if has_vulkan
  foreach name : ['vulkan-mock', 'vulkan-random']
    simulated += {name: {'sources': 'mock-vulkan.c', 'library': 'vulkan'}}
  endforeach
endif
if runs_vulkan
  real += {'vulkan': {'sources': 'vulkan-context.c', 'needs': [zoetrope_vulkan_dep, vulkan_loader]}}
endif

gpu_tests = {}
foreach name, parts : simulated
  objects = []
  headers = []
  if 'library' in parts
    objects = get_variable('libzoetrope_' + parts['library']).extract_all_objects(recursive: false)
    headers = get_variable('zoetrope_@0@_dep'.format(parts['library'])).partial_dependency(includes: true)
  endif
  gpu_tests += {name: executable('test-' + name, 'test-@0@.c'.format(name), 'fake-time.c', parts.get('sources', []),
    objects: objects,
    link_with: [libtracker, parts.get('link_with', [])],
    link_args: '-Wl,--wrap=zoe_now,--wrap=zoe_rough_now,--wrap=zoe_queue_close',
    dependencies: [support_dep, headers, libdl],
  )}
endforeach
foreach name, parts : real
  gpu_tests += {name: executable('test-' + name, 'test-@0@.c'.format(name), parts['sources'],
    dependencies: [support_dep, parts['needs']],
  )}
endforeach
foreach name, program : gpu_tests
  test('gpu-' + name, program, env: name == 'vulkan' ? env_without_leak_check : test_env, protocol: 'tap', timeout: 120)
endforeach

test_examples = executable('test-examples', 'test-examples.c', dependencies: support_dep)
subdir('examples')
subdir('tools')

# Built here with the project's flags, and by the test with stricter ones.
header_needs = []
header_flags = ['-I' + meson.project_source_root() / 'src/core/collector']
link_flags = sanitizers != 'none' ? ['-fsanitize=' + sanitizers] : []
foreach name, back_end : gpu_back_ends
  header_needs += get_variable('zoetrope_@0@_dep'.format(name))
  header_flags += '-I' + meson.project_source_root() / 'src/core/gpu' / back_end['folder']
  link_flags += get_variable('libzoetrope_' + name).full_path()
endforeach

test('gpu-header',
  executable('test-header', 'test-header.c', dependencies: support_dep),
  args: [
    meson.project_build_root() / 'src/core/gpu',
    meson.project_build_root() / 'src/core/collector',
    meson.current_source_dir() / 'header-user.c',
    header_flags,
    link_flags,
  ],
  depends: executable('header-user', 'header-user.c', dependencies: header_needs),
  env: test_env,
  protocol: 'tap',
  timeout: 120,
)
