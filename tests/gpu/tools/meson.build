# For people to run on their own hardware: see docs/gpu.md.
api_sources = files('api.c', 'api-cuda.c', 'api-gl.c')
api_needs = [support_dep, zoetrope_cuda_dep, zoetrope_gl_dep, epoxy, libdl, libm]
if runs_vulkan
  api_sources += files('api-vulkan.c', '../vulkan-context.c')
  api_needs += [zoetrope_vulkan_dep, vulkan_loader]
endif

libapi = static_library('api', api_sources, c_args: runs_vulkan ? '-DHAS_VULKAN' : [], dependencies: api_needs)
executable('gpu-bench', 'bench.c', link_with: libapi, dependencies: api_needs)
executable('gpu-check', 'check.c', link_with: libapi, dependencies: api_needs)
