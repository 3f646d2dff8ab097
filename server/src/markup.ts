/** Text that XML and HTML show as it is, in an element or a quoted attribute. What XML cannot hold becomes a space. */
export const markupText = (text: string) =>
  text.replace(/(?![\t\n])[\p{Cc}\ufffe\uffff]/gu, ' ').replace(/[&<>"]/g, character => `&#${character.charCodeAt(0)};`)
