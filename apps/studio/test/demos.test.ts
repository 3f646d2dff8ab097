import { expect, test } from 'vitest'
import { checkMarks, indexText } from '#core'
import { readCorpus, SchemaMapper, sourceOf } from '#formats'
import { corpusOf, demos } from '../src/demo/demos.ts'
import { parseMarkup } from '../src/demo/markup.ts'
import { addTemplate } from '../src/templates/template.ts'

test('markup gives offsets in code points', () => {
  expect(parseMarkup('𠮷[甲县|Place 1.Where][地震|1=Quake]，[伤|2=Injury]{1 Causes 2}')).toEqual({
    text: '𠮷甲县地震，伤',
    entities: [{ id: 't1', label: 'Place', start: 1, end: 3 }],
    events: [
      {
        id: 'e1',
        type: 'Quake',
        trigger: { start: 3, end: 5 },
        arguments: [{ role: 'Where', start: 1, end: 3, ref: 't1' }],
      },
      { id: 'e2', type: 'Injury', trigger: { start: 6, end: 7 }, arguments: [] },
    ],
    relations: [{ from: 'e1', type: 'Causes', to: 'e2' }],
  })
})

test.each(['en', 'zh'] as const)(
  'the %s demo fits its own schema, and credits its labels to a model',
  async language => {
    const schema = { revision: 1, labels: addTemplate([], demos[language].template, language) }
    const mapper = new SchemaMapper(schema)
    const kinds = new Set<string>()
    for await (const item of readCorpus([sourceOf('demo.jsonl', corpusOf(demos[language]))])) {
      expect(item.kind).not.toBe('problem')
      if (item.kind !== 'record') continue
      const { text, marks, status, annotator } = item.record
      expect(checkMarks({ schema, textLength: indexText(text).length }, mapper.adopt(marks))).toBeUndefined()
      kinds.add(`${status} ${annotator}`)
    }
    expect(mapper.schema).toBe(schema)
    expect([...kinds]).toEqual(['suggested model-labelled', 'finished model-labelled', 'unlabelled undefined'])
  },
)
