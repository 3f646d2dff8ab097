// npm runs this after installing in a checkout, and before packing one.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { buildIfStale, isInstalled, readJson, root } from './checkout.js'

const RUNTIME = 'node_modules/onnxruntime-node'

/** @param {string} path @param {(json: any) => object} holderOf @param {string} key */
function dropKey(path, holderOf, key) {
  const json = readJson(path)
  if (!(key in holderOf(json))) return
  Reflect.deleteProperty(holderOf(json), key)
  writeFileSync(join(root, path), `${JSON.stringify(json, null, 2)}\n`)
}

// ONNX Runtime's install script fetches CUDA libraries from NuGet, and fails the whole install where that is blocked.
// In a checkout npm learns of the script from the lock file, and in our tarball from the copy that we bundle, so it is
// dropped from both. `spanloop install-cuda` runs it for those who want it.
dropKey('package-lock.json', lock => lock.packages[RUNTIME], 'hasInstallScript')
dropKey(`${RUNTIME}/package.json`, manifest => manifest.scripts, 'postinstall')

if (isInstalled()) buildIfStale()
else console.error('Spanloop was not built, since its development packages are missing. "npm start" adds them.')
