import { expect, test } from 'vitest'
import { fieldWords, type FieldNames } from './fieldWords'

const labels: FieldNames['labels'] = {
  Queues: ['Queues', ''],
  MaxCount: ['Maximum nodes', ''],
  ComputeNodes: ['Node hardware', ''],
  ImageId: ['Image', ''],
  urls: ['Addresses', ''],
}
const schema = {
  properties: { Queues: { 'x-key': 'QueueName', items: { properties: { ComputeNodes: { items: {} } } } } },
}

const wordsFor = (names: FieldNames) =>
  fieldWords(
    names,
    ([english]) => english,
    (label, position) => `Item ${position} of “${label}”`,
  )
const { nameOf, worded } = wordsFor({ labels, schema })

test.each([
  ['Queues[gpu].ComputeNodes[0].ImageId', 'Queues gpu › Node hardware 1 › Image'],
  ['Queues[2024].MaxCount', 'Queues 2024 › Maximum nodes'],
  ['Queues[a.b\\]c].MaxCount', 'Queues a.b]c › Maximum nodes'],
  ['Queues[gpu].MaxCuont', undefined],
  ['constructor', undefined],
])('%s is named %s', (path, name) => expect(nameOf(path)).toBe(name))

test('a message gets the label of each field that it names', () => {
  const args = { path: 'MaxCount', other: 'Queues[gpu].MaxCount' }
  expect(worded({ args, message: 'Queues[gpu].MaxCount is above MaxCount. Set ComputeNodes.' }).message).toBe(
    '“Queues gpu › Maximum nodes” is above “Maximum nodes”. Set “Node hardware”.',
  )
})

test('a value that reads like a field stays as it was typed', () => {
  const args = { path: 'ImageId', value: 'MaxCount' }
  expect(worded({ args, message: 'ImageId is MaxCount.' }).message).toBe('“Image” is MaxCount.')
})

test('beside its input, a field needs only its own label', () => {
  const problem = { args: { path: 'yarn.urls[0]' }, message: 'yarn.urls[0] is no address.' }
  expect(wordsFor({ labels }).worded(problem).message).toBe('Item 1 of “Addresses” is no address.')
})
