import { spawnSync } from 'node:child_process'
import { createRequire } from 'node:module'
import { Command } from 'commander'
import { fail } from '#messages'

function installCuda() {
  if (process.platform !== 'linux' || process.arch !== 'x64') fail('cuda.wrongPlatform')
  // Our own install skips this script, since it fails wherever NuGet is out of reach.
  const script = createRequire(import.meta.url).resolve('onnxruntime-node/script/install.js')
  const env = { ...process.env, ONNXRUNTIME_NODE_INSTALL: 'true' }
  if (spawnSync(process.execPath, [script], { env, stdio: ['ignore', 2, 2] }).status !== 0) fail('cuda.notInstalled')
  console.log('CUDA support is installed. Use it with "spanloop worker --device cuda".')
}

export const installCudaCommand = new Command('install-cuda')
  .description("Download ONNX Runtime's CUDA libraries, to train on an NVIDIA GPU (Linux x64)")
  .action(installCuda)
