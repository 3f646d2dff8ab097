import { defineStrings } from '../i18n/define-strings.ts'

export const useCommonText = defineStrings({
  cancel: { en: 'Cancel', zh: '取消' },
  close: { en: 'Close', zh: '关闭' },
  save: { en: 'Save', zh: '保存' },
  saved: { en: 'Saved', zh: '已保存' },
  copy: { en: 'Copy', zh: '复制' },
  copied: { en: 'Copied', zh: '已复制' },
  retry: { en: 'Try again', zh: '重试' },
  loading: { en: 'Loading', zh: '加载中' },
})
