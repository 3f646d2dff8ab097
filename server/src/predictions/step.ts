import { fail } from '#messages'
import { jobStep, ofRemainingDocuments, updateJob } from './jobs.ts'

/** Each batch is stored together with the job's place, so that a restart neither skips nor repeats a document. */
export const stepPredictions = jobStep('predict', async ({ db, modelTasks, parts }, job, stop) => {
  const run = await db.selectFrom('runs').select('number').where('id', '=', job.runId).executeTakeFirst()
  if (!run) fail('predictions.modelGone')
  let { done } = job
  for await (const batch of modelTasks.stream('predictDocuments', { job, partsDir: parts.folder }, stop)) {
    if (!batch) {
      await updateJob(db, job, { state: 'done', total: done })
      continue
    }
    done += batch.length
    const goesOn = await db.transaction().execute(async tx => {
      const place = { done, total: Math.max(done, job.total), lastNumber: batch.at(-1)!.number }
      if (!(await updateJob(tx, job, place))) return false
      const rows = batch.map(({ id, textRevision, marks }) => ({
        documentId: id,
        textRevision,
        marks,
        model: run.number,
      }))
      const kept = await ofRemainingDocuments(tx, rows)
      if (kept.length === 0) return true
      const ids = kept.map(row => row.documentId)
      await tx.deleteFrom('predictions').where('documentId', 'in', ids).execute()
      await tx.insertInto('predictions').values(kept).execute()
      return true
    })
    if (!goesOn) return
  }
})
