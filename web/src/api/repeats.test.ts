import createClient from 'openapi-fetch'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import type { paths } from './schema'

const kept = new Map<string, string>()
const storage = {
  getItem: (key: string) => kept.get(key) ?? null,
  setItem: (key: string, value: string) => void kept.set(key, value),
  removeItem: (key: string) => void kept.delete(key),
}

beforeEach(() => {
  kept.clear()
  vi.stubGlobal('sessionStorage', storage)
})

afterEach(() => {
  vi.unstubAllGlobals()
  vi.useRealTimers()
})

/** Loads the page afresh. It returns a function that makes a write, has it answered with a status, and returns its key. */
async function load() {
  vi.resetModules()
  const { keyWrites } = await import('./repeats')
  return async (name: string, status = 504) => {
    let key: string | null = null
    const client = createClient<paths>({
      baseUrl: 'http://127.0.0.1/api/v1',
      async fetch(request) {
        key = request.headers.get('Idempotency-Key')
        return new Response('{}', { status })
      },
    })
    client.use(keyWrites)
    await client.POST('/tenants/{tenant}/tokens', { params: { path: { tenant: 'a' } }, body: { name, role: 'viewer' } })
    return key
  }
}

test('after a reload, a repeat has its first key and another request has its own', async () => {
  const first = await (await load())('nightly')
  const send = await load()
  expect(first).toBeTruthy()
  expect(await send('weekly')).not.toBe(first)
  expect(await send('nightly')).toBe(first)
})

test('a write that is seen to work leaves no key behind', async () => {
  const first = await (await load())('nightly', 201)
  expect(kept.size).toBe(0)
  expect(await (await load())('nightly')).not.toBe(first)
})

test('a key lapses after an hour', async () => {
  const first = await (await load())('nightly')
  vi.setSystemTime(Date.now() + 61 * 60_000)
  expect(await (await load())('nightly')).not.toBe(first)
})

test('what is stored does not depend on the body', async () => {
  vi.stubGlobal('crypto', { getRandomValues: (numbers: Uint32Array) => numbers })
  vi.setSystemTime(0)
  const storedFor = async (name: string) => {
    kept.clear()
    await (
      await load()
    )(name)
    return [...kept]
  }
  const stored = await storedFor('one-password')
  expect(stored).toHaveLength(1)
  expect(await storedFor('another-password')).toEqual(stored)
})

test('with the storage full, a write goes ahead and its repeat has its key', async () => {
  const setItem = () => {
    throw new DOMException('full', 'QuotaExceededError')
  }
  vi.stubGlobal('sessionStorage', { ...storage, setItem })
  const send = await load()
  expect(await send('nightly')).toBe(await send('nightly'))
})
