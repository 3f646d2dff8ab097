const prefix = 'spanloop.editor.1.'

export function readPreference<Value>(key: string, fallback: Value): Value {
  const kept = localStorage.getItem(prefix + key)
  return kept === null ? fallback : JSON.parse(kept)
}

export function writePreference(key: string, value: unknown): void {
  try {
    localStorage.setItem(prefix + key, JSON.stringify(value))
  } catch {
    // The storage is full. A preference is not worth stopping the work for.
  }
}
