import type { Wording } from '../wording.ts'

export const serverMessages = {
  'server.unreachable': {
    en: 'The server at {url} does not answer. Check that it is running and that you are online.',
    zh: '无法连接服务器 {url}。请确认它正在运行且网络正常。',
  },
  'server.badAnswer': {
    en: "The server's answer could not be read (status {status}). Try again in a moment.",
    zh: '无法读取服务器的应答（状态码 {status}）。请稍后重试。',
  },
  'access.signedOut': { en: 'Sign in to go on.', zh: '请先登录。' },
  'access.denied': { en: 'Your role does not allow this.', zh: '您的角色无权执行此操作。' },
  'schema.stale': {
    en: 'Someone else changed the schema meanwhile. Reload it and make your change again.',
    zh: '标注体系已被他人修改。请重新加载后再修改。',
  },
  'document.blind': {
    en: "Finish or skip your own labelling of this document before you look at other people's.",
    zh: '请先完成或跳过您对本文档的标注，再查看他人的标注。',
  },
  'document.taken': {
    en: 'This document has gone to as many people as were asked. Take the next one from the queue.',
    zh: '本文档的标注人数已满。请从队列中领取下一篇。',
  },
  'change.otherUser': {
    en: 'These edits were made by another account. Sign in with that account to save them.',
    zh: '这些修改来自另一个账号。请登录该账号以保存。',
  },
  'server.fault': {
    en: "Something went wrong on the server. Try again; if it happens again, the server's log has the cause.",
    zh: '服务器出错。请重试；若再次出现，请查看服务器日志了解原因。',
  },
  'server.taskDied': {
    en: "The server's background process stopped before it had finished, perhaps for lack of memory. Try again, or with less data.",
    zh: '服务器的后台进程未完成便已停止，可能是内存不足。请重试，或减少数据量。',
  },
  'server.noStudio': {
    en: 'The studio has not been built. Run "npm run build", and start the server again.',
    zh: '界面尚未构建。请运行“npm run build”后重新启动服务器。',
  },
  'server.portInUse': {
    en: 'Port {port} is in use, perhaps by another Spanloop. Stop that program, or choose another port with --port.',
    zh: '端口 {port} 已被占用，可能是另一个 Spanloop。请停止该程序，或用 --port 选择其他端口。',
  },
  'server.cannotListen': {
    en: 'The server cannot listen on {host}, port {port}: {reason}',
    zh: '服务器无法监听 {host} 的 {port} 端口：{reason}',
  },
  'database.newer': {
    en: 'This data folder was last used by a newer Spanloop. Upgrade Spanloop to open it.',
    zh: '该数据文件夹曾由更新版本的 Spanloop 使用。请升级后再打开。',
  },
  'database.inUse': {
    en: 'Another Spanloop is using the data folder {folder}. Stop it, or choose another folder with --data.',
    zh: '另一个 Spanloop 正在使用数据文件夹 {folder}。请先停止它，或用 --data 选择其他文件夹。',
  },
  'database.badFolder': {
    en: 'The data folder {folder} cannot be used: {reason}',
    zh: '无法使用数据文件夹 {folder}：{reason}',
  },
  'request.notFound': {
    en: 'This does not exist, or you do not have access to it.',
    zh: '该内容不存在，或您无权访问。',
  },
  'request.invalid': {
    en: 'The request cannot be accepted: {reason}',
    zh: '请求无效：{reason}',
  },
  'request.tooLarge': {
    en: 'The request is larger than the limit of {megabytes} MB.',
    zh: '请求超过了 {megabytes} MB 的上限。',
  },
  'request.unknownFormat': {
    en: 'There is no format "{format}". Choose one of: {known}.',
    zh: '没有“{format}”这种格式。可选格式：{known}。',
  },
  'access.badToken': {
    en: 'The token is wrong or has been withdrawn. Make a new one in the studio.',
    zh: '令牌有误或已被撤销。请在界面中重新生成。',
  },
  'access.needsSession': {
    en: 'This cannot be done with a token. Sign in to the studio.',
    zh: '此操作不能使用令牌完成。请登录界面后操作。',
  },
  'access.otherSite': {
    en: 'The request came from another website, and was refused.',
    zh: '该请求来自其他网站，已被拒绝。',
  },
  'access.unknownHost': {
    en: 'This server does not answer to the name "{host}". To use that name, start it with --url and the full address.',
    zh: '本服务器不响应名称“{host}”。如需使用该名称，请在启动时用 --url 给出完整网址。',
  },
  'account.wrongPassword': {
    en: 'The username or the password is wrong.',
    zh: '用户名或密码有误。',
  },
  'account.wrongCurrentPassword': {
    en: 'Your current password is wrong.',
    zh: '当前密码有误。',
  },
  'account.tooManyTries': {
    en: 'Too many failed sign-ins. Try again in {minutes} min.',
    zh: '登录失败次数过多。请在 {minutes} 分钟后重试。',
  },
  'account.passwordLength': {
    en: 'A password needs from {min} to {max} characters.',
    zh: '密码长度须为 {min} 到 {max} 个字符。',
  },
  'account.badUsername': {
    en: 'A username has up to 100 letters, digits or the signs . _ - @, and no spaces.',
    zh: '用户名最多 100 个字符，可包含文字、数字和 . _ - @，不能有空格。',
  },
  'account.usernameTaken': {
    en: 'The username "{username}" is taken. Choose another, or sign in if it is yours.',
    zh: '用户名“{username}”已被使用。请换一个；若是您的账号，请直接登录。',
  },
  'account.badSetupLink': {
    en: 'This setup link has been used, or is from an earlier start. Sign in, or open the link that the server printed last.',
    zh: '该设置链接已使用过，或来自之前的启动。请直接登录，或打开服务器最近输出的链接。',
  },
  'account.badInvitation': {
    en: "This invitation has been used, withdrawn or has expired. Ask the project's manager for a new one.",
    zh: '该邀请已被使用、撤回或已过期。请向项目管理员索取新的邀请。',
  },
  'project.encoderFolder': {
    en: 'Only an admin may use a folder as the encoder. Give a Hugging Face name such as google-bert/bert-base-chinese.',
    zh: '只有系统管理员可以将文件夹设为编码器。请填写 Hugging Face 名称，例如 google-bert/bert-base-chinese。',
  },
  'project.badEncoder': {
    en: '"{name}" is neither a Hugging Face name nor the full path of a folder.',
    zh: '“{name}”既不是 Hugging Face 名称，也不是文件夹的完整路径。',
  },
  'project.wrongName': {
    en: 'To delete the project, type its name exactly.',
    zh: '如要删除项目，请准确输入项目名称。',
  },
  'schema.kindChanged': {
    en: '"{label}" cannot become another kind of label. Add a new label instead.',
    zh: '“{label}”不能改为其他种类的标签。请另建新标签。',
  },
  'schema.tooLarge': {
    en: 'A schema may have at most {limit} labels, removed ones included.',
    zh: '标注体系最多包含 {limit} 个标签（含已移除的）。',
  },
  'document.tooManyMarks': {
    en: 'A document may have at most {limit} annotations.',
    zh: '一篇文档最多有 {limit} 条标注。',
  },
  'text.empty': {
    en: 'A document must keep some text. Exclude it instead.',
    zh: '文档不能没有文字。如不需要，请将其排除。',
  },
  'text.stale': {
    en: 'The text was corrected by someone else meanwhile. Reload the document and try again.',
    zh: '文本已被他人修正。请重新加载文档后再试。',
  },
  'import.busy': {
    en: 'An import is running in this project. Wait until it has finished.',
    zh: '本项目正在导入。请等待导入完成。',
  },
  'import.closed': {
    en: 'This import has started, so it takes no more files. Begin a new one.',
    zh: '本次导入已开始，不能再添加文件。请新建导入。',
  },
  'import.noFiles': {
    en: 'Choose at least one file to import.',
    zh: '请至少选择一个要导入的文件。',
  },
  'import.tooLarge': {
    en: 'One import takes at most {megabytes} MB in {files} files. Import the rest separately.',
    zh: '单次导入最多 {megabytes} MB、{files} 个文件。请分批导入。',
  },
  'import.interrupted': {
    en: 'The import was interrupted, and nothing was added. Start it again.',
    zh: '导入被中断，未添加任何内容。请重新开始。',
  },
  'import.badName': {
    en: "An id or an annotator's name may have at most {limit} characters, and no control characters.",
    zh: '编号和标注者名称最多 {limit} 个字符，且不能含控制字符。',
  },
  'import.idReused': {
    en: 'An earlier line has the id "{id}" with another text. Lines with the same id must be the same document.',
    zh: '前面已有编号为“{id}”但文本不同的行。编号相同的行必须是同一篇文档。',
  },
  'import.twoAnswers': {
    en: 'An earlier line has this document with other labels by the same annotator. Give the two lines different annotators or different ids.',
    zh: '前面已有同一标注者对本文档的不同标注。请为这两行指定不同的标注者或不同的编号。',
  },
  'import.textCorrected': {
    en: "This document's text has been corrected in the project, so labels on the old text no longer fit.",
    zh: '该文档的文本已在项目中修正，旧文本上的标注不再适用。',
  },
  'import.schemaTooLarge': {
    en: 'The files need more than {labels} labels or attribute values, or a name longer than {length} characters. Check that the right column holds the labels.',
    zh: '文件需要的标签或属性值超过 {labels} 个，或有名称超过 {length} 个字符。请检查标签所在的列是否正确。',
  },
  'import.alreadyLabelled': {
    en: "Lines whose annotator has already labelled that document here: {count}. The project's own labels were kept. To add them as someone else's, import them under another annotator's name.",
    zh: '有 {count} 行的标注者已在本项目中标注过该文档，已保留项目中原有的标注。如需作为他人的标注添加，请以其他标注者名称导入。',
  },
  'export.unfinished': {
    en: 'Documents that nobody has finished: {count}.',
    zh: '尚无人完成的文档：{count} 篇。',
  },
  'export.disputed': {
    en: "Documents on which the annotators differ and that have no gold: {count}. Adjudicate them, or export every annotator's work.",
    zh: '标注者意见不一且尚未裁定的文档：{count} 篇。请先裁定，或导出每位标注者的结果。',
  },
  'export.setAside': {
    en: 'Excluded and practice documents: {count}.',
    zh: '已排除的文档和练习文档：{count} 篇。',
  },
  'run.noExamples': {
    en: 'There is nothing to learn from yet. Label and finish a few documents; one that several people label counts once they all have finished.',
    zh: '目前还没有可供学习的内容。请标注并完成几篇文档；多人标注的文档须全部完成后才会计入。',
  },
  'run.leaseLost': {
    en: 'This run has been cancelled or given to another worker.',
    zh: '该训练已被取消，或已交给其他训练机。',
  },
  'run.workerLost': {
    en: 'The worker stopped answering in the middle of the run. The model in use is unchanged.',
    zh: '训练机在训练途中失去响应。当前使用的模型未受影响。',
  },
  'run.workerStopped': {
    en: 'The worker was stopped in the middle of the run. The model in use is unchanged.',
    zh: '训练机在训练途中被停止。当前使用的模型未受影响。',
  },
  'run.trainerDied': {
    en: 'The trainer was stopped ({reason}), perhaps for lack of memory. The model in use is unchanged.',
    zh: '训练进程被终止（{reason}），可能是内存不足。当前使用的模型未受影响。',
  },
  'run.partMissing': {
    en: 'The checkpoint\'s part "{name}" did not reach the server.',
    zh: '模型文件“{name}”未能传到服务器。',
  },
  'run.partDamaged': {
    en: 'A part of the checkpoint was damaged on its way.',
    zh: '模型文件在传输过程中损坏。',
  },
  'server.badOidc': {
    en: 'OIDC sign-in needs both SPANLOOP_OIDC_ISSUER, as a full address, and SPANLOOP_OIDC_CLIENT_ID.',
    zh: 'OIDC 登录需要同时设置 SPANLOOP_OIDC_ISSUER（完整网址）和 SPANLOOP_OIDC_CLIENT_ID。',
  },
  'database.missing': {
    en: 'There is no Spanloop data in {folder}. Name the data folder with --data.',
    zh: '{folder} 中没有 Spanloop 数据。请用 --data 指定数据文件夹。',
  },
  'account.oidcUnreachable': {
    en: 'The server cannot reach the sign-in service of {name}. Try again later, or sign in with a password.',
    zh: '服务器无法连接 {name} 的登录服务。请稍后重试，或使用密码登录。',
  },
  'account.badResetLink': {
    en: 'This link has been used or has expired. Ask an admin for a new one.',
    zh: '该链接已使用过或已过期。请向系统管理员索取新的链接。',
  },
  'account.unknown': {
    en: 'There is no account "{username}". The admins are: {admins}.',
    zh: '没有“{username}”这个账号。系统管理员为：{admins}。',
  },
  'account.notYourself': {
    en: 'You cannot disable yourself or give up being an admin. Ask another admin to.',
    zh: '您不能停用自己的账号或取消自己的管理员身份。请由其他管理员操作。',
  },
  'project.notMember': {
    en: 'That person is not in this project. Invite them first.',
    zh: '此人不是本项目的成员。请先邀请。',
  },
  'text.breaksAnnotation': {
    en: 'This correction would delete all of the text of a "{label}" by {annotator}, or make it repeat another. Correct less at a time, or have the annotation removed first.',
    zh: '此修正会删去 {annotator} 所标“{label}”的全部文字，或使其与另一条标注重复。请缩小修正范围，或先删除该标注。',
  },
  'archive.newer': {
    en: 'This archive comes from a newer Spanloop. Upgrade Spanloop to restore it.',
    zh: '该存档来自更新版本的 Spanloop。请升级后再恢复。',
  },
  'archive.damaged': {
    en: 'This file is not a Spanloop project archive, or it is damaged or incomplete. Nothing was restored.',
    zh: '该文件不是 Spanloop 项目存档，或已损坏、不完整。未恢复任何内容。',
  },
  'webhook.tooMany': {
    en: 'A project may have at most {limit} webhooks.',
    zh: '每个项目最多有 {limit} 个 Webhook。',
  },
  'webhook.private': {
    en: "The address is on this machine or a private network. An admin can allow that in the server's settings.",
    zh: '该地址位于本机或内网。系统管理员可在服务器设置中允许此类地址。',
  },
  'webhook.unreachable': {
    en: 'The address could not be reached ({reason}).',
    zh: '无法连接该地址（{reason}）。',
  },
  'webhook.refused': {
    en: 'The address answered with status {status}. It must answer with 2xx, and not redirect.',
    zh: '该地址返回状态码 {status}。它须返回 2xx，且不能重定向。',
  },
  'export.notChosen': {
    en: 'Documents without the chosen gold or annotator: {count}.',
    zh: '没有所选裁定结果或标注者的文档：{count} 篇。',
  },
  'export.blind': {
    en: "Documents that you have still to label and that have other people's annotations: {count}. Finish or skip them, or choose to include them (blind=include).",
    zh: '您尚未完成且已有他人标注的文档：{count} 篇。请先完成或跳过，或选择包含这些文档（blind=include）。',
  },
  'export.blindFile': {
    en: "This file may show other people's annotations of documents that you have still to label ({count}). Finish or skip them, or choose to see them (blind=include).",
    zh: '该文件可能含有他人对您尚未完成的文档（{count} 篇）的标注。请先完成或跳过，或选择查看（blind=include）。',
  },
  'export.unfit': {
    en: 'Arguments and relations that the schema no longer allows: {count}.',
    zh: '标签体系已不再允许的论元和关系：{count} 个。',
  },
  'export.unmarked': {
    en: 'Excluded and practice documents that the file does not mark as such: {count}. The project archive does.',
    zh: '文件中未注明“已排除”或“练习”状态的文档：{count} 篇。项目存档会保留这些状态。',
  },
  'export.suggestions': {
    en: 'Documents whose imported suggestions are not in the file: {count}. The project archive holds them.',
    zh: '导入的建议未写入文件的文档：{count} 篇。项目存档会保留这些建议。',
  },
  'export.halfDone': {
    en: 'Documents that are in the file although not all of their annotators have finished: {count}.',
    zh: '已写入文件、但仍有标注者未完成的文档：{count} 篇。',
  },
  'export.cancelled': { en: 'The export was cancelled.', zh: '导出已取消。' },
  'release.nameTaken': {
    en: 'There is a release named "{name}" already, and a release never changes. Choose another name.',
    zh: '已有名为“{name}”的发布版本，且发布版本不可更改。请换一个名称。',
  },
  'release.empty': {
    en: 'There is no finished document to release yet.',
    zh: '目前还没有可发布的已完成文档。',
  },
} as const satisfies Wording
