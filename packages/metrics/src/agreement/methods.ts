import type { Language } from '#messages'
import { decimal } from './present.ts'
import type { AgreementReport, Figure, Figures, LayerAgreement, Measure } from './types.ts'
import { agreementWording } from './wording.ts'

interface Phrases {
  design(annotators: number, documents: string): string
  readonly pairMeans: string
  readonly f1: string
  bootstrap(level: number, rounds: string, batches: number | undefined): string
  figure(name: string, value: string, interval: readonly [level: number, low: string, high: string] | undefined): string
  undefined(name: string, reason: string): string
  layer(name: string, unit: string, items: string, misses: string, figures: readonly string[], marks: string): string
  subset(assisted: boolean, documents: string, figure: string): string
  readonly space: string
}

const PHRASES: Record<Language, Phrases> = {
  en: {
    design: (annotators, documents) =>
      `Agreement among ${annotators} annotators was measured on the documents that at least two of them had finished (N = ${documents}), including those in which an annotator marked nothing. Counts were pooled over documents.`,
    pairMeans: "Cohen's κ and F1 are the means over pairs of annotators.",
    f1: 'F1 requires the same label and exactly the same spans, and counts every miss as a disagreement.',
    bootstrap: (level, rounds, batches) =>
      `Intervals are ${level}% percentile intervals from ${rounds} bootstrap resamples of the documents${batches ? `, dealt at random into ${batches} batches` : ''}.`,
    figure: (name, value, interval) =>
      `${name} = ${value}${interval ? ` (${interval[0]}% CI ${interval[1]} to ${interval[2]})` : ''}`,
    undefined: (name, reason) => `${name} is undefined (${reason})`,
    layer: (name, unit, items, misses, figures, marks) =>
      `For ${name.toLowerCase()}, the unit of κ and α was ${unit} (n = ${items}; ${misses}): ${figures.join(', ')}; F1 rests on ${marks} annotations.`,
    subset: (assisted, documents, figure) =>
      `On the documents labelled ${assisted ? 'with' : 'without'} suggestions (N = ${documents}), ${figure}.`,
    space: ' ',
  },
  zh: {
    design: (annotators, documents) =>
      `本研究在至少有两人完成的 ${documents} 篇文档上计算了 ${annotators} 名标注者之间的一致性，其中包括标注者未作任何标注的文档。各项计数先在全部文档上合并，再计算指标。`,
    pairMeans: 'Cohen κ 与 F1 取各对标注者的平均值。',
    f1: 'F1 要求标签相同且片段完全一致，所有漏标均计为不一致。',
    bootstrap: (level, rounds, batches) =>
      `置信区间为 ${level}% 百分位区间，由对文档${batches ? `（随机分为 ${batches} 组）` : ''}进行 ${rounds} 次自助重抽样得到。`,
    figure: (name, value, interval) =>
      `${name} = ${value}${interval ? `（${interval[0]}% CI：${interval[1]}～${interval[2]}）` : ''}`,
    undefined: (name, reason) => `${name} 无定义（${reason}）`,
    layer: (name, unit, items, misses, figures, marks) =>
      `在${name}层面，κ 与 α 以${unit}为单位（n = ${items}；${misses}）：${figures.join('，')}；F1 基于 ${marks} 条标注。`,
    subset: (assisted, documents, figure) =>
      `在${assisted ? '' : '不'}显示模型建议的 ${documents} 篇文档上，${figure}。`,
    space: '',
  },
}

const whole = (count: number) => String(count).replace(/\B(?=(\d{3})+$)/g, ',')

/** A paragraph for a paper's methods section: the figures of each layer that someone used, and how they were made. */
export function methodsParagraph(report: AgreementReport, language: Language = 'en'): string {
  const [phrases, words] = [PHRASES[language], agreementWording[language]]
  const { rounds, level, batches } = report.bootstrap
  const percent = Math.round(level * 1000) / 10
  const isPair = report.annotators.length <= 2
  const measures: Measure[] = isPair ? ['cohen', 'alpha', 'f1'] : ['cohen', 'fleiss', 'alpha', 'f1']

  function stated(figures: Figures, measure: Measure): string {
    const { value, interval, reason }: Figure = figures[measure]!
    if (value === null) return phrases.undefined(words.measure[measure], words.reason[reason!])
    return phrases.figure(
      words.measure[measure],
      decimal(value),
      interval ? [percent, decimal(interval.low), decimal(interval.high)] : undefined,
    )
  }
  function sentences({ layer, figures, withSuggestions, withoutSuggestions }: LayerAgreement): string[] {
    const { unit, items, misses } = figures.cohen!
    const listed = measures.map(measure => stated(figures, measure))
    // Without any assisted document there is nothing to set apart.
    const subsets = withSuggestions ? [withoutSuggestions, withSuggestions] : []
    return [
      phrases.layer(
        words.layer[layer],
        words.unit[unit],
        whole(items),
        words.misses[misses],
        listed,
        whole(figures.f1!.items),
      ),
      ...subsets.flatMap(subset =>
        subset
          ? phrases.subset(subset === withSuggestions, whole(subset.documents), stated(subset.figures, 'cohen'))
          : [],
      ),
    ]
  }
  return [
    phrases.design(report.annotators.length, whole(report.documents)),
    ...(isPair ? [] : [phrases.pairMeans]),
    phrases.f1,
    ...(report.documents > 1
      ? [phrases.bootstrap(percent, whole(rounds), report.documents > batches ? batches : undefined)]
      : []),
    ...report.layers.filter(layer => layer.figures.f1!.items > 0).flatMap(sentences),
  ].join(phrases.space)
}
