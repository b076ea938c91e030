import { expect, test } from 'vitest'
import { fromLocal, toLocal } from './moments'

test.each(['2030-12-31T23:59:59.000Z', '2030-06-01T08:00:00.000Z'])('a form saves %s as it was', (at) => {
  expect(fromLocal(toLocal(at))).toBe(at)
})
