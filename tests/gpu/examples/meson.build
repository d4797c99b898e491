examples = {
  'any': zoetrope_gpu_dep,
  'cuda': [zoetrope_cuda_dep, declare_dependency(link_with: mock_cuda)],
  'gles': [zoetrope_gl_dep, epoxy],
}
if runs_vulkan
  examples += {'vulkan': [zoetrope_vulkan_dep, vulkan_loader]}
endif

example_env = test_env + {
  'LD_LIBRARY_PATH': meson.project_build_root() / 'tests/gpu',
  'LIBGL_ALWAYS_SOFTWARE': '1',
  'VK_INSTANCE_LAYERS': 'VK_LAYER_KHRONOS_validation',
}
foreach name, needs : examples
  test('gpu-example-' + name, test_examples,
    args: executable('example-' + name, name + '.c', dependencies: needs),
    env: (name == 'vulkan' ? env_without_leak_check : {}) + example_env,
    protocol: 'tap',
    timeout: 120,
  )
endforeach

# A sanitizer's runtime must be first in the process, and Python is built without one.
if is_variable('python_cuda_extension') and get_option('b_sanitize') == 'none'
  foreach name, script : {'example-python': 'cuda_stream.py', 'python': '../python_cuda.py'}
    test('gpu-' + name, test_examples,
      args: [python.full_path(), files(script)],
      depends: python_package + mock_cuda,
      env: example_env + {'PYTHONDONTWRITEBYTECODE': '1', 'PYTHONPATH': python_path},
      protocol: 'tap',
      timeout: 120,
    )
  endforeach
endif
