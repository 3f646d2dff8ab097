import { existsSync } from 'node:fs'

const drivers = ['/usr/lib/chromium', '/usr/lib/chromium-browser', '/opt/google/chrome'].map(
  folder => `${folder}/vk_swiftshader_icd.json`,
)

/** On Linux, points Node's WebGPU at the software Vulkan driver that comes with Chromium, so that no GPU is needed. */
export function useSoftwareWebGpu() {
  const driver = drivers.find(path => existsSync(path))
  if (driver) Object.assign(process.env, { VK_DRIVER_FILES: driver, VK_ICD_FILENAMES: driver })
}
