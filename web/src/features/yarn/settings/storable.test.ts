import { expect, test } from 'vitest'
import { withoutOtherKeysEdits } from './storable'

test('edits of described settings outlive a reload, and a typed secret does not', () => {
  const groups = [{ items: [{ key: 'maximum-applications' }, { key: 'node-locality-delay' }] }]
  const before = { 'node-locality-delay': '40', 'fs.oss.accessKeySecret': '(secret)' }
  const after = { 'maximum-applications': '500', 'fs.oss.accessKeySecret': 'typed', 'plugin.password': 'typed' }

  expect(withoutOtherKeysEdits(groups, { revision: 3, before, after })).toEqual({
    revision: 3,
    before,
    after: { 'maximum-applications': '500', 'fs.oss.accessKeySecret': '(secret)' },
  })
})
