import { defineStrings } from '../i18n/define-strings.ts'

export const useText = defineStrings({
  username: { en: 'Username', zh: '用户名' },
  usernameHint: {
    en: 'Letters or digits, without spaces. An email address works too.',
    zh: '可用汉字、字母或数字，不含空格；也可以用邮箱地址。',
  },
  name: { en: 'Display name', zh: '显示名称' },
  optional: { en: 'Optional', zh: '选填' },
  password: { en: 'Password', zh: '密码' },
  passwordHint: { en: 'At least {count} characters.', zh: '至少 {count} 个字符。' },
  showPassword: { en: 'Show or hide', zh: '显示或隐藏' },
  signIn: { en: 'Sign in', zh: '登录' },
  signInText: {
    en: "No account yet? Ask your project's manager for an invitation link.",
    zh: '还没有账户？请向项目负责人索取邀请链接。',
  },
  welcome: { en: 'Welcome to Spanloop', zh: '欢迎使用 Spanloop' },
  setupText: {
    en: 'Create the first account. It administers this server: it creates projects and invites everyone else.',
    zh: '请创建第一个账户。它是这台服务器的管理员，可以创建项目并邀请其他人。',
  },
  setupLinkNeeded: {
    en: 'This server has no account yet. To create the first one, open the link that Spanloop printed in the terminal when it started.',
    zh: '这台服务器还没有账户。请打开 Spanloop 启动时在终端中显示的链接，创建第一个账户。',
  },
  createAccount: { en: 'Create account', zh: '创建账户' },
  invitation: { en: 'Invitation', zh: '邀请' },
  join: { en: 'Join {project}', zh: '加入“{project}”' },
  invitedAs: { en: 'You are invited with the role {role}.', zh: '你受邀担任{role}。' },
  createAndJoin: { en: 'Create account and join', zh: '创建账户并加入' },
  joinAs: { en: 'Join as {name}', zh: '以 {name} 的身份加入' },
  otherAccount: { en: 'Create a new account instead', zh: '改为创建新账户' },
  haveAccount: { en: 'I already have an account', zh: '我已有账户' },
  account: { en: 'Your account', zh: '我的账户' },
  signedInAs: { en: 'Signed in as {username}.', zh: '当前登录：{username}。' },
  changePassword: { en: 'Change password', zh: '修改密码' },
  changePasswordText: { en: 'This signs you out on your other devices.', zh: '修改后，你在其他设备上的登录将失效。' },
  currentPassword: { en: 'Current password', zh: '当前密码' },
  newPassword: { en: 'New password', zh: '新密码' },
  passwordChanged: { en: 'Your password was changed.', zh: '密码已修改。' },
})
