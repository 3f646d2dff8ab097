import { openJointHeads } from './joint-heads.ts'
import type { Manifest, ReadPart } from './manifest.ts'
import { openPaperHeads } from './papers/heads.ts'
import type { Heads } from './reading.ts'
import type { Runtime } from './runtime.ts'

/** A checkpoint's heads, whichever model it holds. */
export async function openHeads(runtime: Runtime, manifest: Manifest, read: ReadPart): Promise<Heads> {
  const { model } = manifest
  const joint = await openJointHeads(runtime, manifest, read)
  return model === 'joint' ? joint : openPaperHeads(runtime, { ...manifest, model }, read, joint)
}
