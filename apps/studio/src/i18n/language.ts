import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import type { Language } from '#messages'

/** Each language's name in itself, and its tag for `Intl` and the `lang` attribute. */
export const languages: Record<Language, { name: string; tag: string }> = {
  en: { name: 'English', tag: 'en' },
  zh: { name: '简体中文', tag: 'zh-CN' },
}

const store = create(
  persist((): { language: Language } => ({ language: navigator.language.startsWith('zh') ? 'zh' : 'en' }), {
    name: 'spanloop.language',
    version: 1,
  }),
)

/** The language of the interface, which need not be that of the project's texts. */
export const useLanguage = () => store(state => state.language)
export const currentLanguage = () => store.getState().language
export const setLanguage = (language: Language) => store.setState({ language })

function markPage() {
  document.documentElement.lang = languages[currentLanguage()].tag
}
store.subscribe(markPage)
markPage()
