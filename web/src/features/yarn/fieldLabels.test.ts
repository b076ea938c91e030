import { expect, test } from 'vitest'
import { fieldWords } from '@/ui/fieldWords'
import { fieldLabels } from './fieldLabels'

const wordsIn = (language: 0 | 1) => fieldWords({ labels: fieldLabels, schema: {} }, (text) => text[language], String)

test.each([
  [
    'queues[root.a].shares[gpu].capacity',
    'Queue root.a › Partition gpu › Share',
    '队列 root.a › 标签分区 gpu › 资源份额',
  ],
  [
    'queues[root.a].properties[user-limit-factor]',
    'Queue root.a › Settings user-limit-factor',
    '队列 root.a › 队列配置 user-limit-factor',
  ],
  ['queues[root.a].labels', 'Queue root.a › Labels', '队列 root.a › 调度标签'],
  ['labels[gpu].nodes', 'Label gpu › Nodes', '标签 gpu › 关联节点'],
  ['placementRules[0].policy', 'Placement rules 1 › Sends jobs to', '放置规则 1 › 放置到'],
])('%s is named as in the forms', (path, english, chinese) => {
  expect(wordsIn(0).nameOf(path)).toBe(english)
  expect(wordsIn(1).nameOf(path)).toBe(chinese)
})

test('a queue that is named like a field keeps its name', () => {
  const problem = { args: { path: 'root.labels', other: 'users' }, message: 'root.labels is beside users.' }
  expect(wordsIn(0).worded(problem)).toEqual(problem)
})
