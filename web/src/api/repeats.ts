import type { Middleware } from 'openapi-fetch'
import { ApiError } from './errors'

const keyHeader = 'Idempotency-Key'

/** The key of each write that is not known to have worked, by what the write asks for. */
const openWrites = new Map<string, string>()

// crypto.randomUUID is missing on a page that is served over plain HTTP.
const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-')

/** Gives every write a key. A repeat, as after a lost reply, gets the same key, by which the server knows it. */
export const keyWrites: Middleware = {
  async onRequest({ request, params }) {
    if (request.method === 'GET' || params.query?.dryRun) return
    const write = `${request.method} ${request.url} ${await request.clone().text()}`
    const key = openWrites.get(write) ?? randomKey()
    openWrites.set(write, key)
    request.headers.set(keyHeader, key)
  },
  async onResponse({ request, response }) {
    const key = request.headers.get(keyHeader)
    if (!key || !response.ok) return
    // A reply that breaks off is lost too.
    await response
      .clone()
      .arrayBuffer()
      .catch(() => {
        throw new ApiError(0)
      })
    for (const [write, its] of openWrites) if (its === key) openWrites.delete(write)
  },
}

/** Once a person has seen a write work, whatever they send next is a new request, even if it reads like an old one. */
export const forgetWrites = () => openWrites.clear()

/** Returns a function that forgets the writes made from now on: a dialog that is opened again starts afresh. */
export function watchWrites() {
  const earlier = new Set(openWrites.keys())
  return () => {
    for (const write of openWrites.keys()) if (!earlier.has(write)) openWrites.delete(write)
  }
}
