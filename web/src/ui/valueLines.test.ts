import { expect, test } from 'vitest'
import type { FieldNames } from './fieldWords'
import { valueLines } from './valueLines'

const names: FieldNames = {
  labels: { state: ['State', '状态'], shares: ['Shares', '份额'], 'shares.capacity': ['Share', '占比'] },
  values: {
    'queues.state': { STOPPED: ['Stopped', '已停止'] },
    '*': { Standard: ['Standard edition', '标准版'] },
    role: (role) => role.toUpperCase(),
  },
  whenEmpty: { resources: ['The whole tenant', '整个租户'] },
  schema: {
    properties: {
      edition: { enum: ['Standard'] },
      queues: {
        items: {
          'x-order': ['state', 'shares'],
          properties: { shares: { additionalProperties: { properties: { capacity: {} } } } },
        },
      },
    },
  },
}
const english = valueLines(names, (text) => text[0])
const chinese = valueLines(names, (text) => text[1])

test('a choice and a switch read as they do in the form', () => {
  expect(english('queues[root.a].state', 'STOPPED')).toEqual(['Stopped'])
  expect(chinese('queues[root.a].state', 'STOPPED')).toEqual(['已停止'])
  expect(chinese('edition', 'Standard')).toEqual(['标准版'])
  expect(chinese('all', false)).toEqual(['否'])
  expect(english('role', ['admin', 'viewer'])).toEqual(['ADMIN', 'VIEWER'])
})

test('a person’s own text stays as it is, even if it reads like a choice', () => {
  expect(chinese('name', 'Standard')).toEqual(['Standard'])
  expect(chinese('properties[state]', 'STOPPED')).toEqual(['STOPPED'])
  expect(chinese('queues[root.a].state', 'constructor')).toEqual(['constructor'])
  expect(english('users', ['true', '', 'a '])).toEqual(['true', '""', '"a "'])
})

test('a whole item has its fields’ labels in the form’s order, and its maps’ keys as they are', () => {
  const queue = { shares: { state: { capacity: '40' } }, users: [], state: 'STOPPED' }
  expect(chinese('queues', [queue])).toEqual([
    '- 状态: 已停止',
    '  份额:',
    '    state:',
    '      占比: 40',
    '  users: （空）',
  ])
})

test('an empty list that stands for everything says so', () => {
  expect(english('resources', [])).toEqual(['The whole tenant'])
  expect(english('users', [])).toEqual(['(empty)'])
})
