import { count, defineTexts } from '@/i18n'

export const texts = defineTexts({
  paused: ['Paused after a restore', '恢复备份后已暂停'],
  backupMade: ['Backup made', '备份时间'],
  whatWaits: [
    'Repair, timetables, and the backup’s open deployments, roles, tokens and channels are stopped.',
    '自动还原、定时任务以及备份中未完成的部署、角色、令牌和通知渠道均已停用。',
  ],
  review: ['Review and resume', '核对并恢复运行'],
  askAdmin: ['Ask an admin to review and resume.', '请联系管理员核对并恢复运行。'],
  title: ['Review the restore', '核对恢复的备份'],
  notPaused: ['Nothing is paused.', '当前没有暂停的内容。'],
  none: ['None.', '无。'],
  resources: ['Targets that differ from the backup', '与备份不一致的目标'],
  resourcesHint: [
    'These may have been deployed after the backup. Open each, and keep the values that should stay.',
    '这些变更可能是在备份之后部署的。请逐一打开，保留应当保留的值。',
  ],
  inBackup: ['In the backup', '备份中的值'],
  onTarget: ['On the target now', '目标上的当前值'],
  missing: ['Gone', '已不存在'],
  unread: ['It could not be compared.', '无法比较。'],
  repairPutsBack: ['Repair will put the backup’s values back', '自动还原将改回备份中的值'],
  repairEnds: ['Repair will be switched off', '自动还原将被关闭'],
  deployments: ['Open deployments', '未完成的部署'],
  deploymentsHint: [
    'On resuming, those that were under way are cancelled and their steps undone. The others still need approval.',
    '恢复运行时，进行中的部署将被取消并撤销其步骤，其余的仍需审批。',
  ],
  timetables: ['Timetables', '定时任务'],
  timetablesHint: [
    'These run again after resuming. Delete any that were deleted after the backup.',
    '恢复运行后这些定时任务将继续执行。请删除备份之后已被删除的任务。',
  ],
  tokens: ['Suspended tokens', '已暂停的令牌'],
  tokensHint: [
    'Any of these may have been revoked after the backup. Tick those that should work again. Resuming revokes the others.',
    '这些令牌可能在备份之后已被吊销。请勾选需要重新启用的令牌，其余的将在恢复运行时被吊销。',
  ],
  roles: ['Suspended roles and delegations', '已暂停的角色与委派'],
  rolesHint: [
    'Any of these may have been taken away after the backup. Tick those that should count again. Resuming removes the others.',
    '这些权限可能在备份之后已被收回。请勾选需要重新生效的权限，其余的将在恢复运行时被移除。',
  ],
  channels: ['Suspended channels', '已暂停的通知渠道'],
  channelsHint: [
    'Any of these may have been deleted after the backup. Tick those that should send again. Resuming deletes the others.',
    '这些渠道可能在备份之后已被删除。请勾选需要继续发送通知的渠道，其余的将在恢复运行时被删除。',
  ],
  connections: ['Connections', '连接'],
  connectionsHint: [
    'These are watched again from now on. Delete or change again any that were deleted or changed after the backup.',
    '从现在起将重新通过这些连接读取目标。备份之后已删除或修改过的，请再次删除或修改。',
  ],
  group: ['Group', '用户组'],
  delegation: [
    (queue: string, cluster: string) => `manages the queue ${queue} of ${cluster}`,
    (queue: string, cluster: string) => `管理集群 ${cluster} 的队列 ${queue}`,
  ],
  madeBy: [(maker: string) => `made by ${maker}`, (maker: string) => `由 ${maker} 创建`],
  tickAll: ['Tick all', '全选'],
  removeTitle: ['Resume without them?', '不保留这些内容并恢复运行？'],
  removes: [
    (n: number) => `Resuming removes ${count(n, 'role')} that you have not ticked.`,
    (n: number) => `恢复运行将移除您未勾选的 ${n} 项角色。`,
  ],
  deletes: [
    (n: number) => `Resuming deletes ${count(n, 'channel')} that you have not ticked.`,
    (n: number) => `恢复运行将删除您未勾选的 ${n} 个通知渠道。`,
  ],
  resume: ['Resume', '恢复运行'],
  reviewAgain: ['Review again', '重新核对'],
})
