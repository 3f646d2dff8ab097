/** Patterns to start from. A project gets its own copy, which it can edit. */
import type { Language } from '#messages'

const raw = String.raw
const either = (words: string) => `(?:${words.trim().split(/\s+/).join('|').replaceAll('_', ' ')})`

const zhCount = '[0-9一二三四五六七八九十两〇零]'
const zhDayPart = either('凌晨 清晨 早晨 早上 上午 中午 午后 下午 傍晚 晚上 晚间 夜间 夜里 深夜 白天 晚')
const zhClock = raw`(?:${zhCount}{1,3}[时点](?:半|${zhCount}{1,3}分(?:\d{1,2}秒)?)?|\d{1,2}[:：]\d{2}(?:[:：]\d{2})?分?)`
const zhYear = `(?:${zhCount}{4}|[今去明前])年`
const zhMonth = `${zhCount}{1,2}月(?:份|[上中下]旬|[初底末])?`
const zhDay = raw`(?:\d{1,2}[日号]|[一二三四五六七八九十]{1,3}日)`
const zhDate = [
  raw`\d{4}[-/.]\d{1,2}[-/.]\d{1,2}`,
  `${zhYear}(?:[春夏秋冬][季天]|[初底末])?`,
  `(?:${zhYear})?${zhMonth}${zhDay}?`,
  zhDay,
  '[今昨明前当次][天日晚晨]',
].join('|')
const zhTimeOfDay = `(?:${zhDayPart}${zhClock}?|${zhClock})(?:许|左右)?`
const zhTime = raw`(?:(?:${zhDate})(?: ?${zhTimeOfDay})?|${zhDayPart}${zhClock}(?:许|左右)?|\d{1,2}[时点:：]\d{2}分?许?)`

const zhUnit = either(`
  平方公里 平方千米 平方米 立方米 公里 千米 厘米 毫米 米 公顷 亩 公斤 千克 斤 吨 美元 欧元 港元 元 摄氏度 ℃ 度 级
  人次 人 名 户 间 栋 座 所 辆 艘 架 头 只 条 处 起 个 % ％`)
const zhNumber = raw`(?:\d+(?:,\d{3})*(?:\.\d+)?|[数几两二三四五六七八九十][一二三四五六七八九十百千零]*)`

const zhProvince = either(`
  河北 山西 辽宁 吉林 黑龙江 江苏 浙江 安徽 福建 江西 山东 河南 湖北 湖南 广东 海南 四川 贵州 云南 陕西 甘肃 青海 台湾
  内蒙古 广西 西藏 宁夏 新疆 北京 天津 上海 重庆 香港 澳门`)
/** Characters that end the words before a name, or follow one, far more often than they are part of it. */
const zhNameCharacter = raw`[^\P{Han}的了在于从到往至与及等对向为是有被将把该本全各个这那其据由因并但受称超省市县]`
const zhDivision = `${zhNameCharacter}{2,3}${either('自治州 自治县 地区 市 县 区 州 盟 旗 镇 乡 村')}`
const zhPlace = [
  `${zhProvince}(?:省|市|(?:壮族|回族|维吾尔)?自治区|特别行政区)?(?:${zhDivision})*`,
  raw`(?:^|\P{Han}|[在于从到往至的])(?<span>${zhNameCharacter}{2,4}[市县](?:${zhDivision})*)`,
].join('|')

const enMonth = raw`(?:${either(`
  January February March April May June July August September October November December`)}|${either(`
  Jan Feb Mar Apr Jun Jul Aug Sept? Oct Nov Dec`)}\.?)`
const enDay = raw`\d{1,2}(?:st|nd|rd|th)?`
const enWeekday = '(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day'
const enDayPart = either('morning afternoon evening night')
const enTime = [
  raw`(?:${enWeekday},? )?(?:${enMonth} ${enDay}|${enDay} (?:of )?${enMonth})(?:,? \d{4})?\b`,
  raw`(?:(?:early|mid|late)[- ]${enMonth}(?: \d{4})?|${enMonth},? \d{4})\b`,
  raw`(?:${enWeekday}|[Yy]esterday|[Tt]oday|[Tt]omorrow)(?: ${enDayPart})?\b`,
  raw`(?:\d{4}-\d{2}-\d{2}|\d{1,2}/\d{1,2}/\d{2,4})\b`,
  raw`(?:\d{1,2}(?::?\d{2})? ?(?:[AaPp][Mm]\b|[ap]\.m\.)|\d{1,2}:\d{2}\b)(?: (?:[ECMP][SD]T|UTC|GMT)\b)?`,
].join('|')

const enNumber = raw`\d+(?:,\d{3})*(?:\.\d+)?(?: (?:thousand|million|billion))?`
const enNumberWord = either('one two three four five six seven eight nine ten eleven twelve')
const enUnit = either(`
  inch(?:es)? f(?:oo|ee)t yards? miles?(?:_per_hour)? mph knots? kts? (?:kilo|centi|milli)?met(?:er|re)s? km(?:/h)?
  cm mm acres? hectares? tons? tonnes? kg pounds? degrees? percent dollars? euros? people homes houses`)
const enAmount = raw`[$€£]${enNumber}|\b${enNumber} ?(?:%|°[CF]?)|\b(?:${enNumber}(?:(?: to |-)${enNumber})?[- ]?|${enNumberWord}[- ])${enUnit}\b`

const enState = either(`
  Alabama Alaska Arizona Arkansas California Colorado Connecticut Delaware Florida Georgia Hawaii Idaho Illinois
  Indiana Iowa Kansas Kentucky Louisiana Maine Maryland Massachusetts Michigan Minnesota Mississippi Missouri Montana
  Nebraska Nevada New_(?:Hampshire|Jersey|Mexico|York) (?:North|South)_(?:Carolina|Dakota) Ohio Oklahoma Oregon
  Pennsylvania Rhode_Island Tennessee Texas Utah Vermont (?:West_)?Virginia Washington Wisconsin Wyoming`)
const enName = raw`(?:St\. )?\p{Lu}\p{Ll}+`
const enFeature = either(`
  County Parish Province District Township City River Creek Lake Valley Bay Beach Islands? Mountains? Road Street Avenue`)
const enPlace = raw`\b(?:(?:The|In|At|On|Near) )?(?<span>(?:${enName} ){1,3}${enFeature}|(?:Lake|Mount|Fort|Port) ${enName}|${enState}|(?:Highway|Interstate|Route) \d+)\b`

export type ReadyMadeTopic = 'time' | 'amount' | 'place'

export const readyMadePatterns: Readonly<Record<Language, Readonly<Record<ReadyMadeTopic, string>>>> = {
  zh: {
    time: `${zhTime}(?:[至到~～—]${zhTime})?`,
    amount: `${zhNumber}[多余]?[百千]?[万亿]?[多余]?${zhUnit}`,
    place: zhPlace,
  },
  en: { time: raw`\b(?:${enTime})`, amount: enAmount, place: enPlace },
}
