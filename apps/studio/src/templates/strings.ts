import { defineStrings } from '../i18n/define-strings.ts'

export const useText = defineStrings({
  template: { en: 'Labels to start with', zh: '初始标签' },
  none: { en: 'None: I will define or import my own', zh: '不用模板：自行定义或随文件导入' },
  namedIn: { en: 'Label names in', zh: '标签语言' },
})
