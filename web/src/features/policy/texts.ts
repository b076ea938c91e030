import { defineTexts } from '@/i18n'

export const texts = defineTexts({
  policy: ['Policy', '策略'],
  saved: ['Saved.', '已保存。'],
  description: [
    'Which changes need a second person, and how long Tensorboards may run. The policy also applies to deletes, repairs and timetables.',
    '规定哪些变更需要第二人审批，以及 Tensorboard 的运行时长。删除、自动还原和定时任务同样受其约束。',
  ],
  approval: ['Ask a second person to approve', '需要第二人审批的部署'],
  all: ['Every deployment', '所有部署'],
  destructive: [
    'Deployments that destroy, replace or stop something, take access away, or make a large cut',
    '会销毁、替换或停止对象，收回权限，或大幅削减资源的部署',
  ],
  loss: ['A cut is large above this percentage', '削减超过此百分比即视为大幅削减'],
  lossHint: [
    'This is a part of a queue’s guarantee or limit. Leave it empty for 25%.',
    '相对于队列的保障资源或上限。留空表示 25%。',
  ],
  approvers: ['Groups that may approve', '可审批的用户组'],
  approversHint: [
    'Use your identity provider’s names. Approvers must be operators too. Leave it empty to let any operator approve.',
    '填写身份提供方中的组名，其成员还须是运维人员。留空表示任何运维人员均可审批。',
  ],
  anException: ['Exception', '例外'],
  exception: [(n: number) => `Exception ${n}`, (n: number) => `例外 ${n}`],
  exceptionHint: [
    'These resources follow this in place of the rules above. The first exception that names a resource holds.',
    '这些资源遵循此处的规则，而不是上面的规则。同一资源以第一个匹配的例外为准。',
  ],
  addException: ['Add an exception for some resources', '为部分资源添加例外'],
  cost: ['Deployments above this hourly cost', '每小时费用超过此金额的部署'],
  costHint: [
    'This is the cost at full scale, in the account’s currency. An unknown price needs approval too. Leave it empty for no limit.',
    '按最大规模、以账号的币种计算。价格未知时视为超过。留空表示不限。',
  ],
  lifetime: ['Tensorboards’ running time', 'Tensorboard 运行时长'],
  defaultMinutes: ['Default, in minutes', '默认时长（分钟）'],
  defaultHint: [
    'It applies to a Tensorboard that sets no limit of its own.',
    '适用于未设置最长运行时长的 Tensorboard。',
  ],
  maximumMinutes: ['Maximum, in minutes', '最长时长（分钟）'],
  maximumHint: [
    'A longer one is refused. Empty or 0 for no limit.',
    '运行时长超过此值的 Tensorboard 将被拒绝。留空或填 0 表示不限。',
  ],
})
