export type Language = 'en' | 'zh'

/** Each code's sentence in every language. `{name}` stands for one of the problem's values. */
export type Wording = Readonly<Record<string, Readonly<Record<Language, string>>>>
