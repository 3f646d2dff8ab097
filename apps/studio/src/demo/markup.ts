interface Range {
  start: number
  end: number
}

const pieces = /\[(?<covered>[^|\]]+)\|(?<tags>[^\]]+)\]|\{(?<link>[^}]+)\}|(?<plain>[^[{]+)/gu

/**
 * Reads one line of a demo file as a Spanloop JSONL document. `[text|tags]` marks a span, and each tag makes it an
 * entity (`Place`), the trigger of event 1 (`1=Flood`) or an argument of that event (`1.Where`). `{1 Causes 2}` relates
 * two events.
 */
export function parseMarkup(line: string) {
  let text = ''
  const entities: (Range & { id: string; label: string })[] = []
  const triggers: { id: string; type: string; trigger: Range }[] = []
  const roles: { event: string; argument: Range & { role: string; ref?: string } }[] = []
  const relations: { from: string; type: string; to: string }[] = []
  for (const { groups } of line.matchAll(pieces)) {
    const { covered = '', tags, link, plain = '' } = groups!
    const start = [...text].length
    text += covered + plain
    const range = { start, end: [...text].length }
    let ref: string | undefined
    for (const tag of tags?.split(' ') ?? []) {
      const [, event, sign, name = tag] = /^(\d+)([=.])(.+)$/.exec(tag) ?? []
      if (sign === '=') triggers.push({ id: `e${event}`, type: name, trigger: range })
      else if (sign === '.') roles.push({ event: `e${event}`, argument: { role: name, ...range, ref } })
      else {
        ref = `t${entities.length + 1}`
        entities.push({ id: ref, label: name, ...range })
      }
    }
    if (link) {
      const [from, type, to] = link.split(' ')
      relations.push({ from: `e${from}`, type: type!, to: `e${to}` })
    }
  }
  const argumentsOf = (id: string) => roles.filter(role => role.event === id).map(role => role.argument)
  return { text, entities, events: triggers.map(event => ({ ...event, arguments: argumentsOf(event.id) })), relations }
}
