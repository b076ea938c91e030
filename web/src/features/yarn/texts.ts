import { count, defineTexts } from '@/i18n'

export const texts = defineTexts({
  clusters: ['YARN clusters', 'YARN 集群'],
  description: [
    'Node labels and queues of Baidu BMR and other Hadoop clusters.',
    '百度 BMR 及其他 Hadoop 集群的节点标签与队列。',
  ],
  queues: ['Queues', 'YARN队列管理'],
  labels: ['Labels', 'YARN标签管理'],
  settings: ['Settings', '调度器配置'],
  placement: ['Placement', '作业放置'],
  explain: ['Explain a job', '作业诊断'],
  labelScope: ['Labels', '标签'],
  queueScope: ['Queues', '队列'],
  moveJob: ['Move a job', '移动作业'],
  killJob: ['Kill a job', '终止作业'],
  running: ['Running', '运行中'],
  queue: ['Queue', '队列'],
  label: ['Label', '标签'],
  shares: ['Shares', '资源份额'],
  state: ['State', '状态'],
  rulesAsWritten: ['Placement rules as the cluster has them', '集群上的放置规则原文'],
  partition: ['Partition', '标签分区'],
  cores: [(n: number) => count(n, 'core'), (n: number) => `${n} 核`],
  gpus: [(n: number) => count(n, 'GPU'), (n: number) => `${n} 个 GPU`],
  nodes: [(n: number) => count(n, 'node'), (n: number) => `${n} 个节点`],
  impact: ['What each gains or loses', '资源变化'],
  wholePartition: ['The whole partition', '整个分区'],
  after: ['Guaranteed afterwards', '变更后的保障资源'],
  difference: ['Difference', '增减'],
  saved: ['Saved to the draft. It takes effect when you deploy.', '已保存到草稿，部署后生效。'],
})

export const pendingNames = defineTexts({
  create: ['New', '待新建'],
  update: ['Edited', '待修改'],
  delete: ['Deleted', '待删除'],
})
