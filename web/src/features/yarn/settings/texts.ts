import { count, defineTexts } from '@/i18n'

export const texts = defineTexts({
  title: ['Global settings', '全局配置'],
  queueSettings: ['Settings', '队列配置'],
  find: ['Find a setting', '查找配置项'],
  other: ['Other keys', '其他配置项'],
  setHere: [(n: number) => `${n} set`, (n: number) => `已设置 ${n} 项`],
  inForce: ['In force:', '生效值：'],
  own: ['set here', '在此设置'],
  parent: [(queue: string) => `from ${queue}`, (queue: string) => `继承自 ${queue}`],
  scheduler: ['from the global settings', '来自全局配置'],
  site: ['from yarn-site.xml', '来自 yarn-site.xml'],
  derived: [(setting: string) => `follows from ${setting}`, (setting: string) => `由 ${setting} 得出`],
  default: ['Hadoop’s default', 'Hadoop 默认值'],
  range: [
    (range: string) => `Range: ${range.replace(', ', ', or ')}.`,
    (range: string) => `取值范围：${range.replace(', ', '，或 ')}。`,
  ],
  restart: ['Needs a restart', '需要重启'],
  needs: [(release: string) => `Needs Hadoop ${release}`, (release: string) => `需要 Hadoop ${release}`],
  nameToAdd: [
    (blank: string) => `First add a name for ${blank}`,
    (blank: string) => `先添加 ${blank} 的名称，再填写值`,
  ],
  nameNeeded: ['Type a name first.', '请先输入名称。'],
  edited: [(n: number) => `${count(n, 'setting')} edited`, (n: number) => `已修改 ${n} 项配置`],
  capacityOnly: ['These settings are the Capacity Scheduler’s.', '这些配置仅适用于 Capacity Scheduler。'],
  deploy: ['Deploy settings and queues', '部署配置与队列'],

  preemption: ['Preemption', '抢占'],
  preemptionIsOn: ['Preemption is on', '抢占已开启'],
  preemptionIsOff: ['Preemption is off', '抢占已关闭'],
  unknown: ['The cluster does not say whether it is on.', '无法从集群读取该开关的状态。'],
  whileOn: [
    'YARN kills containers of a queue that uses more than its share, when another queue is short of its own.',
    '开启后，当某个队列未得到其份额时，YARN 会终止超出份额的队列中的容器。',
  ],
  whileOff: [
    'A queue that is short of its share waits until other queues’ containers end.',
    '关闭时，未得到其份额的队列需等待其他队列的容器结束。',
  ],
  observeOnly: ['Only observes', '仅观察'],
  spared: [(queues: string) => `Never preempted: ${queues}`, (queues: string) => `不会被抢占：${queues}`],
  switchOn: ['Switch preemption on?', '开启抢占？'],
  switchOff: ['Switch preemption off?', '关闭抢占？'],
  switchHint: [
    'This changes the draft. Deploying it restarts the ResourceManager, through its agent or an operator.',
    '此操作修改的是草稿。部署时将由代理或运维人员重启 ResourceManager。',
  ],
})
