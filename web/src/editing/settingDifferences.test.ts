import { expect, test } from 'vitest'
import { differences } from './settingDifferences'

test('a blank in the form is no difference from a field that the server leaves out', () => {
  const stored = { approval: { all: true }, lifetime: {} }
  expect(differences(stored, { approval: { all: true, approvers: [] }, approvalFor: [], reason: '' })).toEqual([])
})

test('a value that one side has cleared is a difference', () => {
  expect(differences({ approval: { approvers: ['sre'] }, minutes: 0 }, { approval: { approvers: [] } })).toEqual([
    { path: 'approval.approvers', theirs: ['sre'], mine: [] },
    { path: 'minutes', theirs: 0, mine: undefined },
  ])
})

test('a list of objects is compared field by field', () => {
  const theirs = { approvalFor: [{ resources: ['a'], all: true }] }
  const mine = { approvalFor: [{ resources: ['a'] }, { resources: ['b'] }] }
  expect(differences(theirs, mine)).toEqual([
    { path: 'approvalFor[0].all', theirs: true, mine: undefined },
    { path: 'approvalFor[1].resources', theirs: undefined, mine: ['b'] },
  ])
})
