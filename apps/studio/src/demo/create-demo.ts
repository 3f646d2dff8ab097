import { type Language, ProblemError } from '#messages'
import { api } from '../api/client.ts'
import { currentLanguage } from '../i18n/language.ts'
import { uploadAll } from '../import/upload.ts'
import { addTemplate } from '../templates/template.ts'
import { corpusOf, demos } from './demos.ts'

async function importCorpus(projectId: string, corpus: string) {
  const target = { projectId, importId: await uploadAll(projectId, [{ name: 'demo.jsonl', file: new Blob([corpus]) }]) }
  let job = await api.imports.start(target)
  while (job.state === 'running') {
    await new Promise(resolve => setTimeout(resolve, 200))
    job = await api.imports.get(target)
  }
  const found = job.failure ?? job.report?.problems[0]
  if (found) throw new ProblemError(found)
}

/** An ordinary project, made by the calls that a person's own would take. It is removed again if one of them fails. */
export async function createDemo(language: Language) {
  const demo = demos[language]
  const project = await api.projects.create({
    name: demo.template.title[currentLanguage()],
    description: demo.template.about[currentLanguage()],
    guidelines: demo.guidelines,
    language,
    labels: addTemplate([], demo.template, language),
  })
  const projectId = project.id
  try {
    await importCorpus(projectId, corpusOf(demo))
    await api.training.start({ projectId, mode: 'quick' })
  } catch (error) {
    await api.projects.delete({ projectId, name: project.name })
    throw error
  }
  const { items } = await api.documents.list({ projectId, limit: 1 })
  return { projectId, firstDocument: items[0]!.id }
}
